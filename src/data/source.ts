// Finds the form of an argument. A new form is one file in forms/, and its entry in a list here.
import { badInput, badOption, countOf, describe, listNames, refusal } from "../core/refusal.js";
import { argument, placed, say } from "../core/words.js";
import { type Chunk, type Column, columnFrom } from "./column.js";
import { arrayOfRecords, arrayOfRows, arrayOfValues, holdsRecords } from "./forms/arrays.js";
import { arrowPoints, arrowTable, arrowValues } from "./forms/arrow.js";
import { objectOfColumns } from "./forms/columns.js";
import { flatPoints } from "./forms/flat.js";
import type { ListForm, PointLayout, PointsForm, TableForm } from "./forms/form.js";
import { picture } from "./forms/picture.js";
import { tensor } from "./forms/tensor.js";

const LIST_FORMS: ListForm[] = [arrayOfValues, arrowValues];
const TABLE_FORMS: TableForm[] = [
  arrayOfRecords,
  arrowTable,
  /* @__PURE__ */ objectOfColumns(chunksOfList),
];
const POINTS_FORMS: PointsForm[] = [arrayOfRows, arrowPoints, tensor, picture, flatPoints];

function firstOf<Found>(
  forms: ((name: string, value: unknown) => Found | undefined)[],
  name: string,
  value: unknown,
): Found | undefined {
  for (const form of forms) {
    const found = form(name, value);
    if (found) return found;
  }
  return undefined;
}

function chunksOfList(name: string, list: unknown): Chunk[] {
  const chunks = firstOf(LIST_FORMS, name, list);
  if (chunks) return chunks;
  throw refusal(name, list, "an array, a typed array or an Arrow vector");
}

/** Undefined for a value that is no list. */
export function columnIfList(name: string, list: unknown, takesTimes = false): Column | undefined {
  const chunks = firstOf(LIST_FORMS, name, list);
  return chunks && columnFrom(name, chunks, takesTimes);
}

/** An argument that is one list. */
export function columnOf(name: string, list: unknown, takesTimes = false): Column {
  return columnFrom(name, chunksOfList(name, list), takesTimes);
}

/** Opens an argument that is a table, and gives a way to its columns, which are equally long. */
export function tableOf(
  name: string,
  value: unknown,
): (key: string, takesTimes?: boolean) => Column {
  const table = firstOf(TABLE_FORMS, name, value);
  if (!table)
    throw refusal(name, value, "an array of records, an object of columns or an Arrow table");
  let first: Column | undefined;
  return (key, takesTimes = false) => {
    const chunks = table.chunksOf(key);
    const place = placed(name, { argument: name, column: key });
    if (!chunks)
      throw badOption(
        say`${place} has no column ${describe(key)}. It has ${listNames(table.names()) || "none"}.`,
      );
    const column = columnFrom(name, chunks, takesTimes, key);
    first ??= column;
    if (column.length === first.length) return column;
    throw badInput([
      say`${place} has ${countOf(column.length, "value")} in column ${describe(key)}, `,
      `but ${first.length} in ${describe(first.key)}; expected columns of one length.`,
    ]);
  };
}

/** Refuses a list that has not one value for each of some rows. */
export function checkOneForEach(list: Column, other: string, rows: number, noun = "row"): void {
  if (list.length === rows) return;
  throw badInput(
    say`${argument(list.argument)} has ${countOf(list.length, "value")} but ${argument(other)} has ${countOf(rows, noun)}; expected one for each.`,
  );
}

/** Whether points are a table with names. `data` is the mark of other forms, unless it is a feature. */
export function hasNames(
  name: string,
  points: unknown,
  features?: readonly string[] | null,
): boolean {
  if (Array.isArray(points) || ArrayBuffer.isView(points)) return holdsRecords(name, points);
  if (arrowTable(name, points)) return true;
  return (
    firstOf(TABLE_FORMS, name, points) !== undefined &&
    (!("data" in Object(points)) || !!features?.includes("data"))
  );
}

/** An argument that is points without names. */
export function layoutOf(name: string, points: unknown): PointLayout {
  const layout = firstOf(POINTS_FORMS, name, points);
  if (layout) return layout;
  throw refusal(
    name,
    points,
    "an array of rows or numbers, { data, columns }, a tensor or a picture",
  );
}
