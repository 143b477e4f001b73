// What correlated errors do to a fit's standard errors and bands.

import { binary } from "../../generated/regression.js";
import { withWorkspace } from "../../runtime/call.js";
import { termsOf, triangleLength } from "../linear/equations.js";
import { type CurveModel, type FitWorkspace, inBasisUnits, xScaleOf } from "../polynomial/model.js";
import { type BinList, layOutBins, layOutProbes } from "./bins.js";
import { canJudge, ErrorGrid, RESOLUTION, scatterWithin } from "./error-grid.js";

/** Whether neighbours in x share their errors. */
export type Errors = "independent" | "correlated";

/** All that inference needs beyond the model. It is saved with it. */
export interface Correlation {
  /** Stands for the model's `inverse` in standard errors and confidence bands. */
  readonly spread: number[];
  /** Of Student's t. */
  readonly freedom: number;
  /** The variance of a point of the mean weight, as a multiple of the residuals'. */
  readonly typical: number;
  /**
   * A forecast's error over that with independent errors, at each of the KNOTS before the domain and
   * then at each after it.
   */
  readonly widenings: number[];
}

/** The residuals of a fit, from which its `Correlation` is found on first use. */
export interface Residuals {
  readonly bins: BinList;
  /** Whether the errors are to be taken as correlated without a test. */
  readonly assumed: boolean;
}

/** The first knot lies this many spans from the domain, and each further one twice as far. */
export const NEAREST_KNOT = 1 / 512;
export const KNOTS = 14;

/** Where the errors amount to no independent point at all. It allows for the doubt about the model. */
const LEAST_FREEDOM = 4;

/** Past this the bins hide what tells the terms apart, as where most x crowd into a few. */
const MOST_HIDDEN = 1000;

/** Undefined if the errors are independent, or if there are too few of them to say otherwise. */
export function findCorrelation(model: CurveModel, residuals: Residuals): Correlation | undefined {
  const enough = canJudge(model.n, residuals.bins.length / 3, termsOf(model), residuals.assumed);
  if (!enough || model.rss <= RESOLUTION * model.mss) return undefined;
  return withWorkspace(binary, (workspace) => judge(workspace, model, residuals));
}

function judge(
  workspace: FitWorkspace,
  model: CurveModel,
  residuals: Residuals,
): Correlation | undefined {
  const { arena, kernels } = workspace;
  const { n, rss } = model;
  const count = termsOf(model);
  const inverse = arena.copyInF64(model.inverse);
  const terms = { basis: arena.copyInF64(inBasisUnits(model.basis)), inverse, count };
  const bins = layOutBins(workspace, residuals.bins, terms);
  const scatter = scatterWithin(bins, n, rss);
  const grid = new ErrorGrid(workspace, bins, count);
  const scratch = arena.allocate(kernels.posteriorScratchBytes(count));
  if (!(kernels.hiddenByBins(grid.pointer, scratch) <= MOST_HIDDEN)) return undefined;
  if (!residuals.assumed && !grid.findsCorrelation(count, scatter)) return undefined;

  const variance = rss / (n - count);
  const typical = n / bins.weight;
  const spread = arena.allocate(8 * triangleLength(count));
  const independentPoints =
    n / kernels.findSpread(grid.pointer, inverse, variance, spread, scratch);

  const [uMin, uMax] = model.domain.map((end) => end * xScaleOf(model.basis));
  const wideningsOf = (side: ErrorGrid, edge: number, outwards: number): number[] => {
    const places = new Array(KNOTS).fill(0).map((_, k) => edge + outwards * (1 << k));
    const probes = layOutProbes(workspace, places, terms);
    const { moments, noise } = side.forecast(count, probes);
    const own = (typical * (scatter.squares + bins.count * noise)) / n;
    return places.map((_, k) => {
      const independent = variance * (typical + kernels.leverageAt(probes.block, k, count));
      return Math.sqrt((moments[2 * k + 1] + own) / independent);
    });
  };
  const nearest = NEAREST_KNOT * (uMax - uMin);
  const correlation = {
    spread: arena.numbers(spread, triangleLength(count)),
    freedom: Math.min(bins.count - count, LEAST_FREEDOM + independentPoints),
    typical,
    widenings: [
      ...wideningsOf(new ErrorGrid(workspace, bins, count, true), uMin, -nearest),
      ...wideningsOf(grid, uMax, nearest),
    ],
  };
  return [correlation.spread, correlation.widenings].every((list) => list.every(Number.isFinite))
    ? correlation
    : undefined;
}
