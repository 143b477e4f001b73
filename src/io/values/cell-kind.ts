import { isDate } from "./dates.js";
import { isNumber } from "./numbers.js";

/** What a cell, or most of a column, holds. "empty" includes NA, NaN and a spreadsheet's errors. */
export type CellKind = "number" | "date" | "text" | "empty";

const NO_VALUE = /^(|n\/?a|nan|null|[-–—?.]|\*{3,}|#(n\/a|div\/0!|value!|ref!|num!|name\?))$/i;

/** In any language: #SPILL!, #WERT!, #¿NOMBRE?, #N/D, #ДЕЛ/0!, and a column too narrow to show. */
const SHEET_ERROR =
  /^(#([A-Z¡¿À-ÞĀ-ſΑ-Я_/0. ]+[!?]|[NIН]\/[ABDTД]|NV|YOK|GETTING_DATA|##+)|Err:5\d\d)$/;

export const isSheetError = (cell: string): boolean => SHEET_ERROR.test(cell);

export const isNoValue = (cell: string): boolean => NO_VALUE.test(cell) || isSheetError(cell);

export function kindOf(cell: string): CellKind {
  if (/[\d０-９]/.test(cell)) {
    if (isNumber(cell)) return "number";
    if (isDate(cell)) return "date";
  }
  return isNoValue(cell) ? "empty" : "text";
}

export const holdsValue = (cell = ""): boolean => isValue(kindOf(cell));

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
