// Tells a true shape, such as a bell, from wandering errors that a high degree has followed: a shape
// explains much, and leaves plain noise.
import type { Bins } from "../errors/bins.js";
import { LEAST_SCATTER_FREEDOM, type Scatter } from "../errors/error-grid.js";
import type { FitWorkspace } from "../polynomial/model.js";

/** The fit that wins with independent errors. */
export interface Favourite {
  readonly n: number;
  readonly terms: number;
  /** Of this fit and of the others, from one term up. */
  readonly rss: number[];
  /** Their residuals are this fit's. */
  readonly bins: Bins;
  readonly scatter: Scatter;
  /** Whether x is time, where a false shape ruins the forecast. */
  readonly time: boolean;
}

/** The rival leaves `ratio` times the squares, and neighbours have at most `shared` of theirs in common. */
const CLEAR = { ratio: 1.5, shared: 0.3 };
const VERY_CLEAR = { ratio: 4, shared: 0.5 };
const SHARED_IN_TIME = { likelier: 0.35, otherwise: 0.2 };

/** Few points cannot show their noise. A hump is then one that the rival misses nearly all of. */
const HUMP = { points: 24, missed: 0.9, ratio: 2.5 };

/** In bins. A season is a share of the variance, beyond some standard errors of chance. */
const LONGEST_SEASON = 26;
const LEAST_ECHO = 0.03;
const CHANCE_ECHOES = 3;

/** `likelier` tells whether the favourite also beats the rival with correlated errors. */
export function isShape(
  workspace: FitWorkspace,
  favourite: Favourite,
  rivalTerms: number,
  likelier: boolean,
): boolean {
  const { n, terms, rss, bins, time } = favourite;
  const ratio = rss[rivalTerms - 1] / rss[terms - 1];
  const shared = sharedNoise(workspace, favourite);
  if (!time)
    return [CLEAR, VERY_CLEAR].some((least) => ratio > least.ratio && shared < least.shared);
  const missed = rss[rivalTerms - 1] / rss[0];
  if (n <= HUMP.points && missed > HUMP.missed && ratio > HUMP.ratio) return true;
  // Few x to a term leave residuals that look like noise whatever they are.
  const doubt = terms / Math.min(n, 2 * bins.count);
  const most = likelier ? SHARED_IN_TIME.likelier : SHARED_IN_TIME.otherwise;
  if (!(ratio > CLEAR.ratio && shared + doubt < most)) return false;
  return ratio > VERY_CLEAR.ratio || !hasSeason(workspace, favourite);
}

/** A season fills the residuals, so that the wandering beneath it looks small. */
function hasSeason({ kernels }: FitWorkspace, { n, terms, rss, bins }: Favourite): boolean {
  const lags = Math.min(LONGEST_SEASON, bins.count >> 1);
  const echo = (kernels.strongestEcho(bins.block, bins.count, lags) * bins.weight) / rss[terms - 1];
  return echo > LEAST_ECHO + (CHANCE_ECHOES * Math.sqrt(bins.count)) / n;
}

/** The share of the residuals' variance that neighbours have in common, by von Neumann's ratio. */
function sharedNoise(
  { kernels }: FitWorkspace,
  { n, terms, rss, bins, scatter }: Favourite,
): number {
  const local =
    scatter.freedom >= LEAST_SCATTER_FREEDOM
      ? scatter.squares / scatter.freedom
      : (scatter.squares + kernels.sumSquaredSteps(bins.block, bins.count)) / (n - 1);
  return 1 - local / (rss[terms - 1] / (n - terms));
}
