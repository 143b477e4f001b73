import { isDate } from "./dates.js";
import { isNumber } from "./numbers.js";

/** What a cell, or most of a column, holds. "empty" includes NA, NaN and a spreadsheet's errors. */
export type CellKind = "number" | "date" | "text" | "empty";

const NO_VALUE = /^(|n\/?a|nan|null|[-–—?.]|#(n\/a|div\/0!|value!|ref!|num!|name\?|null!))$/i;

export function isNoValue(cell: string): boolean {
  return NO_VALUE.test(cell);
}

export function kindOf(cell: string): CellKind {
  if (!/[\d０-９]/.test(cell) || cell[0] === "#") return isNoValue(cell) ? "empty" : "text";
  return isNumber(cell) ? "number" : isDate(cell) ? "date" : "text";
}

export function isValue(kind: CellKind): boolean {
  return kind === "number" || kind === "date";
}

/** The most common kind besides "empty". Values win a tie with text. */
export function usualKind(cells: string[]): CellKind {
  const counts = { number: 0, date: 0, text: 0, empty: 0 };
  for (const cell of cells) counts[kindOf(cell)]++;
  const most = Math.max(counts.number, counts.date, counts.text, 1);
  return (["number", "date", "text"] as const).find((kind) => counts[kind] === most) ?? "empty";
}
