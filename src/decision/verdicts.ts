/** "consistent" below a ratio of 0.1, "marginal" below 0.2, else "inconsistent". */
export type Verdict = "consistent" | "marginal" | "inconsistent";

const CONSISTENT_BELOW = 0.1;
const MARGINAL_BELOW = 0.2;

export function verdictAt(ratio: number): Verdict {
  if (ratio < CONSISTENT_BELOW) return "consistent";
  return ratio < MARGINAL_BELOW ? "marginal" : "inconsistent";
}

/** The share that was given of the judgments beyond those that link n items. */
export function shareOfChecks(n: number, missing: number): number {
  return n < 3 ? 0 : 1 - (2 * missing) / ((n - 1) * (n - 2));
}

/** A judge whose answers could have contradicted each other. */
export interface TestedJudge {
  readonly judge: string;
  /** Above 0. */
  readonly share: number;
  /**
   * The consistency ratio over the share of checks. Gaps are filled to fit perfectly, so without
   * that a few random answers would look sound.
   */
  readonly ratio: number;
}

/** Shares that differ by less are equal. */
const ROUNDING = 1e-12;

/**
 * The weighted median of the judges' ratios, the worse one where the weight splits evenly; and the
 * judges who are not consistent, the worst first. Errors cancel in a mean of judgments, but not here.
 */
export function appraiseJudges(judges: TestedJudge[]): { typicalCr: number; askAgain: string[] } {
  const worstFirst = [...judges].sort((a, b) => b.ratio - a.ratio);
  let toHalf = (0.5 - ROUNDING) * judges.reduce((sum, { share }) => sum + share, 0);
  const typical = worstFirst.find(({ share }) => {
    toHalf -= share;
    return toHalf <= 0;
  });
  return {
    typicalCr: typical?.ratio ?? 0,
    askAgain: worstFirst.filter(({ ratio }) => ratio >= CONSISTENT_BELOW).map(({ judge }) => judge),
  };
}
