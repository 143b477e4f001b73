import { countOf } from "../../src/core/refusal.js";
import { type Columns, curveColumns, featureColumns } from "../../src/io/index.js";
import { openTable } from "../../src/summaries/answers/numeric-rows.js";
import type { ColumnChoice, Settings } from "../messages.js";
import { invocationOf, type Watch } from "./analysis.js";
import type { Source } from "./source.js";

const SEPARATORS: Record<string, string> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  " ": "blanks",
  "|": "bars",
};

/** A name that is written twice, or that would be split at its comma, gives way to the column's number. */
function referenceTo(table: Columns, name: string, column: number): string {
  try {
    if (!name.includes(",") && table.find(name) === column) return name;
  } catch {
    // It is ambiguous.
  }
  return String(column + 1);
}

export async function columns(
  source: Source,
  { flags }: Settings,
  watch: Watch,
): Promise<ColumnChoice> {
  const { contents, ...format } = await source.read(flags);
  const table = openTable(invocationOf(contents, watch), { ...flags, ...format });
  const { names, length, hasHeader } = table;
  const isWorkbook = typeof contents === "string";
  const separators = !isWorkbook && SEPARATORS[table.separator];
  return {
    names,
    references: names.map((name, column) => referenceTo(table, name, column)),
    curve: curveColumns(table),
    features: featureColumns(table),
    layout:
      `The ${isWorkbook ? "sheet" : "table"} has ${countOf(length, "row")} and ${countOf(names.length, "column")}` +
      `${separators ? `, separated by ${separators}` : ""}. Its first row holds ${hasHeader ? "names" : "data"}.`,
  };
}
