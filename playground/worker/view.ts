import * as plots from "../../src/plot/index.js";
import type { Charts } from "../../src/summaries/parts.js";
import type { Settings, View } from "../messages.js";
import type { Outcome } from "./analysis.js";

/** Height over width. The other pictures take the height that they need. */
const SHAPES: Record<string, number> = { fit: 0.56, clusters: 0.56, rules: 0.56, candidates: 0.4 };
const LEAST_HEIGHT = 300;

function picturesOf(charts: Charts, width: number): View["pictures"] {
  const pictures: View["pictures"] = {};
  for (const [name, chart] of Object.entries(charts)) {
    const height = SHAPES[name] && Math.max(LEAST_HEIGHT, width * SHAPES[name]);
    if (chart) pictures[name] = chart(plots, { width, height });
  }
  return pictures;
}

/** As plain data, which can be posted. */
export function viewOf({ answer, notes }: Outcome, { width, rows }: Settings): View {
  const summary = answer.summary();
  const listings = summary.listings.map((listing) => ({
    ...listing,
    ...listing.resized?.(rows),
    resized: undefined,
  }));
  return { ...summary, listings, notes, pictures: picturesOf(answer.charts, width) };
}
