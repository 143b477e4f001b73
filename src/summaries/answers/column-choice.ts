// The columns that `fit` and `cluster` take, by their flags or else by what the table holds.

import { badInput, badOption, describe, listNames } from "../../core/refusal.js";
import {
  type Columns,
  countedColumn,
  curveColumns,
  featureColumns,
  isRowId,
} from "../../io/index.js";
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

/** The columns for a saved model, in its order. One that has a feature's name stands for that. */
export function modelColumns(
  table: Columns,
  features: string[],
  named: number[],
  note: (sentence: string) => void,
): number[] {
  const own = features.map(
    (feature) =>
      named.find((column) => table.names[column] === feature) ??
      named.find(
        (column) =>
          table.names[column].toLowerCase() === feature.toLowerCase() &&
          !features.includes(table.names[column]),
      ),
  );
  if (named.length !== features.length) return named;
  const others = named.filter((column) => !own.includes(column));
  return own.map((column, i) => {
    if (column !== undefined) return column;
    note(
      `Column ${describe(table.names[others[0]])} stands for the model's ${describe(features[i])}.`,
    );
    return others.shift() as number;
  });
}

/** x and y, where those not named are all that can be meant. Months, quarters or rows may be counted as x. */
export function chooseAxes(
  table: Columns,
  flags: { x?: string; y?: string; weights?: string; counted?: boolean },
): [x: number, y: number] {
  const [named, y, weights] = [flags.x, flags.y, flags.weights].map((name) =>
    name === undefined ? undefined : table.find(name),
  );
  if (flags.counted && y !== undefined) return [countedColumn(table), y];
  const x = named === undefined ? undefined : (countedColumn(table, named) ?? named);
  if (x !== undefined && y !== undefined) return [x, y];
  const needed = x === undefined && y === undefined ? 2 : 1;
  const open = curveColumns(table, { x, y, weights });
  if (open.length === needed) return [x ?? open[0], y ?? open[needed - 1]];
  if (x === undefined && open.length === needed - 1 && table.kind(y ?? open[0]) === "number")
    return [countedColumn(table), y ?? open[0]];
  if (open.length < needed) {
    throw badInput(`A fit needs a column of numbers as y, ids aside. ${describeColumns(table)}.`);
  }
  throw badOption(`Name the columns to fit with --x and --y. ${describeColumns(table)}.`);
}
