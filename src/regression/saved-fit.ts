import { binary } from "../generated/regression.js";
import { openSaved, type SavedFields } from "../input/saved.js";
import { withWorkspace } from "../runtime/call.js";
import {
  CRITERIA,
  type Criterion,
  type DegreeCandidate,
  type DegreeChoice,
} from "./degree-choice.js";
import { equationOf } from "./equation.js";
import { describeModel, type FlatFit } from "./least-squares.js";
import {
  basisLength,
  copyInCurve,
  degreeOf,
  hasIntercept,
  MAX_DEGREE,
  type Model,
  rootScaleOf,
  triangleLength,
  xScaleOf,
  yScaleOf,
} from "./model.js";
import { runTests } from "./prediction.js";

export const FIT_VERSION = 1;

/** What a saved fit holds beyond the fields that users see. */
export type SavedState = Omit<Model, "n" | "dropped" | "domain">;

/** A basis scales the largest x to about 1. */
const MAX_SCALED_X = 4;

const isNumberOrNull = (value: unknown): boolean =>
  value === null || (typeof value === "number" && !Number.isNaN(value));

/** The visible statistics are computed again from the state, which also brings back infinities. */
export function readFit(json: unknown): FlatFit & { dates: boolean } {
  const saved = openSaved(json, FIT_VERSION);
  const intercept = saved.boolean("intercept");
  const degree = saved.whole("degree", intercept ? 0 : 1, MAX_DEGREE);
  const terms = degree + Number(intercept);
  saved.list("coefficients", "numbers", isNumberOrNull, degree + 1);
  const domain = saved.numbers("domain", 2) as [number, number];
  saved.read("domain", "the least x and then the greatest", () => domain[0] <= domain[1]);
  const state = saved.record("state");
  const basis = state.numbers("basis", basisLength(terms));
  const scalesArePositive = [xScaleOf, yScaleOf, rootScaleOf].every(
    (scaleOf) => scaleOf(basis) > 0,
  );
  state.read(
    "basis",
    "the basis that toJSON wrote",
    () => scalesArePositive && hasIntercept(basis) === intercept,
  );
  saved.read("domain", "the domain that toJSON wrote, in step with the state", () =>
    domain.every((end) => Math.abs(end * xScaleOf(basis)) <= MAX_SCALED_X),
  );
  const model: Model = {
    n: saved.whole("n", terms),
    dropped: saved.whole("dropped", 0),
    domain,
    basis,
    factors: state.numbers("factors", 2 * terms),
    inverse: state.numbers("inverse", triangleLength(terms)),
    mss: state.number("mss", 0),
    rss: state.number("rss", 0),
    logWeights: state.number("logWeights"),
  };
  const choice = saved.has("candidates") ? readChoice(saved) : undefined;
  const fit = withWorkspace(binary, (workspace) =>
    describeModel(workspace, model, copyInCurve(workspace, model), choice),
  );
  saved.read("state", "the state that toJSON wrote", () => isSound(fit));
  return { ...fit, dates: saved.has("dates") && saved.boolean("dates") };
}

/** Numbers that are each finite may still belong to no fit, and overflow together. */
function isSound({ model, coefficients, goodness }: FlatFit): boolean {
  const { standardErrors, pValues } = runTests(model, degreeOf(model));
  const statistics = [coefficients, Object.values(goodness), standardErrors, pValues].flat();
  return !statistics.includes(Number.NaN) && !equationOf(model).includes("NaN");
}

function readChoice(saved: SavedFields): DegreeChoice {
  const criterion = saved.read<Criterion>("criterion", `one of ${CRITERIA.join(", ")}`, (name) =>
    CRITERIA.includes(name as Criterion),
  );
  return {
    criterion,
    candidates: saved.records("candidates").map((candidate) => readCandidate(candidate, criterion)),
  };
}

/** JSON has null for the criteria of a fit with no residual, and for a left-out error with no bound. */
function readCandidate(saved: SavedFields, criterion: Criterion): DegreeCandidate {
  const orNull = (name: string): number | null =>
    saved.read(name, "a number or null", isNumberOrNull);
  return {
    degree: saved.whole("degree", 0),
    r2: saved.number("r2"),
    adjustedR2: orNull("adjustedR2"),
    aic: orNull("aic") ?? Number.NEGATIVE_INFINITY,
    bic: orNull("bic") ?? Number.NEGATIVE_INFINITY,
    score:
      orNull("score") ?? (criterion === "cv" ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY),
  };
}
