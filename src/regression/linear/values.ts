// Which values a fit can use, and what it says of the others.
import type { QuernError } from "../../core/error.js";
import { option, say, type Words } from "../../core/words.js";
import { badValue, type Column, numberIn } from "../../data/column.js";
import { columnOf } from "../../data/source.js";

export function isUsable(
  value: number | undefined,
  weighs: boolean,
  dropMissing: boolean,
): boolean {
  return Number.isNaN(value)
    ? dropMissing
    : Number.isFinite(value) && (!weighs || Number(value) >= 0);
}

export const orDrop = (): Words => say`Replace it, or set ${option("missing")} to "drop"`;

export function unusable(column: Column, row: number, weighs: boolean, place?: Words): QuernError {
  const expected = weighs ? "a finite number from 0 up" : "a finite number";
  const remedy = Number.isNaN(numberIn(column, row)) ? orDrop() : "Remove or replace it";
  return badValue(column, row, say`${expected}. ${remedy}`, place);
}

/** The option `weights`: a list, or for a table also the name of one of its columns. */
export function weightsOf(weights: unknown, named?: (key: string) => Column): Column | undefined {
  if (weights === undefined) return undefined;
  return named && typeof weights === "string" ? named(weights) : columnOf("weights", weights);
}
