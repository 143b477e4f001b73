// The terms that a model makes of its columns.
import { QuernError } from "../../core/error.js";
import { grouped } from "../../core/refusal.js";
import { option, say } from "../../core/words.js";

export const MAX_TERMS = 1000;
export const MAX_DEGREE = 10;

/** All that decides a model's terms. */
export interface Design {
  /** null for points without names. */
  readonly features: string[] | null;
  /** For each column: its values in order if it holds text, and else null. */
  readonly levels: (string[] | null)[];
  readonly degree: number;
  readonly intercept: boolean;
}

export interface Term {
  readonly name: string;
  /** The columns of numbers that it is the product of, ascending; or its one column of text. */
  readonly columns: number[];
  /** For text: the place of its value among the column's, and else -1. */
  readonly level: number;
}

/** Text gives a constant even without an intercept: the first such column then has a term for every value. */
export const hasConstant = ({ intercept, levels }: Design): boolean =>
  intercept || levels.some(Boolean);

export const featureName = ({ features }: Design, column: number): string =>
  features?.[column] ?? `x${column}`;

export const isProduct = ({ level }: Term): boolean => level < 0;

export function countTerms(design: Design): number {
  const numeric = design.levels.filter((values) => !values).length;
  let products = 1;
  for (let k = 1; k <= design.degree; k++) products = (products * (numeric + k)) / k;
  const ofText = design.levels.reduce((sum, values) => sum + (values ? values.length - 1 : 0), 0);
  return products - Number(!hasConstant(design)) + ofText;
}

export function checkTermLimit(design: Design): void {
  const count = countTerms(design);
  if (count <= MAX_TERMS) return;
  const remedy = design.degree > 1 ? say`Lower ${option("degree", "the degree")}, or use` : "Use";
  throw new QuernError(
    "LIMIT",
    say`The model would have ${count < 1e15 ? grouped(count) : "countless"} terms; the limit is ${grouped(MAX_TERMS)}. ${remedy} fewer columns.`,
  );
}

/** The constant, each column in turn, and then the products by rising degree: a^2, a*b, b^2. */
export function termsOfDesign(design: Design): Term[] {
  const { levels, degree, intercept } = design;
  const leading = intercept ? -1 : levels.findIndex(Boolean);
  const ofText = (column: number): Term[] =>
    (levels[column] ?? []).map((value, level) => ({
      name: `${featureName(design, column)}=${value}`,
      columns: [column],
      level,
    }));
  const product = (columns: number[]): Term => ({
    name: productName(design, columns),
    columns,
    level: -1,
  });
  const terms = intercept ? [product([])] : ofText(leading);
  const numeric: number[] = [];
  levels.forEach((values, column) => {
    if (!values) numeric.push(column);
    if (!values) terms.push(product([column]));
    else if (column !== leading) terms.push(...ofText(column).slice(1));
  });
  for (let k = 2, layer = numeric.map((column) => [column]); k <= degree; k++) {
    layer = layer.flatMap((lower) =>
      numeric.filter((column) => column >= lower[k - 2]).map((column) => [...lower, column]),
    );
    terms.push(...layer.map(product));
  }
  return terms;
}

export const powerIn = (columns: number[], column: number): number =>
  columns.lastIndexOf(column) - columns.indexOf(column) + 1;

function productName(design: Design, columns: number[]): string {
  if (columns.length < 2) return columns.length > 0 ? featureName(design, columns[0]) : "1";
  const factorName = (column: number): string => {
    const power = powerIn(columns, column);
    return featureName(design, column) + (power > 1 ? `^${power}` : "");
  };
  return [...new Set(columns)].map(factorName).join("*");
}

/** For each term, the place of the term that lacks each of its columns in turn; -1 if there is none. */
export function lowerTerms(design: Design, terms: Term[]): number[][] {
  const constant = hasConstant(design) ? 0 : -1;
  if (design.degree === 1) return terms.map(({ columns }) => columns.map(() => constant));
  const places = new Map(terms.map(({ columns }, place) => [columns.join(), place]));
  const without = (columns: number[], at: number): number =>
    places.get(columns.toSpliced(at, 1).join()) ?? constant;
  return terms.map(({ columns }) => columns.map((_, at) => without(columns, at)));
}

/** Three numbers for each term, as assembly/several/design.ts has them. Term 0 is fitted as the constant. */
export function recipesOf(design: Design, terms: Term[]): number[] {
  const lower = lowerTerms(design, terms);
  const constant = hasConstant(design);
  const linear: number[] = [];
  const recipes: number[] = [];
  terms.forEach(({ columns, level }, place) => {
    if (columns.length === 1) linear[columns[0]] = place;
    if (place === 0 && constant) recipes.push(-1, -1, -1);
    else if (columns.length === 1) recipes.push(columns[0], level, -1);
    else recipes.push(linear[columns[0]], -1, lower[place][0]);
  });
  return recipes;
}
