// The complete rows that `fit` takes from a table.
import { badInput, countOf, describe } from "../../core/refusal.js";
import { atLine, type MessagePart, say, theOption, type Words } from "../../core/words.js";
import { QuernError } from "../../index.js";
import type { Columns } from "../../io/index.js";
import type { Invocation } from "./answer.js";
import { readRows, type TableFlags } from "./numeric-rows.js";

export interface SampleColumns {
  readonly x: number[];
  readonly y?: number;
  /** Those that are read as text: any of x, and the column of the groups. */
  readonly text?: number[];
}

export interface Sample {
  readonly table: Columns;
  readonly columns: SampleColumns;
  /** The table's row for each of these. */
  readonly rows: Int32Array;
  readonly x: (Float64Array | string[])[];
  readonly y?: Float64Array;
  readonly weights?: Float64Array;
}

export function readSample(
  job: Invocation,
  table: Columns,
  columns: SampleColumns,
  flags: TableFlags,
): Sample {
  const { text = [] } = columns;
  const numeric = columns.x.filter((column) => !text.includes(column));
  if (columns.y !== undefined) numeric.push(columns.y);
  const read = numeric.length > 0 ? readRows(table, numeric, flags, job) : undefined;
  const rows = new Int32Array(read?.length ?? table.length);
  const isKept = read?.byRow(rows);
  for (let row = 0, at = 0; row < table.length; row++)
    if (!isKept || isKept(row) !== undefined) rows[at++] = row;
  const x = columns.x.map((column) =>
    read && !text.includes(column)
      ? read.columns[numeric.indexOf(column)]
      : Array.from(rows, (row) => table.text(row, column)),
  );
  const y = columns.y === undefined ? undefined : read?.columns.at(-1);
  const sample = { table, columns, rows, x, y, weights: read?.weights };
  return text.length > 0 ? withoutEmptyText(job, sample, text, flags) : sample;
}

function withoutEmptyText(
  job: Invocation,
  sample: Sample,
  text: number[],
  { skipIncomplete }: TableFlags,
): Sample {
  const { table, rows } = sample;
  const isMissing = (cell: string): boolean => cell === "" || table.isMarker(cell);
  const complete = [...rows.keys()].filter((i) => {
    const empty = text.find((column) => isMissing(table.text(rows[i], column)));
    if (empty === undefined || skipIncomplete) return empty === undefined;
    const remedy = say`Fill it, or leave out such rows with ${theOption("skipIncomplete")}`;
    throw table.refusal(rows[i], empty, say`text. ${remedy}`);
  });
  if (complete.length === rows.length) return sample;
  if (complete.length === 0) throw badInput("Every row has an empty or bad cell.");
  job.note(
    `Also left out ${countOf(rows.length - complete.length, "row")} with no text in a cell.`,
  );
  return partOf(sample, complete);
}

/** The rows at some places. */
export function partOf(sample: Sample, places: number[]): Sample {
  const numbers = (values: Float64Array): Float64Array =>
    new Float64Array(places.length).map((_, i) => values[places[i]]);
  return {
    ...sample,
    rows: new Int32Array(places.length).map((_, i) => sample.rows[places[i]]),
    x: sample.x.map((values) =>
      Array.isArray(values) ? places.map((i) => values[i]) : numbers(values),
    ),
    y: sample.y && numbers(sample.y),
    weights: sample.weights && numbers(sample.weights),
  };
}

/** The library's error on a sample, with the file's lines in place of its rows. */
export function inLines(error: unknown, { table, columns, rows }: Sample): unknown {
  if (!(error instanceof QuernError)) return error;
  const inFile = (part: MessagePart): Words => {
    if (typeof part === "string" || !("place" in part) || part.place.row === undefined) return part;
    const { argument, row, column } = part.place;
    const axis = argument === "x" ? columns.x[0] : argument === "y" ? columns.y : undefined;
    const name = axis === undefined ? column : table.names[axis];
    return [atLine(table.line(rows[row])), name === undefined ? "" : `, column ${describe(name)}`];
  };
  return new QuernError(error.code, error.parts.map(inFile), { cause: error });
}
