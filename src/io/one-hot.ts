// Tables with a yes-or-no column for each item.
import { isNumber } from "./numbers.js";

const YES = /^(1([.,]0+)?|true|t|yes|y|x|✓|wahr|vrai|是)$/i;
const NO = /^(|0([.,]0+)?|false|f|no|n|[-?]|falsch|faux|否)$/i;

/** What a cell says, if it is a yes or a no. */
export function flagOf(cell: string): boolean | undefined {
  return YES.test(cell) || (NO.test(cell) ? false : undefined);
}

export function isFlag(cell: string): boolean {
  return flagOf(cell) !== undefined;
}

/** "other" is recurring numbers, such as quantities or a long table's ids. */
export type Role = "item" | "id" | "remark" | "other";

/** What a column is for, by some of its cells. An item's may have a few bad ones. */
export function roleOf(cells: string[]): Role {
  const filled = cells.filter((cell) => cell !== "");
  const flags = filled.filter(isFlag).length;
  if (flags < filled.length && new Set(filled).size === cells.length) return "id";
  if (2 * flags >= filled.length) return "item";
  return filled.some(isNumber) ? "other" : "remark";
}
