import type { Markish } from "@observablehq/plot";
import { PAPER } from "./palette.js";
import { pixelMark } from "./panel.js";
import { type Box, element, textLine } from "./svg.js";
import { shortenApart, widthOf } from "./text.js";

export interface Callout {
  x: number;
  y: number;
  label: string;
}

const HEIGHT = 14;
const OFFSET = 8;

/** Names points, the first ones first. A name is left out if it has no free place beside its point. */
export function calloutMark(callouts: Callout[]): Markish {
  return pixelMark(({ x, y, frame }) => {
    const taken: Box[] = callouts.map((at) => ({
      x: x(at.x) - 4,
      y: y(at.y) - 4,
      width: 8,
      height: 8,
    }));
    const labels = shortenApart(
      callouts.map(({ label }) => label),
      0.45 * frame.width,
    );
    return callouts.flatMap((callout, i) => {
      const label = labels[i];
      const width = widthOf(label) + 4;
      const [right, left] = [x(callout.x) + OFFSET, x(callout.x) - OFFSET - width];
      const place = [-0.5, -1.3, 0.3]
        .flatMap((rise) =>
          [right, left].map((x) => ({ x, y: y(callout.y) + rise * HEIGHT, width, height: HEIGHT })),
        )
        .find((box) => holds(frame, box) && !taken.some((other) => overlap(box, other)));
      if (!place) return [];
      taken.push(place);
      const middle = { x: place.x + width / 2, y: place.y + HEIGHT / 2, room: width };
      return [
        element("rect", { ...place, rx: 3, fill: PAPER, "fill-opacity": 0.85 }),
        textLine(label, middle, { "text-anchor": "middle" }),
      ];
    });
  });
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function holds(outer: Box, { x, y, width, height }: Box): boolean {
  const [right, bottom] = [outer.x + outer.width, outer.y + outer.height];
  return x >= outer.x && y >= outer.y && x + width <= right && y + height <= bottom;
}
