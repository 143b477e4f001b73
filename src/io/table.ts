import { readOptions } from "../core/options.js";
import { type Columns, readColumns } from "./columns.js";
import { checkLimit } from "./messages.js";
import type { Note } from "./notes.js";
import { TABLE_CHECKS, type TableOptions } from "./options.js";
import type { FileContents } from "./scan/text.js";
import { isNoValue, isSheetError } from "./values/cell-kind.js";

import { parseNumber } from "./values/numbers.js";

/** null is an empty cell. In a column of numbers or dates, a cell that is none stays text. */
export type Cell = number | Date | string | null;

/** What `readTable` gives: the names of the columns, and a record for each row. */
export interface Table {
  columns: string[];
  rows: Record<string, Cell>[];
  /** Each line that is neither data nor the header, and each guess. */
  notes: Note[];
}

/** Many more would exhaust the heap of a default Node. */
const MAX_RECORD_CELLS = 30_000_000;

function readerOf(table: Columns, column: number): (row: number) => Cell {
  const kind = table.kind(column);
  const isEmpty = kind === "text" ? isSheetError : isNoValue;
  const textAt = (row: number): Cell => {
    const text = table.text(row, column);
    return text === "" || isEmpty(text) || table.isMarker(text) ? null : text;
  };
  if (kind === "text") return textAt;
  const values = table.values(column, { skipIncomplete: true });
  return (row) => {
    if (!Number.isNaN(values[row])) return kind === "date" ? new Date(values[row]) : values[row];
    // A marker may be spelled in another way, as -99,90 is.
    const value = parseNumber(table.text(row, column), table.decimal);
    return !Number.isNaN(value) && table.isMarker(`${value}`) ? null : textAt(row);
  };
}

/**
 * Reads CSV, TSV or blank-separated text as records, which `polyfit` and `kmeans` take.
 *
 * @example
 * readTable("year,sales\n2023,1.5").rows; // [{ year: 2023, sales: 1.5 }]
 */
export function readTable(input: FileContents, options?: TableOptions): Table {
  readOptions("readTable", options, TABLE_CHECKS);
  const table = readColumns(input, options);
  const columns = table.names;
  checkLimit(table.length * columns.length, MAX_RECORD_CELLS, "cells to make records of");
  const readers = columns.map((_, column) => readerOf(table, column));
  // Its copies own every key, so that even a column named __proto__ is only a field.
  const blank: Record<string, Cell> = Object.fromEntries(columns.map((name) => [name, null]));
  const rows = Array.from({ length: table.length }, (_, row) => {
    const record = { ...blank };
    for (let i = 0; i < columns.length; i++) record[columns[i]] = readers[i](row);
    return record;
  });
  return { columns, rows, notes: table.notes };
}
