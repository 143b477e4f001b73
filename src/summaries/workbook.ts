// Turns a sheet of an .xlsx workbook into CSV for the readers.

import { unzipSync, zipSync } from "fflate";
import { readSheet } from "read-excel-file/universal";
import { QuernError } from "../core/error.js";
import { badInput, badOption, checkSize, describe, listNames } from "../core/refusal.js";
import { optionFirst, say, theOption } from "../core/words.js";
import { type FileContents, MAX_FILE_BYTES, type TableOptions } from "../io/index.js";

/** The library fills the whole rectangle from A1, however few of its cells hold anything. */
const MAX_CELLS = 30_000_000;

const COVER_LINES = 10;
const SAMPLE_ROWS = 100;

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

const rowsOf = (workbook: Uint8Array, place: number): Promise<unknown[][]> =>
  readSheet(workbook, place, { trim: false });

/** The library lists the sheets when it is asked for one that is not there. No name may hold a slash. */
const sheetsOf = (workbook: Uint8Array): Promise<string[]> =>
  readSheet(workbook, "/").then(
    () => [],
    ({ sheets }) => sheets,
  );

async function placeOf(workbook: Uint8Array, sheet: string): Promise<number> {
  const sheets = await sheetsOf(workbook);
  const place =
    sheets.findIndex((name) => name.toLowerCase() === sheet.toLowerCase()) + 1 || Number(sheet);
  if (sheets[place - 1] !== undefined) return place;
  throw badOption(
    say`${optionFirst("sheet")} is ${describe(sheet)}; expected one of ${listNames(sheets)}.`,
  );
}

const filledIn = (cells: unknown[]): number => cells.filter((cell) => cell !== null).length;

/** Refuses a first sheet that is a few lines of text, where another sheet holds more. */
async function checkNoCover(workbook: Uint8Array, rows: unknown[][]): Promise<void> {
  const lines = rows.filter((cells) => filledIn(cells) > 0);
  const holdsNumber = (cells: unknown[]): boolean => cells.some((cell) => typeof cell === "number");
  if (
    lines.length > COVER_LINES ||
    lines.some((cells) => filledIn(cells) > 2) ||
    lines.filter(holdsNumber).length > 1
  )
    return;
  const sheets = await sheetsOf(workbook);
  for (let place = 2; place <= sheets.length; place++) {
    if (filledIn((await rowsOf(workbook, place)).flat()) <= filledIn(rows.flat())) continue;
    throw badInput([
      "The first sheet may be a cover, as another holds more. ",
      say`Choose one of ${listNames(sheets)} with ${theOption("sheet")}.`,
    ]);
  }
}

/** "," where a column has numbers that were typed as text, such as 12,5, and hardly any other text. */
function markOfText(rows: unknown[][]): "." | "," {
  const top = rows.slice(0, SAMPLE_ROWS);
  const hasCommas = (_: unknown, column: number): boolean => {
    const texts = top.map((cells) => cells[column]).filter((cell) => typeof cell === "string");
    const numbers = texts.filter((text) => /^\W*\d[\d\s.]*(,\d+)?\W*$/.test(text));
    // 1,234 alone may be a thousand.
    return (
      2 * numbers.length >= texts.length &&
      numbers.some((text) => /,(?!\d{3}\b)|^-?0,|\d[.\s]\d+,/.test(text))
    );
  };
  return rows[0].some(hasCommas) ? "," : ".";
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
    const workbook = unpacked(bytes);
    rows = await rowsOf(workbook, sheet === undefined ? 1 : await placeOf(workbook, sheet));
    if (sheet === undefined) await checkNoCover(workbook, rows);
  } catch (error) {
    if (error instanceof QuernError) throw error;
    throw badInput(
      "The file is not text, and no .xlsx workbook that can be read. Save it as .xlsx or CSV.",
    );
  }
  if (rows.length === 0)
    throw badInput(say`The sheet is empty. Choose another with ${theOption("sheet")}.`);
  const mark = decimal ?? markOfText(rows);
  const contents = rows.map((cells) => cells.map((cell) => cellOf(cell, mark)).join()).join("\n");
  // The cells of a lone column may be lists, which the readers find only without a separator.
  return {
    contents,
    separator: rows[0].length > 1 || decimal === "," ? "," : undefined,
    decimal: mark,
  };
}
