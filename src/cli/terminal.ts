import { printable } from "../summaries/format.js";
import { headingOf, type Listing, type Summary } from "../summaries/parts.js";

type WidthOf = (text: string) => number;

const MAX_CELL_LENGTH = 200;

/** Latin, Greek and Cyrillic letters take one column; kana, Han and Hangul letters take two. */
const NARROW = /[ -~\u00ae-\u02ff\u0391-\u0482∞…]/g;
const ALL_WIDE = /^[\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]*$/;

function shortened(cell: string): string {
  const head = Array.from(cell.slice(0, 2 * MAX_CELL_LENGTH + 1));
  return head.length > MAX_CELL_LENGTH ? `${head.slice(0, MAX_CELL_LENGTH).join("")}…` : cell;
}

function aligned(rows: string[][], wordColumns: number, measure: WidthOf): string[] {
  const sizes = rows.map((cells) => cells.map(measure));
  const widths = rows[0].map((_, i) => sizes.reduce((most, row) => Math.max(most, row[i]), 0));
  return rows.map((cells, row) => {
    const padded = cells.map((cell, i) => {
      const gap = " ".repeat(widths[i] - sizes[row][i]);
      return i < wordColumns ? cell + gap : gap + cell;
    });
    return `  ${padded.join("  ")}`.trimEnd();
  });
}

async function linesOf(listing: Listing): Promise<string[]> {
  const { header, rows, wordColumns = 0 } = listing;
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(shortened(cell))));
  // string-width is slow to start, so only text that needs it loads it.
  const measure: WidthOf = cells.flat().every((cell) => ALL_WIDE.test(cell.replace(NARROW, "")))
    ? (text) => text.length + text.replace(NARROW, "").length
    : (await import("string-width")).default;
  return ["", printable(headingOf(listing)), ...aligned(cells, wordColumns, measure)];
}

export async function terminalText(summary: Summary<string>, notes: string[]): Promise<string> {
  const { verdict, details, listings } = summary;
  const tables = await Promise.all(listings.map(linesOf));
  const closing = notes.length > 0 ? ["", ...notes.map(printable)] : [];
  return `${[...[verdict, ...details].map(printable), ...tables.flat(), ...closing].join("\n")}\n`;
}
