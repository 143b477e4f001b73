import { QuernError } from "../core/error.js";
import { badInput, describe } from "../core/refusal.js";
import type { FlatPoints } from "../index.js";
import type { Columns } from "./columns.js";
import { placeInFile } from "./messages.js";

/**
 * Some columns of a table, and its weights, without the incomplete rows.
 *
 * @example
 * const table = readColumns("a,b\n1,2\n3,\n5,6");
 * new NumericRows(table, [0, 1], { skipIncomplete: true }).points().data;
 * // Float64Array [1, 2, 5, 6]
 */
export class NumericRows {
  readonly columns: Float64Array[];
  readonly weights: Float64Array | undefined;
  readonly length: number;
  readonly dropped: number;
  /** Those of the chosen columns. */
  readonly names: string[];
  readonly #table: Columns;
  /** With dropped rows: the place of each of the table's rows among those kept, or -1. */
  readonly #places: Int32Array | undefined;

  constructor(
    table: Columns,
    chosen: readonly number[],
    { weights, skipIncomplete = false }: { weights?: number; skipIncomplete?: boolean } = {},
  ) {
    if (chosen.length === 0) throw badInput("No column is chosen; expected at least one.");
    if (table.length === 0) throw badInput("The file has a header, but no rows below it.");
    const weightColumn = weights === undefined ? [] : [weights];
    let all = [...chosen, ...weightColumn].map((column) =>
      table.read(column, skipIncomplete, true),
    );
    const negative = all[chosen.length]?.findIndex((weight) => weight < 0) ?? -1;
    if (negative >= 0) throw table.refusal(negative, weightColumn[0], "a weight from 0 up");
    if (skipIncomplete) {
      const places = placesOfComplete(all);
      all = all.map((values) => keepPlaced(values, places));
      this.#places = places;
    }
    this.#table = table;
    this.names = chosen.map((column) => table.names[column]);
    this.columns = all.slice(0, chosen.length);
    this.weights = all[chosen.length];
    this.length = all[0].length;
    this.dropped = table.length - this.length;
    if (this.length === 0) throw badInput("Every row has an empty or bad cell.");
    if (this.weights?.every((weight) => weight === 0)) {
      throw badInput(
        `Every weight in column ${describe(table.names[weightColumn[0]])} is 0; expected some above 0.`,
      );
    }
  }

  /** The columns by their names, which every analysis takes as a table. */
  named(): Record<string, Float64Array> {
    return Object.fromEntries(this.names.map((name, j) => [name, this.columns[j]]));
  }

  /** The rows as the points of a clustering. */
  points(): FlatPoints {
    const { columns, length } = this;
    const data = new Float64Array(length * columns.length);
    for (let row = 0, at = 0; row < length; row++)
      for (const values of columns) data[at++] = values[row];
    return { data, columns: columns.length };
  }

  /** An analysis's error on these rows, with the lines of the file in place of their numbers. */
  inFile(error: unknown): unknown {
    if (!(error instanceof QuernError)) return error;
    const parts = error.parts.map((part) => {
      if (typeof part === "string" || !("place" in part) || part.place.argument !== "points")
        return part;
      const { row, column } = part.place;
      if (row === undefined) return "the table";
      const line = this.#table.line(this.#places?.indexOf(row) ?? row);
      return placeInFile(line, typeof column === "number" ? this.names[column] : column);
    });
    return new QuernError(error.code, parts, { cause: error });
  }

  /** Looks up, by the table's row, a result that was made for each kept one. */
  byRow(results: ArrayLike<number>): (row: number) => number | undefined {
    const places = this.#places;
    return places
      ? (row) => (places[row] < 0 ? undefined : results[places[row]])
      : (row) => results[row];
  }
}

function placesOfComplete(columns: Float64Array[]): Int32Array {
  const places = new Int32Array(columns[0].length);
  for (const values of columns) {
    for (let row = 0; row < places.length; row++) if (Number.isNaN(values[row])) places[row] = -1;
  }
  for (let row = 0, kept = 0; row < places.length; row++)
    if (places[row] === 0) places[row] = kept++;
  return places;
}

/** Moves the values of the kept rows to their places, in the same array. */
function keepPlaced(values: Float64Array, places: Int32Array): Float64Array {
  let kept = 0;
  for (let row = 0; row < places.length; row++) if (places[row] >= 0) values[kept++] = values[row];
  return values.subarray(0, kept);
}
