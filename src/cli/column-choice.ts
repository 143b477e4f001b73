// The columns that `fit` and `cluster` take, by their flags or else by what the table holds.

import { badInput, badOption, listNames } from "../core/refusal.js";
import { type Columns, curveColumns, featureColumns, isRowId } from "../io/index.js";
import { splitNames } from "./flags.js";

export function namedColumns(table: Columns, values: string[]): number[] {
  const isName = (text: string): boolean =>
    table.names.some((name) => name.toLowerCase() === text.toLowerCase());
  const columns = splitNames(values, isName).map((name) => table.find(name));
  if (new Set(columns).size < columns.length) throw badOption("A column is named twice.");
  return columns;
}

function describeColumns(table: Columns): string {
  return `The file's columns are ${listNames(table.names)}`;
}

/** The numeric columns that are no ids, with the reason for each of the others. */
export function chooseFeatures(
  table: Columns,
  weights: string | undefined,
): { features: number[]; leftOut: string[] } {
  const weightColumn = weights === undefined ? [] : [table.find(weights)];
  const features = featureColumns(table, weightColumn);
  if (features.length === 0) throw badInput(`No column holds numbers. ${describeColumns(table)}.`);
  const taken = new Set([...features, ...weightColumn]);
  const leftOut = table.names.flatMap((name, column) =>
    taken.has(column) ? [] : `${name} (${isRowId(table, column) ? "id" : table.kind(column)})`,
  );
  return { features, leftOut };
}

/** x and y, where those not named are all that can be meant. */
export function chooseAxes(
  table: Columns,
  flags: { x?: string; y?: string; weights?: string },
): [x: number, y: number] {
  const [x, y, weights] = [flags.x, flags.y, flags.weights].map((name) =>
    name === undefined ? undefined : table.find(name),
  );
  if (x !== undefined && y !== undefined) return [x, y];
  const needed = x === undefined && y === undefined ? 2 : 1;
  const open = curveColumns(table, { x, y, weights });
  if (open.length === needed) return [x ?? open[0], y ?? open[needed - 1]];
  if (open.length < needed) {
    throw badInput(`A fit needs two columns of numbers, ids aside. ${describeColumns(table)}.`);
  }
  throw badOption(`Name the columns to fit with --x and --y. ${describeColumns(table)}.`);
}
