import { binary, type Kernels } from "../generated/regression.js";
import type { Numbers } from "../input/numbers.js";
import type { Pointer } from "../runtime/arena.js";
import { type Workspace, withWorkspace } from "../runtime/workspace.js";
import type { Curve } from "./evaluate.js";
import { formEquations } from "./normal-equations.js";
import { PointStream } from "./stream.js";

export interface FitJob {
  readonly x: Numbers;
  readonly y: Numbers;
  readonly degree: number;
}

export interface FlatFit {
  readonly n: number;
  readonly domain: [number, number];
  readonly coefficients: number[];
  readonly r2: number;
  readonly rss: number;
  readonly curve: Curve;
}

/** Up to one block of points, residuals in twice the precision cost only microseconds. */
const MAX_PRECISE_POINTS = 256;

/** The error left in the fitted values, relative to their size. */
const FIT_TOLERANCE = 1e-12;
const PRECISE_FIT_TOLERANCE = 1e-24;

/** The error left in the residual sum of squares, relative to itself. */
const RSS_TOLERANCE = 1e-9;

/** A pass gains two digits at the very least, and usually more than ten. */
const MAX_PASSES = 12;

export function runFit({ x, y, degree }: FitJob): FlatFit {
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const n = x.values.length;
    const terms = degree + 1;
    const points = new PointStream(workspace, x.values, y.values, terms);
    const basisLength = kernels.basisLength(terms);
    const basis = arena.allocate(8 * (basisLength + 2 * terms));
    const weights = basis + 8 * basisLength;
    kernels.setChebyshevBasis(basis, terms, x.min, x.max, y.min, y.max);
    const { mss, rss } = solve(workspace, points, basis, terms, weights, n <= MAX_PRECISE_POINTS);

    const powers = arena.allocate(8 * terms);
    kernels.toPowers(
      basis,
      weights,
      terms,
      powers,
      arena.allocate(kernels.powersScratchBytes(terms)),
    );
    const yScale = kernels.yScaleOf(basis);
    return {
      n,
      domain: [x.min, x.max],
      coefficients: arena.numbers(powers, terms),
      r2: rss === 0 ? 1 : mss / (mss + rss),
      rss: rss / yScale / yScale,
      curve: { terms, basisAndWeights: arena.numbers(basis, basisLength + terms) },
    };
  });
}

/** Writes the weights of the terms: it fits y, then the residuals, until rounding no longer shows. */
function solve(
  workspace: Workspace<Kernels>,
  points: PointStream,
  basis: Pointer,
  terms: number,
  weights: Pointer,
  precise: boolean,
): { mss: number; rss: number } {
  const { arena, kernels } = workspace;
  const equations = formEquations(workspace, points, basis, terms);
  const sumResiduals = precise ? kernels.sumResidualsPrecisely : kernels.sumResiduals;
  const tolerance = precise ? PRECISE_FIT_TOLERANCE : FIT_TOLERANCE;
  const relativeError = equations.condition * Number.EPSILON;
  const size = arena.f64At(equations.sums);
  const negligible = size * Number.EPSILON * Number.EPSILON;
  const effects = arena.zeros(8 * terms);
  const scratch = arena.allocate(8 * terms);
  arena.f64(weights, 2 * terms).fill(0);

  let { sums } = equations;
  let rss = 0;
  for (let pass = 1; ; pass++) {
    const explained = kernels.improveFit(sums, equations.inverse, terms, weights, effects, scratch);
    rss = Math.max(0, arena.f64At(sums) - explained);
    const fitSettled = relativeError * Math.sqrt(explained) <= tolerance * Math.sqrt(size);
    const rssSettled = relativeError * explained <= RSS_TOLERANCE * rss + negligible;
    if ((fitSettled && rssSettled) || pass === MAX_PASSES) break;
    sums = points.sum(sumResiduals, 1 + terms, basis, terms, weights);
  }
  // The first effect is the mean; the others make up the model's sum of squares.
  return { mss: kernels.dot(effects + 8, effects + 8, terms - 1), rss };
}
