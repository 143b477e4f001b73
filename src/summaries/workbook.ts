// Turns a sheet of an .xlsx workbook into CSV for the readers.

import { unzipSync, zipSync } from "fflate";
import { readSheet } from "read-excel-file/universal";
import { QuernError } from "../core/error.js";
import { badInput, badOption, checkSize, describe, listNames } from "../core/refusal.js";
import { optionFirst, say, theOption } from "../core/words.js";
import { type FileContents, MAX_FILE_BYTES, type TableOptions } from "../io/index.js";

/** The library fills the whole rectangle from A1, however few of its cells hold anything. */
const MAX_CELLS = 30_000_000;

export interface SheetOptions extends Pick<TableOptions, "separator" | "decimal"> {
  /** A name, or a place from 1. */
  sheet?: string;
}

/** A file as the readers take it, with the options that its format settles. */
export interface Opened extends Pick<TableOptions, "separator" | "decimal"> {
  readonly contents: FileContents;
}

function checkExtent(xml: Uint8Array): void {
  let [rows, columns] = [0, 0];
  const filled =
    /<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!\/)>|<(?:\w+:)?row [^<>]*?\br="(\d{8,})"/g;
  for (const [, letters = "A", cellRow, row = cellRow] of new TextDecoder()
    .decode(xml)
    .matchAll(filled)) {
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  checkSize("A sheet", rows * columns, "cell", MAX_CELLS);
}

/** The workbook's XML, within the limits and no longer compressed. */
function unpacked(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      checkSize("The unpacked workbook", size, "byte", MAX_FILE_BYTES);
      return true;
    },
  });
  for (const [name, xml] of Object.entries(parts)) if (name.includes("sheet")) checkExtent(xml);
  return zipSync(parts, { level: 0 });
}

async function rowsOf(workbook: Uint8Array, sheet: string | number): Promise<unknown[][]> {
  try {
    return await readSheet(workbook, sheet, { trim: false });
  } catch (error) {
    const { sheets } = error as { sheets?: string[] };
    if (!sheets || typeof sheet === "number") throw error;
    const found = sheets.findIndex((name) => name.toLowerCase() === sheet.toLowerCase());
    const place = found < 0 ? Number(sheet) : found + 1;
    if (sheets[place - 1] !== undefined) return rowsOf(workbook, place);
    throw badOption(
      say`${optionFirst("sheet")} is ${describe(sheet)}; expected one of ${listNames(sheets)}.`,
    );
  }
}

function cellOf(value: unknown, decimal: string): string {
  if (value instanceof Date) {
    // A time is stored as a fraction of a day, and may come back a millisecond short.
    const time = new Date(+value + Number((+value + 1) % 1000 === 0));
    return (time.toJSON() ?? "#NUM!").replace(/(T00:00:00)?\.000Z$/, "").replace("T", " ");
  }
  if (typeof value === "number")
    return decimal === "." ? `${value}` : `"${value}"`.replace(".", decimal);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return value === null ? "" : `"${String(value).replaceAll('"', '""')}"`;
}

/** A workbook's sheet as text, with a line for each row; any other file as it is. */
export async function openFile(
  bytes: Uint8Array,
  { sheet, separator, decimal }: SheetOptions,
): Promise<Opened> {
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "PK\x03\x04") {
    if (sheet === undefined) return { contents: bytes, separator, decimal };
    throw badOption(say`${optionFirst("sheet")} is for .xlsx workbooks, and the file is none.`);
  }
  let rows: unknown[][];
  try {
    rows = await rowsOf(unpacked(bytes), sheet ?? 1);
  } catch (error) {
    if (error instanceof QuernError) throw error;
    throw badInput(
      "The file is not text, and no .xlsx workbook that can be read. Save it as .xlsx or CSV.",
    );
  }
  if (rows.length === 0)
    throw badInput(say`The sheet is empty. Choose another with ${theOption("sheet")}.`);
  const mark = decimal ?? ".";
  const contents = rows.map((cells) => cells.map((cell) => cellOf(cell, mark)).join()).join("\n");
  // The cells of a lone column may be lists, which the readers find only without a separator.
  return {
    contents,
    separator: rows[0].length > 1 || mark === "," ? "," : undefined,
    decimal: mark,
  };
}
