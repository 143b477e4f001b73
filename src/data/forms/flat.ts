// { data, columns, stride }: one list, row after row.
import { badInput, countOf, refusal } from "../../core/refusal.js";
import { isList, isRecord } from "../../core/shapes.js";
import { isWhole, wholeRange } from "../../core/whole-numbers.js";
import { argument, say } from "../../core/words.js";
import { chunksOf } from "../column.js";
import type { PointsForm } from "./form.js";

export function readCount(place: string, value: unknown, least: number): number {
  if (isWhole(value, least)) return value;
  throw refusal(place, value, wholeRange(least));
}

export function dataOf(name: string, { data }: { data?: unknown }): ArrayLike<unknown> {
  if (isList(data)) return data;
  throw refusal(`${name}.data`, data, "an array or typed array of numbers");
}

export const flatPoints: PointsForm = (name, value) => {
  if (!isRecord(value) || !("data" in value)) return undefined;
  const data = dataOf(name, value);
  const columns = readCount(`${name}.columns`, value.columns, 1);
  const stride = readCount(`${name}.stride`, value.stride ?? columns, columns);
  // The last row need not be followed by its gap.
  const rows = Math.ceil(data.length / stride);
  if ((rows - 1) * stride + columns <= data.length)
    return { rows, columns, flat: chunksOf(data), stride };
  throw badInput([
    say`${argument(name)}.data has ${countOf(data.length, "value")}, which leaves row ${rows - 1} short of `,
    `${countOf(columns, "column")}. Check columns and stride.`,
  ]);
};
