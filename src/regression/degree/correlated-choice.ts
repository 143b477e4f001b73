// With correlated errors, a high degree follows their wandering and takes it for shape. This looks
// for the lower degree that explains the points once the errors may wander. docs/regression.md has
// the reasons for each step.
import { layOutProbes, type Terms } from "../errors/bins.js";
import type { ErrorGrid } from "../errors/error-grid.js";
import { type FitWorkspace, lineTermsOf } from "../polynomial/model.js";
import { bestOf, biccPenalty, type Ladder, PASSED_OVER, type Scoring } from "./degree-choice.js";
import { type Favourite, isShape } from "./shape.js";

/** The favourite, with its rivals' scores and the models of its errors. */
export interface Challenge extends Favourite {
  readonly scores: number[];
  readonly grid: ErrorGrid;
  /** Whether the errors are to be taken as correlated without a test. */
  readonly assumed: boolean;
}

/**
 * A favourite whose errors pass for independent stands if it also wins with correlated ones. Beyond
 * a cubic, each further term must win by this many times BIC's penalty.
 */
const DECISIVE_PENALTIES = 3;
const FREE_BENDS = 2;

/** A forecast is judged at these shares of the span ahead. */
const HORIZON = [1 / 32, 3 / 32, 5 / 32, 7 / 32];

/** In the logarithm of a forecast's squared error: for bending, and for bends without evidence. */
const BEND_COST = 0.4;
const UNPROVEN_COST = 0.55;

/** A trend may leave out this share of y's variation that the likeliest curve explains. */
const MOST_LEFT_OUT = 0.3;

/** The scores that allow for correlated errors, or undefined if the favourite stands. */
export function scoreWithCorrelation(
  workspace: FitWorkspace,
  challenge: Challenge,
  ladder: Ladder,
  terms: Terms,
): Scoring | undefined {
  const { arena, kernels } = workspace;
  const { grid, scatter, assumed, time, terms: most } = challenge;
  const line = lineTermsOf(ladder.basis);
  for (let k = line; k < most; k++)
    kernels.restoreTerm(grid.pointer, k, arena.f64At(ladder.effects, k));

  // Wandering errors often mimic one bend, so the first costs double.
  const penalty = kernels.logarithm(grid.bins);
  const likelihoods = challenge.scores.map((score, k) =>
    k + 1 < line || k >= most || score === PASSED_OVER
      ? PASSED_OVER
      : grid.deviance(k + 1) + biccPenalty(workspace, grid.bins, k + 1) + (k < line ? 0 : penalty),
  );
  if (likelihoods.some(Number.isNaN)) return undefined;
  const scores = time
    ? scoreForecasts(workspace, challenge, ladder, terms, likelihoods)
    : likelihoods;
  const chosen = bestOf(scores);
  if (chosen === 0 || !(assumed || grid.findsCorrelation(chosen, scatter))) return undefined;

  if (chosen < most) {
    const gain = likelihoods[chosen - 1] - likelihoods[most - 1];
    const margin = most - line <= FREE_BENDS ? 0 : DECISIVE_PENALTIES * penalty * (most - chosen);
    if (gain > margin && !grid.findsCorrelation(most, scatter)) return undefined;
    if (isShape(workspace, challenge, chosen, gain > 0)) return undefined;
  }
  const criterion = time ? "forecast" : "correlated";
  return {
    criterion,
    scores: scores.map((score) => score - scores[chosen - 1]),
    terms: chosen,
    errors: "correlated",
  };
}

/** By each curve's distance from the points, and from where a line with wandering errors is headed. */
function scoreForecasts(
  workspace: FitWorkspace,
  { bins, grid, rss }: Challenge,
  { basis, effects, squares }: Ladder,
  terms: Terms,
  likelihoods: number[],
): number[] {
  const { arena, kernels } = workspace;
  const line = lineTermsOf(basis);
  const likeliest = bestOf(likelihoods);
  const [first, last] = bins.ends;
  const places = HORIZON.map((share) => last + share * (last - first));
  const probes = layOutProbes(workspace, places, terms);
  const { moments } = grid.forecast(line, probes);
  const misses = HORIZON.map((_, i) => moments[2 * i]);
  const mostSquares = rss[likeliest - 1] + MOST_LEFT_OUT * (squares[0].mss + rss[0]);
  return likelihoods.map((likelihood, k) => {
    const bends = k + 1 - line;
    let error = rss[k] / bins.weight;
    for (let i = 0; i < misses.length; i++) {
      if (bends > 0) misses[i] -= arena.f64At(effects, k) * kernels.termAt(probes.block, i, k);
      error += (misses[i] * misses[i]) / misses.length;
    }
    if (likelihood === PASSED_OVER || rss[k] > mostSquares) return PASSED_OVER;
    const unproven = k < likeliest ? 0 : UNPROVEN_COST;
    return kernels.logarithm(error) + BEND_COST * bends * Math.sqrt(bends) + unproven;
  });
}
