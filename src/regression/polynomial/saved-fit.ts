import { openSaved, type SavedFields } from "../../core/saved.js";
import { binary } from "../../generated/regression.js";
import { withWorkspace } from "../../runtime/call.js";
import {
  CORRELATED_CRITERIA,
  CRITERIA,
  type DegreeCandidate,
  type DegreeChoice,
  type UsedCriterion,
} from "../degree/degree-choice.js";
import { type Correlation, KNOTS } from "../errors/correlation.js";
import { triangleLength } from "../linear/equations.js";
import { readLinearModel } from "../linear/saved-model.js";
import { equationOf } from "./equation.js";
import { FORMS, type Form, logarithms, logsX } from "./forms.js";
import { describeModel, type FlatFit } from "./least-squares.js";
import {
  basisLength,
  type CurveModel,
  copyInCurve,
  hasIntercept,
  MAX_DEGREE,
  rootScaleOf,
  xScaleOf,
  yScaleOf,
} from "./model.js";
import { runTests } from "./prediction.js";
import { isTime } from "./time.js";

/** Format 2 adds the forms, correlated errors, their criteria, and degrees that were passed over. */
const FIT_VERSION = 2;

/** What a saved fit holds beyond the fields that users see. */
export type SavedState = Omit<CurveModel, "n" | "dropped" | "domain"> & {
  correlation?: Correlation;
};

/** The oldest format that holds a fit. */
export function versionOf(
  { correlation }: SavedState,
  { criterion = "bicc", candidates = [], form }: Partial<DegreeChoice> & { form: Form },
): number {
  const passesOver = criterion === "bicc" && candidates.some(({ score }) => score === Infinity);
  const isNew = form !== "polynomial" || !CRITERIA.some((name) => name === criterion);
  return correlation || passesOver || isNew ? FIT_VERSION : 1;
}

/** A basis scales the largest x to about 1. */
const MAX_SCALED_X = 4;

const isNumberOrNull = (value: unknown): boolean =>
  value === null || (typeof value === "number" && !Number.isNaN(value));

/** The visible statistics are computed again from the state, which also brings back infinities. */
export function readFit(json: unknown): FlatFit {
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
  const form = saved.has("form")
    ? saved.read<Form>("form", `one of ${FORMS.join(", ")}`, (name) => FORMS.includes(name as Form))
    : "polynomial";
  const [least, greatest] = logsX(form) ? logarithms(Float64Array.from(domain)) : domain;
  saved.read("domain", "the domain that toJSON wrote, in step with the state", () =>
    [least, greatest].every((end) => Math.abs(end * xScaleOf(basis)) <= MAX_SCALED_X),
  );
  const model: CurveModel = { domain: [least, greatest], basis, ...readLinearModel(saved, terms) };
  const choice = saved.has("candidates") ? readChoice(saved) : undefined;
  const dates = saved.has("dates") && saved.boolean("dates");
  saved.read("domain", "times that a Date can hold", () => !dates || domain.every(isTime));
  const correlation = state.has("correlation")
    ? readCorrelation(state.record("correlation"), terms)
    : undefined;
  const described = withWorkspace(binary, (workspace) =>
    describeModel(workspace, model, copyInCurve(workspace, model)),
  );
  const fit = { model, form, domain, ...described, choice, dates, correlation };
  saved.read("state", "the state that toJSON wrote", () => isSound(fit));
  return fit;
}

function readCorrelation(saved: SavedFields, terms: number): Correlation {
  return {
    spread: saved.numbers("spread", triangleLength(terms)),
    freedom: saved.number("freedom", 1),
    typical: saved.number("typical", 0),
    widenings: saved.numbers("widenings", 2 * KNOTS),
  };
}

/** Numbers that are each finite may still belong to no fit, and overflow together. */
function isSound(fit: FlatFit): boolean {
  const { model, coefficients, goodness, correlation } = fit;
  const { standardErrors, pValues } = runTests(model, correlation);
  const statistics = [coefficients, Object.values(goodness), standardErrors, pValues].flat();
  return !statistics.includes(Number.NaN) && !equationOf(fit).includes("NaN");
}

function readChoice(saved: SavedFields): DegreeChoice {
  const names = [...CRITERIA, ...CORRELATED_CRITERIA];
  const criterion = saved.read<UsedCriterion>("criterion", `one of ${names.join(", ")}`, (name) =>
    names.includes(name as UsedCriterion),
  );
  return {
    criterion,
    candidates: saved.records("candidates").map((candidate) => readCandidate(candidate, criterion)),
  };
}

/** JSON has null for the criteria of a fit with no residual, and for a score with no bound. */
function readCandidate(saved: SavedFields, criterion: UsedCriterion): DegreeCandidate {
  const orNull = (name: string): number | null =>
    saved.read(name, "a number or null", isNumberOrNull);
  const exact = criterion !== "cv" && saved.isNull("aic");
  return {
    degree: saved.whole("degree", 0),
    r2: saved.number("r2"),
    adjustedR2: orNull("adjustedR2"),
    aic: orNull("aic") ?? Number.NEGATIVE_INFINITY,
    bic: orNull("bic") ?? Number.NEGATIVE_INFINITY,
    score: orNull("score") ?? (exact ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY),
  };
}
