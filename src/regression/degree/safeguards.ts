// Ways for a high degree to score well and be wrong, such as bending to one odd point.
import { type Bins, layOutProbes, type Terms } from "../errors/bins.js";
import { LEAST_SCATTER_FREEDOM, RESOLUTION, SPARE_BINS } from "../errors/error-grid.js";
import { type FitWorkspace, lineTermsOf, xScaleOf, yScaleOf } from "../polynomial/model.js";
import type { Survey } from "../polynomial/survey.js";
import { biccPenalty, type DegreeScores, type Ladder, PASSED_OVER } from "./degree-choice.js";

/** Among fewer distinct x, none can be told to be the odd one. */
const LEAST_BINS_FOR_ODD = 10;

/** With fewer points beyond its terms, a fit is all but exact without any one of them. */
const SPARE_POINTS = 4;

/**
 * If some fit scores best with a parameter spent on one bin, takes that bin out of `bins` and scores
 * every fit without it. Looking among all the bins costs 2 ln of their number.
 */
export function withoutOddBin(
  workspace: FitWorkspace,
  scored: DegreeScores,
  { n, effects }: Ladder,
  bins: Bins,
): DegreeScores {
  if (bins.count < LEAST_BINS_FOR_ODD) return scored;
  const { arena, kernels } = workspace;
  const terms = scored.rss.length;
  const odd = arena.allocate(16 * terms);
  const searching = 2 * kernels.logarithm(bins.count);
  const withoutOddest = (from: number, to: number): DegreeScores => {
    kernels.findOddBins(bins.block, from, to, terms, effects, odd);
    const least = RESOLUTION * scored.rss[0];
    const rss = scored.rss.map((all, k) => Math.max(all - arena.f64At(odd, 2 * k), least));
    const scores = rss.map((rest, k) => {
      if (k + 1 + SPARE_POINTS > n) return PASSED_OVER;
      const spent = biccPenalty(workspace, n, k + 2) - biccPenalty(workspace, n, k + 1);
      return scored.scores[k] + n * kernels.logarithm(rest / scored.rss[k]) + spent + searching;
    });
    return { scores, rss };
  };
  const { scores } = withoutOddest(0, bins.count);
  const best = Math.min(...scores);
  if (!(best < Math.min(...scored.scores))) return scored;
  const bin = arena.f64At(odd, 2 * scores.indexOf(best) + 1);
  const rest = withoutOddest(bin, bin + 1);
  arena.doubles[(kernels.rowWeights(bins.block) >>> 0) / 8 + bin] = 0;
  return rest;
}

const PROBES = 48;

/** A curve swings where its variance is over twice a point's, and its error shows on a chart of y. */
const MOST_LEVERAGE = 2;
const VISIBLE_SHARE = 0.03;

/** Passes over each curve, beyond a line, that the points do not hold in place across the domain. */
export function withoutSwings(
  workspace: FitWorkspace,
  scored: DegreeScores,
  { n, basis, squares }: Ladder,
  { xMin, xMax, yMin, yMax }: Survey,
  terms: Terms,
  bins: Bins,
): DegreeScores {
  const [uMin, uMax] = [xMin * xScaleOf(basis), xMax * xScaleOf(basis)];
  const places = new Array<number>(PROBES);
  for (let i = 0; i < PROBES; i++) places[i] = uMin + ((uMax - uMin) * (i + 0.5)) / PROBES;
  const { block } = layOutProbes(workspace, places, terms);
  const visible = VISIBLE_SHARE * (yMax * yScaleOf(basis) - yMin * yScaleOf(basis));
  const scores = scored.scores.map((score, k) => {
    const leverage = workspace.kernels.peakLeverage(block, PROBES, k + 1);
    const swings =
      (leverage * bins.weight) / n > MOST_LEVERAGE &&
      (leverage * squares[k].rss) / (n - k - 1) > visible * visible;
    return swings && k >= lineTermsOf(basis) ? PASSED_OVER : score;
  });
  return { ...scored, scores };
}

/**
 * Many points at each of a few times let a curve run through every time's mean, and so through the
 * luck of each. Passes over the curves, beyond a parabola, that leave too few times to tell.
 */
export function withSpareTimes(
  scored: DegreeScores,
  { n, basis }: Ladder,
  bins: Bins,
): DegreeScores {
  if (n - bins.count < LEAST_SCATTER_FREEDOM) return scored;
  const most = Math.max(bins.count - SPARE_BINS - 1, lineTermsOf(basis) + 1);
  return { ...scored, scores: scored.scores.map((score, k) => (k < most ? score : PASSED_OVER)) };
}
