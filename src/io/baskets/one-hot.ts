// Tables with a yes-or-no column for each item.
import { isIdName, SUBJECT } from "../layout/header-words.js";
import { isNumber, parseNumber } from "../values/numbers.js";

const YES = /^(true|t|yes|y|x|✓|wahr|vrai|ja|oui|s[ií]|是)$/i;
const NO = /^(|false|f|no|n|[-?]|falsch|faux|nein|non|否)$/i;

/** What a cell says, if it is a yes or a no. */
export function flagOf(cell: string): boolean | undefined {
  if (cell === "0" || cell === "1") return cell === "1";
  const value = /^[01０１]([.,eE]|$)/.test(cell)
    ? parseNumber(cell.replace(",", "."), ".")
    : undefined;
  if (value === 1 || YES.test(cell)) return true;
  return value === 0 || NO.test(cell) ? false : undefined;
}

export function isFlag(cell: string): boolean {
  return flagOf(cell) !== undefined;
}

/** "other" is recurring numbers, such as quantities or a long table's ids. */
export type Role = "item" | "id" | "remark" | "other";

/** The cells with content in each of the first columns. Rows may be far shorter than the header. */
export function filledColumns(rows: string[][], width: number): string[][] {
  const columns = Array.from({ length: width }, (): string[] => []);
  for (const cells of rows) {
    for (const [column, cell] of cells.entries()) if (cell !== "") columns[column]?.push(cell);
  }
  return columns;
}

/** What a column is for, by its cells with content in so many rows. An item's may have a few bad ones. */
export function roleOf(filled: string[], rows: number, name: string): Role {
  const flags = filled.filter(isFlag).length;
  // In a short table, 2, 0, 1 are all different too, so there ids must count up or be named.
  const countsUp = filled.every((cell, row) => row === 0 || Number(cell) > Number(filled[row - 1]));
  const isNamed = SUBJECT.test(name) || isIdName(name);
  const mayBeIds = flags < filled.length && (3 * flags < filled.length || countsUp || isNamed);
  if (mayBeIds && new Set(filled).size === rows) return "id";
  if (2 * flags >= filled.length) return "item";
  return filled.some(isNumber) ? "other" : "remark";
}
