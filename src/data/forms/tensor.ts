// { data, dims } of transformers.js and ONNX Runtime, and { data, shape } of ndarray and stdlib.
import { badInput, countOf, refusal } from "../../core/refusal.js";
import { isList } from "../../core/shapes.js";
import { argument, say } from "../../core/words.js";
import { chunksOf } from "../column.js";
import type { NumberArray } from "../numbers.js";
import { dataOf, readCount } from "./flat.js";
import type { PointsForm } from "./form.js";

export const tensor: PointsForm = (name, value) => {
  const given = Object(value);
  const key = isList(given.dims) ? "dims" : "shape";
  if (!isList(given[key]) || !("data" in given) || "columns" in given) return undefined;
  if (given[key].length !== 2)
    throw refusal(
      `${name}.${key}`,
      given[key],
      "two, for the rows and the columns. Reshape or pool the tensor",
    );
  const [rows, columns] = [0, 1].map((i) => readCount(`${name}.${key}[${i}]`, given[key][i], i));
  const data = dataOf(name, given) as NumberArray;
  const type = String(given.type ?? given.dtype);
  if (/^b?float(8|16)/.test(type) && !/^Float|^undefined/.test(`${data[Symbol.toStringTag]}`))
    throw refusal(
      `${name}.type`,
      type,
      "a type whose data are numbers. Convert the tensor to float32",
    );
  const steps = [given.strides, given.stride].find(isList) as ArrayLike<number> | undefined;
  const [down, across] = Array.from(
    steps ?? (given.order === "column-major" ? [1, rows] : [columns, 1]),
  );
  const offset = readCount(`${name}.offset`, given.offset ?? 0, 0);
  const end = rows > 0 ? offset + (rows - 1) * down + (columns - 1) * across + 1 : offset;
  if (steps ? end > data.length : end !== data.length)
    throw badInput(
      say`${argument(name)}.data has ${countOf(data.length, "value")}; expected ${end}, for ${rows} × ${columns}.`,
    );
  const part = (from: number, to: number) =>
    chunksOf(data.subarray?.(from, to) ?? data.slice(from, to));
  if ((across === 1 || columns === 1) && Number.isInteger(down) && down >= columns)
    return { rows, columns, flat: part(offset, end), stride: down };
  if ((down === 1 || rows === 1) && Number.isInteger(across) && across > 0) {
    const starts = Array.from({ length: columns }, (_, j) => offset + j * across);
    return { rows, columns, byColumn: starts.map((start) => part(start, start + rows)) };
  }
  throw badInput(
    say`${argument(name)} has the strides ${down} and ${across}; expected its rows or its columns to lie in order. Pass a copy.`,
  );
};
