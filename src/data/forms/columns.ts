// { price: Float64Array, year: number[] }: a list for each column.
import { isRecord } from "../../core/shapes.js";
import type { Chunk } from "../column.js";
import type { TableForm } from "./form.js";

/** `chunksOfList` reads a list of any form, or refuses it. */
export const objectOfColumns =
  (chunksOfList: (name: string, list: unknown) => Chunk[]): TableForm =>
  (name, table) =>
    isRecord(table)
      ? {
          names: () => Object.keys(table),
          chunksOf: (key) =>
            table[key] === undefined || (key in Object.prototype && !Object.hasOwn(table, key))
              ? undefined
              : chunksOfList(`${name}.${key}`, table[key]),
        }
      : undefined;
