// Arrays and typed arrays: of values, of rows, and of records.
import { checkSize, refusal } from "../../core/refusal.js";
import { isList } from "../../core/shapes.js";
import { chunksOf } from "../column.js";
import { MAX_VALUES } from "../numbers.js";
import type { ListForm, PointsForm, TableForm } from "./form.js";

/** A longer array is all but surely holes, which would take minutes to pass over. */
function checkLength(name: string, list: ArrayLike<unknown>, noun: string): void {
  if (Array.isArray(list)) checkSize(name, list.length, noun, MAX_VALUES);
}

function firstPresent(name: string, list: ArrayLike<unknown>): unknown {
  checkLength(name, list, "row");
  for (let i = 0; i < list.length; i++)
    if (list[i] !== null && list[i] !== undefined) return list[i];
  return undefined;
}

/** Arrow's row objects call themselves "Row". */
function isRow(value: unknown): value is object {
  const tag = Object.prototype.toString.call(value);
  return tag === "[object Object]" || tag === "[object Row]";
}

export const arrayOfValues: ListForm = (name, value) => {
  if (!isList(value)) return undefined;
  checkLength(name, value, "value");
  return chunksOf(value);
};

export const holdsRecords = (name: string, value: unknown): boolean =>
  Array.isArray(value) && isRow(firstPresent(name, value));

export const arrayOfRecords: TableForm = (name, records) => {
  if (!isList(records)) return undefined;
  const first = firstPresent(name, records);
  // A name that no record has would otherwise pass for missing values.
  const has = (key: string): boolean =>
    !isRow(first) || Array.prototype.some.call(records, (record) => key in Object(record));
  return {
    names: () => Object.keys(Object(first)),
    chunksOf: (field) =>
      has(field) ? [{ length: records.length, values: records, field }] : undefined,
  };
};

export const arrayOfRows: PointsForm = (name, list) => {
  if (!isList(list)) return undefined;
  const [rows, first] = [list.length, firstPresent(name, list)];
  if (!isList(first)) return { rows, columns: 1, flat: chunksOf(list), stride: 1 };
  if (first.length === 0) throw refusal(`${name}: the first row`, first, "at least one number");
  return { rows, columns: first.length, byRow: list };
};
