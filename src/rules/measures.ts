/** A measure of a rule, from the baskets that hold both sides, the left, the right, and anything. */
type Formula = (both: number, left: number, right: number, total: number) => number;

/** Each divides once, and whole numbers, so that equal ratios compare equal. */
export const FORMULAS = {
  count: (both) => both,
  support: (both, _left, _right, total) => both / total,
  confidence: (both, left) => both / left,
  lift: (both, left, right, total) => (both * total) / (left * right),
  leverage: (both, left, right, total) => (both * total - left * right) / (total * total),
  conviction: (both, left, right, total) =>
    both === left ? Number.POSITIVE_INFINITY : (left * (total - right)) / (total * (left - both)),
  jaccard: (both, left, right) => both / (left + right - both),
  kulczynski: (both, left, right) => (both * (left + right)) / (2 * left * right),
  zhang: (both, left, right, total) =>
    (both * total - left * right) / Math.max(both * (total - left), left * (right - both)) || 0,
} satisfies Record<string, Formula>;

/** The least lift that is more than chance gives. */
export const ABOVE_CHANCE = 1 + Number.EPSILON;

export function isProbability(value: unknown): boolean {
  return typeof value === "number" && value >= 0 && value <= 1;
}

/** The measures that a rule has on request. */
export const EXTRA_MEASURES = ["jaccard", "kulczynski", "zhang", "fisher"] as const;
/** A measure that a rule has only on request: "jaccard", "kulczynski", "zhang" or "fisher". */
export type ExtraMeasure = (typeof EXTRA_MEASURES)[number];

/**
 * What rules can be sorted by: "count", "support", "confidence", "lift", "leverage", "conviction",
 * or an extra measure.
 */
export type Measure = keyof typeof FORMULAS | ExtraMeasure;

export function allMeasures(): Measure[] {
  return [...(Object.keys(FORMULAS) as Measure[]), "fisher"];
}

/** Rules as three numbers each: the records of the antecedent and the consequent, and the count. */
export interface RuleTable {
  readonly rules: Int32Array;
  /** The count of each record. */
  readonly counts: Int32Array;
  readonly total: number;
  /** The p-value of each rule, if it was asked for. */
  readonly fisher: Float64Array | undefined;
}

/** For each rule, a number that is greater where it is better by a measure. */
export function meritsBy(
  measure: Measure,
  { rules, counts, total, fisher }: RuleTable,
): Float64Array {
  if (measure === "fisher") return (fisher as Float64Array).map((pValue) => -pValue);
  const formula: Formula = FORMULAS[measure];
  const merits = new Float64Array(rules.length / 3);
  for (let i = 0, at = 0; i < merits.length; i++, at += 3) {
    merits[i] = formula(rules[at + 2], counts[rules[at]], counts[rules[at + 1]], total);
  }
  return merits;
}
