import { openSaved, type SavedFields } from "../../core/saved.js";
import { everyPlace } from "../../core/shapes.js";
import { binary } from "../../generated/several.js";
import { withWorkspace } from "../../runtime/call.js";
import type { LinearModel } from "../linear/equations.js";
import { readLinearModel } from "../linear/saved-model.js";
import { describeModel, runTests } from "./coefficients.js";
import { countTerms, type Design, MAX_DEGREE, MAX_TERMS, termsOfDesign } from "./design.js";
import type { FlatRegression } from "./least-squares.js";
import { frameLength } from "./model.js";

export const REGRESSION_VERSION = 2;

/** What a saved regression holds beyond the fields that users see. */
export type SavedState = Omit<LinearModel, "n" | "dropped"> & {
  frame: number[];
};

const areNames = (value: unknown): value is string[] =>
  Array.isArray(value) &&
  value.length > 0 &&
  everyPlace(value, (name) => typeof name === "string") &&
  new Set(value).size === value.length;

function readDesign(saved: SavedFields): Design {
  const levels = saved
    .list<string[] | null>("levels", "lists of text or nulls", (v) => v === null || areNames(v))
    .map((values) => values?.slice() ?? null);
  const features = saved.read<string[] | null>("features", "a name for each column", (names) =>
    names === null ? !levels.some(Boolean) : areNames(names) && names.length === levels.length,
  );
  const design = {
    features: features?.slice() ?? null,
    levels,
    degree: saved.whole("degree", 1, MAX_DEGREE),
    intercept: saved.boolean("intercept"),
  };
  saved.read(
    "levels",
    "the columns that toJSON wrote",
    () => levels.length > 0 && countTerms(design) <= MAX_TERMS,
  );
  return design;
}

/** The visible statistics are computed again from the state, which also brings back infinities. */
export function readRegression(json: unknown): FlatRegression {
  const saved = openSaved(json, REGRESSION_VERSION);
  saved.read("terms", "the terms of a model that regress made", Array.isArray);
  const design = readDesign(saved);
  const terms = termsOfDesign(design);
  const state = saved.record("state");
  const frame = state.numbers("frame", frameLength(design.levels.length));
  state.read("frame", "the frame that toJSON wrote", () =>
    frame.every((value, at) => at % 2 === 1 || value > 0),
  );
  const model = { design, terms, frame, ...readLinearModel(saved, terms.length) };
  const y = saved.read<string | null>(
    "y",
    "a name or null",
    (v) => v === null || typeof v === "string",
  );
  const { coefficients, goodness } = withWorkspace(binary, (space) => describeModel(space, model));
  // Numbers that are each finite may still belong to no fit, and overflow together.
  const statistics = [coefficients, Object.values(goodness), ...Object.values(runTests(model))];
  saved.read("state", "the state that toJSON wrote", () => !statistics.flat().includes(Number.NaN));
  return { model, y, coefficients, goodness };
}
