import Papa from "papaparse";
import type { Columns } from "../io/index.js";
import type { Sheet, SheetCell } from "./parts.js";

const CELLS_A_CHUNK = 20_000;

/** What a spreadsheet would run: text that starts like a formula, and is not dashes or a number with its unit. */
const FORMULA =
  /^(?![-+][-\p{Sc}\d.,'’\s]*(?:(?<=\d)e[-+]?\d+)?(?:(?<=[\d\p{Sc}]\s?)\s?[\p{L}°%‰/²³]+\.?)?$|-inf(?:inity)?$)[-+=@\t\r]/iu;

/** A table's own rows, with more columns. A name that it has already gets a number. */
export function extended(
  source: Columns,
  added: Record<string, (row: number) => SheetCell>,
): Sheet {
  const { names, length } = source;
  const unused = (name: string, use = 1): string => {
    const candidate = use > 1 ? `${name} ${use}` : name;
    return names.some((own) => own.toLowerCase() === candidate) ? unused(name, use + 1) : candidate;
  };
  const cells = [
    ...names.map((_, column) => (row: number) => source.written(row, column)),
    ...Object.values(added),
  ];
  const header = [
    ...names.map((name, column) => source.header[column] ?? name),
    ...Object.keys(added).map((name) => unused(name)),
  ];
  return { header, length, source, row: (row) => cells.map((cell) => cell(row)) };
}

export function csvOf(
  { header, length, row, source }: Sheet,
  path: string,
): Uint8Array<ArrayBuffer>[] {
  const own = source?.separator ?? ",";
  const isCsv = /\.csv$/i.test(path);
  const keepsOwn = own === ";" || (!isCsv && /[\t|]/.test(own));
  const delimiter = /\.tsv$/i.test(path) ? "\t" : keepsOwn ? own : ",";
  const hasCommas = source?.decimal === ",";
  const shown = (cell: SheetCell): SheetCell => {
    if (typeof cell !== "number") return cell;
    if (Number.isNaN(cell)) return undefined;
    return hasCommas ? String(cell).replace(".", ",") : cell;
  };
  // Few cells need quotes, and the library takes several times as long over those that do not.
  const quotable = new RegExp(String.raw`[${delimiter}"\r\n\ufeff]|^ | $`);
  const plainLine = (cells: SheetCell[]): string | undefined => {
    let line = "";
    for (let i = 0; i < cells.length; i++) {
      const cell = shown(cells[i]) ?? "";
      if (typeof cell === "string" && (quotable.test(cell) || FORMULA.test(cell))) return undefined;
      line += i > 0 ? delimiter + cell : cell;
    }
    return `${line}\n`;
  };
  const unparse = (rows: SheetCell[][]): string =>
    `${Papa.unparse(rows, { delimiter, newline: "\n", escapeFormulae: FORMULA })}\n`;
  const encoder = new TextEncoder();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let isAscii = true;
  const add = (text: string): void => {
    const bytes = encoder.encode(text);
    isAscii &&= bytes.length === text.length;
    chunks.push(bytes);
  };
  add(plainLine(header) ?? unparse([header]));
  const step = Math.ceil(CELLS_A_CHUNK / header.length);
  for (let from = 0; from < length; from += step) {
    const end = Math.min(from + step, length);
    let text = "";
    let at = from;
    for (; at < end; at++) {
      const line = plainLine(row(at));
      if (line === undefined) break;
      text += line;
    }
    if (at < end)
      text += unparse(Array.from({ length: end - at }, (_, i) => row(at + i).map(shown)));
    add(text);
  }
  // Without the byte order mark Excel reads other letters in a legacy encoding.
  return isAscii ? chunks : [encoder.encode("\ufeff"), ...chunks];
}
