// The labels of totals and other summaries, and the statistics that they promise.

export type Statistic = (values: number[]) => number;

export const sum: Statistic = (values) => values.reduce((total, value) => total + value, 0);
export const mean: Statistic = (values) => sum(values) / values.length;
const least: Statistic = (values) => values.reduce((a, b) => Math.min(a, b));
const greatest: Statistic = (values) => values.reduce((a, b) => Math.max(a, b));
const median: Statistic = (values) => {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
const variance: Statistic = (values) => {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
};

const SUBTOTALS = "sub-? ?totals?|zwischensumme|小计|小計";
const TOTALS = `${SUBTOTALS}|(?:grand )?totals?|totale|totaal|totalt|(?:gesamt)?summe|(?:ins)?gesamt|gesamtergebnis|итого|всего|合计|总计|合計|합계`;

const STATISTICS: [words: string, of: Statistic[]][] = [
  [`${TOTALS}|suma?`, [sum]],
  ["all|overall", [sum, mean]],
  ["average|avg|mean|media|durchschnitt|mittelwert|moyenne|promedio|среднее|平均值?", [mean]],
  ["median", [median]],
  ["min(?:imum)?", [least]],
  ["max(?:imum)?", [greatest]],
  ["count", [(values) => values.length]],
  ["std|sd|stdev|standard deviation", [(values) => Math.sqrt(variance(values))]],
  ["variance", [variance]],
];

const LABEL = new RegExp(
  `(?:^|[ (])(?:${STATISTICS.map(([words]) => `(${words})`).join("|")})(?=$|[ :.(),*])`,
  "i",
);
const TOTAL = new RegExp(`^(${TOTALS}) ?[:*]?$`, "i");
const SUBTOTAL = new RegExp(`^(${SUBTOTALS}|grand total)`, "i");

/** Whether a cell is just a word for a total, and one that is hardly anybody's name. */
export const isTotal = (cell: string): boolean => TOTAL.test(cell);

/** Unlike "Total", these are not even a firm or a category. */
export const isSubtotal = (cell: string): boolean => isTotal(cell) && SUBTOTAL.test(cell);

export interface Label {
  readonly text: string;
  readonly of: Statistic[];
  /** "Average" is a word, "Class average" and "All shops" phrases, and "Mean Girls" a name. */
  readonly form: "word" | "phrase" | "name";
  /** A least value or a count is met by chance so often that it proves nothing alone. */
  readonly isWeak: boolean;
}

export function labelOf(text: string): Label | undefined {
  const found = LABEL.exec(text);
  if (!found) return undefined;
  const [, of] = STATISTICS[found.slice(1).findIndex(Boolean)];
  const rest = text.slice(found.index + found[0].length).replace(/^[ :.*]+/, "");
  const form =
    rest === "" && found.index === 0 ? "word" : /^[\p{Lu}\d]/u.test(rest) ? "name" : "phrase";
  return { text, of, form, isWeak: ![sum, mean, median].includes(of[0]) };
}
