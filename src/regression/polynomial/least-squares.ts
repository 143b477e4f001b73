import { QuernError } from "../../core/error.js";
import { badInput } from "../../core/refusal.js";
import { argument, option, optionFirst, say } from "../../core/words.js";
import { binary } from "../../generated/regression.js";
import { setChebyshevBasisArguments } from "../../generated/regression-arguments.js";
import { withWorkspace } from "../../runtime/call.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { reviseScoring } from "../degree/default-choice.js";
import {
  type Criterion,
  chooseTerms,
  type DegreeChoice,
  type Scoring,
  squaresByTerms,
} from "../degree/degree-choice.js";
import { Cells } from "../errors/bins.js";
import type { Correlation, Errors, Residuals } from "../errors/correlation.js";
import { triangleLength } from "../linear/equations.js";
import { type Goodness, goodnessOf } from "../linear/inference.js";
import { type Refined, refine } from "../linear/refinement.js";
import type { FitColumns } from "./fit-columns.js";
import type { FormCurve } from "./form-curve.js";
import {
  basisLength,
  type Curve,
  type CurveModel,
  degreeOf,
  type FitWorkspace,
  powersOf,
  roundingSquares,
  unitsOf,
} from "./model.js";
import { formEquations } from "./normal-equations.js";
import { CurveStream, parallelMsOf } from "./stream.js";
import { type Survey, surveyPoints } from "./survey.js";
import { isTime, looksLikeTime } from "./time.js";

export interface FitJob {
  readonly points: FitColumns;
  /** The degree, or with a criterion the highest candidate. */
  readonly degree: number;
  readonly criterion: Criterion | undefined;
  readonly intercept: boolean;
  readonly errors: Errors | "auto";
  readonly dates: boolean;
}

export interface FlatFit extends FormCurve {
  readonly coefficients: number[];
  readonly goodness: Goodness;
  readonly choice: DegreeChoice | undefined;
  readonly dates: boolean;
  /** With neither of these, the errors are independent. */
  readonly residuals?: Residuals;
  readonly correlation?: Correlation;
}

export function runFit(job: FitJob): FlatFit {
  const terms = job.degree + 1;
  const leavingOut = job.criterion === "cv" ? (terms * terms) / 2 : 0;
  const parallelMs = parallelMsOf(job.points.x.length, terms + leavingOut);
  return withWorkspace(binary, (workspace) => findFit(workspace, job), parallelMs);
}

function findFit(workspace: FitWorkspace, job: FitJob): FlatFit {
  const { points, criterion, intercept } = job;
  const { arena, kernels } = workspace;
  const asked = job.degree + Number(intercept);
  const stream = new CurveStream(workspace, points, asked);
  stream.enterPhase("checking", 0.2);
  const survey = surveyPoints(workspace, stream, points, intercept, asked);
  const { n, xMin, xMax, logWeights } = survey;
  const wanted = termsToFit(job, survey, asked);
  const domain = stream.rawDomain ?? [xMin, xMax];
  if (job.dates && !domain.every(isTime))
    throw badInput(
      say`${argument("x")} reaches from ${domain[0]} to ${domain[1]}, which is past the range of dates.`,
    );
  const basisAt = arena.allocate(8 * basisLength(wanted));
  kernels.setChebyshevBasis(
    ...setChebyshevBasisArguments({
      basis: basisAt,
      terms: wanted,
      throughOrigin: Number(!intercept),
      xMin,
      xMax,
      yMin: survey.yMin,
      yMax: survey.yMax,
      maxWeight: survey.maxWeight,
    }),
  );
  const cells = job.errors === "independent" ? undefined : new Cells(workspace, survey, basisAt);
  stream.onlooker = cells && ((window) => cells.add(window));
  stream.sharing = true;
  stream.enterPhase("fitting", 0.7);
  const equations = formEquations(workspace, stream, basisAt, wanted);
  if (equations.terms < (criterion ? 1 : wanted)) throw illConditioned(job, equations.terms);

  stream.enterPhase("refining", 0.95);
  let { terms } = equations;
  const solve = (onlyToCompare: boolean): Refined => {
    const sumResiduals = (factors: Pointer, precisely: boolean): Pointer => {
      const pass = precisely ? kernels.sumResidualsPrecisely : kernels.sumResiduals;
      return stream.sum(pass, 1 + terms, basisAt, terms, factors);
    };
    return refine(workspace, sumResiduals, equations, terms, n, onlyToCompare);
  };
  let solution = solve(criterion !== undefined);
  const { rough } = solution;
  const squares = squaresByTerms(arena.numbers(solution.effects, terms), solution.rss, intercept);
  let choice: DegreeChoice | undefined;
  let { errors } = job;
  if (criterion) {
    const { inverse } = equations;
    const leftOut =
      criterion === "cv"
        ? arena.numbers(
            stream.sum(kernels.sumLeftOut, terms, basisAt, terms, inverse, solution.effects),
            terms,
          )
        : [];
    const rounding = roundingSquares(arena.f64At(inverse));
    const basis = arena.numbers(basisAt, basisLength(terms));
    const curve = { basis: basisAt, factors: solution.factors, terms };
    const { effects } = solution;
    const ladder = { n, basis, logWeights, curve, inverse, effects, squares, rounding, leftOut };
    const assumed = errors === "correlated";
    const time = assumed || job.dates || looksLikeTime(...domain);
    const revise =
      cells && criterion === "bicc"
        ? (textbook: Scoring) =>
            reviseScoring(workspace, textbook, ladder, { survey, cells, assumed, time })
        : undefined;
    const chosen = chooseTerms(workspace, ladder, criterion, revise);
    ({ terms, choice } = chosen);
    errors = chosen.errors ?? errors;
    if (terms < equations.terms || rough) solution = solve(false);
  }

  const model: CurveModel = {
    n,
    dropped: points.x.length - n,
    domain: [xMin, xMax],
    basis: arena.numbers(basisAt, basisLength(terms)),
    factors: arena.numbers(solution.factors, 2 * terms),
    inverse: arena.numbers(equations.inverse, triangleLength(terms)),
    mss: squares[terms - 1].mss,
    rss: solution.rss === 0 || rough ? solution.rss : squares[terms - 1].rss,
    logWeights,
  };
  const curve = { basis: basisAt, factors: solution.factors, terms };
  const { coefficients, goodness } = describeModel(workspace, model, curve);
  const residuals =
    cells && errors !== "independent"
      ? { bins: cells.binsAbout(curve, model.basis), assumed: errors === "correlated" }
      : undefined;
  const { form } = points;
  return { model, form, domain, coefficients, goodness, choice, dates: job.dates, residuals };
}

export function describeModel(
  workspace: FitWorkspace,
  model: CurveModel,
  curve: Curve,
): Pick<FlatFit, "coefficients" | "goodness"> {
  const coefficients = powersOf(workspace, curve, degreeOf(model), 0);
  return {
    coefficients,
    goodness: goodnessOf(workspace, model, unitsOf(model.basis), curve.terms),
  };
}

/** Candidates leave a residual degree of freedom, except that the fewest points give a line. */
function termsToFit(
  { degree, criterion, intercept }: FitJob,
  { n, distinct }: Survey,
  asked: number,
): number {
  if (distinct === 0) {
    const what = n === 0 ? "There is no point to fit" : "Every x is 0, where the curve is held";
    throw new QuernError("TOO_FEW_POINTS", `${what}; expected at least one point that counts.`);
  }
  if (criterion) return Math.min(distinct, Math.max(n - 1, intercept ? 2 : 1));
  if (distinct === asked) return asked;
  throw new QuernError("TOO_FEW_POINTS", [
    say`${optionFirst("degree")} is ${degree}, but ${distinct} distinct x${intercept ? "" : " other than 0"} `,
    `allow${distinct === 1 ? "s" : ""} degree ${distinct - Number(intercept)} at most. Lower the degree or add points.`,
  ]);
}

function illConditioned({ degree, intercept }: FitJob, terms: number): QuernError {
  return new QuernError("ILL_CONDITIONED", [
    `Degree ${degree} is asked for, but x is spread so unevenly that ${terms - Number(intercept)} is `,
    say`the highest degree with an accurate fit. Lower ${option("degree", "the degree")}, or transform x.`,
  ]);
}
