import { QuernError } from "../../core/error.js";
import { checkKeys } from "../../core/options.js";
import { checkSize, describe, refusal } from "../../core/refusal.js";
import { isRecord } from "../../core/shapes.js";
import { atPath, say } from "../../core/words.js";
import { COMPARISON_KEYS, type FlatComparison, readComparison } from "../parsing/comparison.js";
import { finderOf, MAX_ITEMS } from "../parsing/names.js";

export interface Member {
  /** null where there is no group. */
  readonly judge: string | null;
  /** The shares of a panel sum to 1. */
  readonly share: number;
  readonly place: string;
  readonly comparison: FlatComparison;
}

/** Everyone who compares one list of items: a group's judges, or one nameless member. */
export interface Panel {
  readonly items: string[];
  readonly members: Member[];
  /** Judges who were taken out of `members`, as their answers do not link the items. */
  readonly leftOut?: string[];
}

export const PANEL_KEYS = /* @__PURE__ */ COMPARISON_KEYS.concat("judges");

/** Over all comparisons of one input: the entries of 16 of the largest matrices. */
export const MAX_ENTRIES = 16 * MAX_ITEMS * MAX_ITEMS;

/** What all the panels of one input are read with. */
export interface PanelContext {
  readonly asTyped: boolean;
  readonly judgeWeights: Map<string, number> | undefined;
}

export function readJudgeWeights(place: string, weights: unknown): Map<string, number> | undefined {
  if (weights === undefined) return undefined;
  if (!isRecord(weights))
    throw refusal(`${place}: judgeWeights`, weights, "an object of names and weights");
  const entries = Object.entries(weights) as [string, number][];
  for (const [judge, weight] of entries) {
    if (Number.isFinite(weight) && weight >= 0) continue;
    throw refusal(`${place}: judgeWeights of ${describe(judge)}`, weight, "a number from 0 up");
  }
  return new Map(entries);
}

/** A bare matrix is short for `{ matrix }`. */
export function comparisonFields(
  place: string,
  comparison: unknown,
  keys: string[],
): Record<string, unknown> {
  if (Array.isArray(comparison)) return { matrix: comparison };
  if (!isRecord(comparison))
    throw refusal(place, comparison, "a matrix, or an object with matrix, judgments or scores");
  checkKeys(place, comparison, keys, "field", "INVALID_INPUT");
  return comparison;
}

export function readPanel(
  place: string,
  fields: Record<string, unknown>,
  expected: string[] | undefined,
  { asTyped, judgeWeights }: PanelContext,
): Panel {
  const { judges } = fields;
  if (judges === undefined) {
    const comparison = readComparison(place, fields, expected, asTyped);
    return { items: comparison.items, members: [{ judge: null, share: 1, place, comparison }] };
  }
  const rival = COMPARISON_KEYS.find((key) => fields[key] !== undefined);
  if (rival) {
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)} has both judges and ${rival}. Give each judge a whole comparison.`,
    );
  }
  if (!isRecord(judges))
    throw refusal(`${place}: judges`, judges, "an object of names and comparisons");
  const names = Object.keys(judges);
  // Nobody is ever asked about a lone item.
  if (names.length === 0 && expected?.length === 1)
    return readPanel(place, {}, expected, { asTyped, judgeWeights });
  const unweighted = judgeWeights && names.find((name) => !judgeWeights.has(name));
  if (judgeWeights && unweighted !== undefined) {
    const at = `${place}: judges, to be weighted by judgeWeights,`;
    finderOf([...judgeWeights.keys()])(at, unweighted); // throws, and lists the names
  }
  const weights = names.map((name) => judgeWeights?.get(name) ?? 1);
  const most = weights.reduce((most, weight) => Math.max(most, weight), 0);
  const total = weights.reduce((sum, weight) => sum + weight / most, 0);
  let items = expected;
  const members = names.map((judge, index) => {
    const at = `${place}, judge ${describe(judge)}`;
    const comparison = readComparison(
      at,
      comparisonFields(at, judges[judge], COMPARISON_KEYS),
      items,
      asTyped,
    );
    items = comparison.items;
    checkSize(place, names.length * items.length * items.length, "matrix cell", MAX_ENTRIES);
    return { judge, share: weights[index] / most / total, place: at, comparison };
  });
  return { items: items ?? [], members };
}

/** The groups of items that given judgments link, each in the order of the items. */
export function linkedGroups(matrix: ArrayLike<number>, n: number): number[][] {
  const groups: number[][] = [];
  const reached = new Array<boolean>(n).fill(false);
  for (let first = 0; first < n; first++) {
    if (reached[first]) continue;
    const group = [first];
    reached[first] = true;
    for (let at = 0; at < group.length && group.length < n; at++) {
      for (let j = 0; j < n; j++) {
        if (reached[j] || Number.isNaN(matrix[group[at] * n + j])) continue;
        reached[j] = true;
        group.push(j);
      }
    }
    groups.push(group.sort((a, b) => a - b));
  }
  return groups;
}

export function hasGaps(matrix: number[] | undefined): boolean {
  return matrix?.includes(Number.NaN) ?? false;
}

export function isLinked({ items, matrix }: FlatComparison): boolean {
  return !hasGaps(matrix) || linkedGroups(matrix as number[], items.length).length === 1;
}

/** Whether a panel has no judge and no answer. */
export function isBlank({ items, members }: Panel): boolean {
  if (members.length === 0) return true;
  const [{ judge, comparison }] = members;
  const isOpen = (value: number, at: number): boolean =>
    Number.isNaN(value) || at % (items.length + 1) === 0;
  return judge === null && (comparison.matrix?.every(isOpen) ?? false);
}
