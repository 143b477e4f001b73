import { QuernError } from "../index.js";
import { describe, isList, isRecord, type PlotOptions, wrong } from "./arguments.js";

/** The points of a fit, as `polyfit` took them. */
export interface FitData {
  x: ArrayLike<number | Date | null | undefined>;
  y: ArrayLike<number | null | undefined>;
}

/** For records: the names of the two columns, which also label the axes. */
export interface RecordPlotOptions<Row> extends PlotOptions {
  x: keyof Row & string;
  y: keyof Row & string;
}

/** The complete points. */
export interface Observations {
  x: Float64Array;
  y: Float64Array;
  dates: boolean;
}

interface Column {
  length: number;
  at(index: number): unknown;
  place(index: number): string;
}

export function readLists(data: unknown): Observations {
  if (!isRecord(data)) throw wrong("data", data, "{ x, y }, or an array of records");
  const [x, y] = ["x", "y"].map((name): Column => {
    const list = data[name];
    if (!isList(list)) throw wrong(`data.${name}`, list, "an array or typed array of numbers");
    return { length: list.length, at: (i) => list[i], place: (i) => `data.${name}[${i}]` };
  });
  if (x.length !== y.length) throw wrong("data.y", data.y, `length ${x.length}, like data.x`);
  return readColumns(x, y);
}

export function readRecords(records: unknown[], names: { x?: unknown; y?: unknown }): Observations {
  const bad = records.findIndex((record) => typeof record !== "object" || record === null);
  if (bad >= 0) throw wrong(`records: row ${bad}`, records[bad], "a record");
  const rows = records as Record<string, unknown>[];
  const [x, y] = (["x", "y"] as const).map((option): Column => {
    const key = names[option];
    if (typeof key !== "string") throw wrong(`Option ${option}`, key, "the name of a column");
    if (rows.length > 0 && !rows.some((row) => key in row))
      throw new QuernError("INVALID_OPTION", `No record has the column ${describe(key)}.`);
    const place = (i: number): string => `records: row ${i}, column ${describe(key)}`;
    return { length: rows.length, at: (i) => rows[i][key], place };
  });
  return readColumns(x, y);
}

function readColumns(xs: Column, ys: Column): Observations {
  const [x, y] = [new Float64Array(xs.length), new Float64Array(xs.length)];
  let dates = false;
  const read = (column: Column, i: number): number => {
    const value = column.at(i) ?? Number.NaN;
    if (typeof value === "number" && Math.abs(value) !== Number.POSITIVE_INFINITY) return value;
    if (column !== xs || Object.prototype.toString.call(value) !== "[object Date]")
      throw wrong(column.place(i), value, `a finite number${column === xs ? " or a Date" : ""}`);
    dates = true;
    return Number(value);
  };
  let kept = 0;
  for (let i = 0; i < xs.length; i++) {
    x[kept] = read(xs, i);
    y[kept] = read(ys, i);
    if (!Number.isNaN(x[kept]) && !Number.isNaN(y[kept])) kept++;
  }
  return { x: x.subarray(0, kept), y: y.subarray(0, kept), dates };
}
