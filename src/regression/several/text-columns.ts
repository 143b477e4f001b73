// A column of text is read as the place of each row's value among the column's.
import { QuernError } from "../../core/error.js";
import { describe, grouped, listNames, refusal } from "../../core/refusal.js";
import { placed, say, type Words } from "../../core/words.js";
import {
  badValue,
  type Column,
  chunksOf,
  columnFrom,
  placeIn,
  valueIn,
} from "../../data/column.js";
import { compareKeys, Dictionary } from "../../data/dictionary.js";
import { orDrop } from "../linear/values.js";
import { MAX_TERMS } from "./design.js";

const isMissing = (value: unknown): boolean =>
  value === null || value === undefined || Number.isNaN(value);

/** By the first value that is not missing. */
export function holdsText(column: Column): boolean {
  if (ArrayBuffer.isView(column.chunks[0].values) && !column.chunks[0].get) return false;
  for (let row = 0; row < column.length; row++) {
    const value = valueIn(column, row);
    if (!isMissing(value)) return typeof value === "string";
  }
  return false;
}

export const columnPlace = ({ argument, key }: Column): Words =>
  placed(`Column ${describe(key)}`, { argument, column: key });

export const TEXT_REMEDY = "Leave it out, or if it holds numbers, convert them with Number()";

/** A missing value becomes NaN. */
function encode(
  column: Column,
  dropMissing: boolean,
  codeOf: (value: string, row: number) => number,
): Float32Array {
  const codes = new Float32Array(column.length);
  for (let row = 0; row < codes.length; row++) {
    const value = valueIn(column, row);
    if (typeof value === "string") codes[row] = codeOf(value, row);
    else if (dropMissing && isMissing(value)) codes[row] = Number.NaN;
    else if (typeof value === "symbol") throw badValue(column, row);
    else {
      const remedy = isMissing(value) ? orDrop() : "Convert it with String()";
      throw refusal(placeIn(column, row), value, say`text, as the column is of text. ${remedy}`);
    }
  }
  return codes;
}

const withCodes = ({ argument, key }: Column, codes: Float32Array): Column =>
  columnFrom(argument, chunksOf(codes), false, key);

/** The sorted values of the rows that count, and the column as places among them. */
export function findLevels(
  column: Column,
  dropMissing: boolean,
  counts: (row: number) => boolean,
): { levels: string[]; codes: Column } {
  const seen = new Dictionary<string>();
  const codes = encode(column, dropMissing, (value, row) => {
    const id = seen.find(value);
    if (id >= 0) return id;
    if (!counts(row)) return 0;
    if (seen.keys.length < MAX_TERMS) return seen.add(value);
    throw new QuernError("LIMIT", [
      say`${columnPlace(column)} has over ${grouped(MAX_TERMS)} different values of text, which is the limit on terms. `,
      `${TEXT_REMEDY}.`,
    ]);
  });
  const levels = seen.keys.toSorted(compareKeys);
  const places = seen.keys.map((value) => levels.indexOf(value));
  for (let row = 0; row < codes.length; row++)
    if (codes[row] >= 0) codes[row] = places[codes[row]] ?? 0;
  return { levels, codes: withCodes(column, codes) };
}

/** New rows, by the values that a model was fitted to. */
export function applyLevels(column: Column, levels: string[], dropMissing: boolean): Column {
  const places = new Map(levels.map((value, place) => [value, place]));
  const codes = encode(column, dropMissing, (value, row) => {
    const place = places.get(value);
    if (place !== undefined) return place;
    const expected = `a value that the model was fitted to: ${listNames(levels)}`;
    throw refusal(placeIn(column, row), value, expected);
  });
  return withCodes(column, codes);
}
