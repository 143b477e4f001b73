// Which of the scored candidates is chosen.

/** What is known of one k. They come in ascending order. */
export interface Evidence {
  readonly k: number;
  readonly silhouette: number;
  readonly knee: number;
  readonly score: number;
  /** Whether some of its clusters hold only a few far rows. */
  readonly hasStrays: boolean;
}

/**
 * Small clusters of noise make the silhouette climb. So a large k needs a clear knee, or a slight one
 * with a higher silhouette than every k that is this many times larger.
 */
const CLEAR_KNEE = 2;
export const SLIGHT_KNEE = 1.25;
const WELL_BEYOND = 1.3;

/** Data without groups have no knee like this, unless a few far rows cause it. */
export const PROVING_KNEE = 5;

/** Groups within groups are chosen if their knee proves them, and they stand this well apart. */
const NESTED_SILHOUETTE = 0.6;

/** The best few are tested against data without groups, if they score this share of the best. */
const TESTED = 2;
const NEAR_BEST = 0.85;

export function scoreOf(silhouette: number, knee: number): number {
  return Math.max(silhouette, 0) * Math.sqrt(Math.sqrt(knee));
}

/** Without groups, the choice is the best k up to `smallK`. `test` compares with data without any. */
export function verdictOn<Tried extends Evidence>(
  all: Tried[],
  smallK: number,
  test: (tried: Tried) => boolean,
): { chosen: Tried; clustered: boolean } {
  const isPeak = ({ k, silhouette }: Tried): boolean => {
    const beyond = all.filter((other) => other.k >= WELL_BEYOND * k);
    return beyond.length > 0 && beyond.every((other) => other.silhouette < silhouette);
  };
  const ranked = all
    .filter(
      (tried) => tried.k <= smallK || tried.knee >= (isPeak(tried) ? SLIGHT_KNEE : CLEAR_KNEE),
    )
    .sort((a, b) => b.score - a.score);
  const [best] = ranked;
  const isProven = ({ knee, hasStrays }: Tried): boolean => knee >= PROVING_KNEE && !hasStrays;
  const finest = all.findLast((tried) => isProven(tried) && tried.silhouette >= NESTED_SILHOUETTE);
  if (finest && finest.k > best.k) return { chosen: finest, clustered: true };

  // A coarse split may be no better than chance where a finer one, nearly as good, is far better.
  const passed = ranked
    .slice(0, TESTED)
    .find((tried) => tried.score >= NEAR_BEST * best.score && (isProven(tried) || test(tried)));
  const small = ranked.find(({ k }) => k <= smallK) as Tried;
  return { chosen: best === small ? best : (passed ?? small), clustered: passed !== undefined };
}
