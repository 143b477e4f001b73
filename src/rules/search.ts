import type { Kernels } from "../generated/rules.js";
import type { Workspace } from "../runtime/workspace.js";
import type { FlatBaskets } from "./baskets.js";

export type RulesWorkspace = Workspace<Kernels>;

/** In the order of the kernels' constants. */
export const KINDS = ["all", "closed", "maximal"] as const;
export type ItemsetKind = (typeof KINDS)[number];

/** The bits that say on which side of a rule an item may stand. An ignored item has neither. */
export const LEFT = 1;
export const RIGHT = 2;

/** Stands for "no limit" in the kernels' 32-bit arguments, with room to add to. */
export const UNBOUNDED = 1 << 30;

/** Which itemsets are asked for. */
export interface Search {
  readonly kind: ItemsetKind;
  readonly minCount: number;
  readonly minLength: number;
  readonly maxLength: number;
  /** Only this many of the most frequent items take part. */
  readonly maxItems?: number;
}

/** What every mining job holds. Without a `minCount` one is chosen. */
export interface MiningJob extends Omit<Search, "minCount">, FlatBaskets {
  /** For each item id. */
  readonly sides: Int32Array;
  readonly minCount: number | undefined;
  readonly limit: number;
}

/** Itemsets as records. Each adds one item to its parent's; a parent of -1 is the empty set. */
export interface Records {
  readonly parents: Int32Array;
  readonly items: Int32Array;
  readonly counts: Int32Array;
}

export interface FlatItemsets extends Records {
  readonly minCount: number;
  /** The records of the result, in order, unless that is all of them. */
  readonly shown: Int32Array | undefined;
}

/** Thrown inside a run when a request passes its limit, and turned into advice there. */
export class Overflow {
  readonly what: "itemsets" | "rules" | "candidates" | "space";

  constructor(what: Overflow["what"]) {
    this.what = what;
  }
}

/** The result of an attempt, or undefined if it overflows. */
export function ifItFits<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Overflow) return undefined;
    throw error;
  }
}

/** How many candidates may be examined for each result that the limit allows. */
export const CANDIDATES_PER_RESULT = 100;

export function concatenate(chunks: Int32Array[]): Int32Array {
  if (chunks.length === 1) return chunks[0];
  const whole = new Int32Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/** The least whole number from `low` to `high` that passes a test which, once passed, stays so. */
export function leastPassing(
  low: number,
  high: number,
  passes: (value: number) => boolean,
): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
