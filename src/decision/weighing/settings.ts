import { boolean, type Check, oneOf, satisfying, withDefault } from "../../core/options.js";
import { everyPlace } from "../../core/shapes.js";

/** In the order of the kernel's constants. */
export const METHODS = ["eigenvector", "geometric", "columnMean"] as const;
export type Method = (typeof METHODS)[number];

/** The mean consistency index of random matrices, from n = 1. */
const RANDOM_INDICES = {
  // Saaty's table of 1980 up to n = 10, and that of 2005 from there.
  saaty: [0, 0, 0.58, 0.9, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.52, 1.54, 1.56, 1.58, 1.59],
  saaty2005: [0, 0, 0.52, 0.89, 1.11, 1.25, 1.35, 1.4, 1.45, 1.49, 1.52, 1.54, 1.56, 1.58, 1.59],
  alonsoLamata: [
    0, 0, 0.5247, 0.8816, 1.1086, 1.2479, 1.3417, 1.4057, 1.4499, 1.4854, 1.514, 1.5365, 1.5551,
    1.5713, 1.5838,
  ],
};

export type RandomIndex = keyof typeof RANDOM_INDICES | number | readonly number[];

/** The options of `prioritiesBatch`, which the other decision functions share. */
export interface MatrixOptions {
  /** How weights follow from a matrix; "eigenvector" by default. */
  method?: Method;
  /**
   * What the consistency index is divided by: "saaty", the default, "saaty2005", "alonsoLamata", a
   * number, or a table from n = 1.
   */
  randomIndex?: RandomIndex;
  /** Use a matrix that is not reciprocal as it stands, to reproduce a published calculation. */
  asTyped?: boolean;
}

/** The options of `priorities`. */
export interface PrioritiesOptions extends MatrixOptions {
  /**
   * How a group is combined. "judgments", the default, is the weighted geometric mean of the
   * judgments, each judge's gaps being filled first. "priorities" is the weighted mean of the
   * judges' weights, and of their eigenvalues.
   */
  aggregate?: "judgments" | "priorities";
}

/** The options of `ahp`. */
export interface AhpOptions extends PrioritiesOptions {
  /** "ideal" rates alternatives against the best under each criterion; "distributive" by default. */
  synthesis?: "distributive" | "ideal";
}

export type Settings = Required<PrioritiesOptions>;

function isRandomIndex(value: unknown): boolean {
  if (typeof value === "string") return Object.hasOwn(RANDOM_INDICES, value);
  const valid = (index: unknown, i: number): boolean =>
    Number.isFinite(index) && ((index as number) > 0 || (index === 0 && i < 2));
  return Array.isArray(value) ? everyPlace(value, valid) : valid(value, 2);
}

const checkRandomIndex: Check<RandomIndex> = (name, value) => {
  const choice = satisfying<RandomIndex>(
    '"saaty", "saaty2005", "alonsoLamata", a number above 0, or a list of them from n = 1',
    isRandomIndex,
  )(name, value);
  return Array.isArray(choice) ? choice.slice() : choice;
};

export function matrixChecks() {
  return {
    method: withDefault<Method>("eigenvector", oneOf(...METHODS)),
    randomIndex: withDefault("saaty", checkRandomIndex),
    asTyped: withDefault(false, boolean()),
  };
}

export function prioritiesChecks() {
  return {
    ...matrixChecks(),
    aggregate: withDefault("judgments", oneOf("judgments", "priorities")),
  };
}

/** Past a table's end it is Alonso and Lamata's formula. Two items cannot be inconsistent. */
export function randomIndexOf(choice: RandomIndex, n: number): number {
  if (n < 3) return 0;
  if (typeof choice === "number") return choice;
  const table = typeof choice === "string" ? RANDOM_INDICES[choice] : choice;
  return table[n - 1] ?? (1.7699 * n - 4.3513) / (n - 1);
}

export function consistencyIndex(lambda: number, n: number): number {
  return n < 3 ? 0 : (lambda - n) / (n - 1);
}

export function consistencyRatio(lambda: number, n: number, choice: RandomIndex): number {
  return n < 3 ? 0 : consistencyIndex(lambda, n) / randomIndexOf(choice, n);
}
