// The tables and vectors of apache-arrow and flechette, known by their shape.
import { badInput, describe } from "../../core/refusal.js";
import { placed, say } from "../../core/words.js";
import { type Chunk, chunksOf } from "../column.js";
import type { NumberArray } from "../numbers.js";
import { presenceIn, type TextBatch, tokensOf } from "./arrow-text.js";
import type { ListForm, PointsForm, TableForm } from "./form.js";

// The numbers of Arrow's types, and of a float's precision.
const INT = 2;
const FLOAT = 3;
const DECIMAL = 7;
const DATE = 8;
const TIMESTAMP = 10;
const FIXED_LIST = 16;
const LISTS = [12, FIXED_LIST, 21];
const HALF = 0;

/** By the unit of a date, and of a timestamp. */
const DATE_UNITS = [
  [86_400_000, 1],
  [1, 1],
] as const;
const TIMESTAMP_UNITS = [
  [1000, 1],
  [1, 1],
  [1, 1000],
  [1, 1_000_000],
] as const;

type ArrowType = Record<"typeId" | "precision" | "unit" | "scale" | "bitWidth", number>;

/** apache-arrow's Data, or flechette's Batch. */
interface Batch extends TextBatch {
  readonly type: ArrowType;
  readonly values: NumberArray;
  readonly stride: number;
  readonly children: readonly Batch[];
}

interface Vector {
  readonly type: ArrowType;
  readonly length: number;
  readonly data: readonly Batch[];
  get(index: number): unknown;
}

function isVector(value: unknown): value is Vector {
  const { type, data, get } = Object(value);
  return typeof type?.typeId === "number" && Array.isArray(data) && typeof get === "function";
}

/** Whether `chunkOf` reads a type from its bytes. The others are left to their library. */
function isNumeric({ typeId, precision }: ArrowType): boolean {
  return typeId === FLOAT ? precision !== HALF : [INT, DECIMAL, DATE, TIMESTAMP].includes(typeId);
}

function chunkOf(batch: Batch, length = batch.length): Chunk {
  const { type, values } = batch;
  const isPresent = presenceIn(batch);
  if (type.typeId === INT || type.typeId === FLOAT)
    return { length, values: values.subarray(0, length), isPresent };
  if (type.typeId === DECIMAL) return { length, values: decimalsOf(batch, length), isPresent };
  const toMilliseconds = (type.typeId === DATE ? DATE_UNITS : TIMESTAMP_UNITS)[type.unit];
  const Times = toMilliseconds === DATE_UNITS[0] ? Int32Array : BigInt64Array;
  return {
    length,
    values: new Times(values.buffer as ArrayBuffer, values.byteOffset, length),
    toMilliseconds,
    isPresent,
  };
}

/** Each becomes the double nearest to it. */
function decimalsOf({ type: { bitWidth, scale }, values }: Batch, length: number): Float64Array {
  const size = bitWidth / 32;
  const words = new Int32Array(values.buffer, values.byteOffset, size * length);
  // Up to here a power of ten is exact, and so a quotient is rounded once.
  const divisor = scale >= 0 && scale <= 22 ? Number(`1e${scale}`) : Number.NaN;
  return new Float64Array(length).map((_, row) => {
    const [first, last] = [row * size, (row + 1) * size - 1];
    let whole = words[last];
    for (let at = last - 1; at >= first; at--) whole = whole * 0x1_0000_0000 + (words[at] >>> 0);
    if (Number.isSafeInteger(whole) && divisor) return whole / divisor;
    let long = BigInt(words[last]);
    for (let at = last - 1; at >= first; at--) long = (long << 32n) + BigInt(words[at] >>> 0);
    return Number(`${long}e${-scale}`);
  });
}

const filled = ({ data }: Vector): Batch[] => data.filter(({ length }) => length > 0);

export const arrowValues: ListForm = (_name, vector) => {
  if (!isVector(vector)) return undefined;
  if (vector.length === 0) return chunksOf([]);
  if (isNumeric(vector.type)) return filled(vector).map((batch) => chunkOf(batch));
  return [
    {
      length: vector.length,
      values: [],
      get: (index) => vector.get(index),
      tokens: tokensOf(vector),
    },
  ];
};

export const arrowTable: TableForm = (name, value) => {
  const table = Object(value);
  if (!Array.isArray(table.schema?.fields) || typeof table.getChild !== "function")
    return undefined;
  const names = (): string[] => table.schema.fields.map((field: { name: string }) => field.name);
  return {
    names,
    chunksOf(column) {
      if (names().indexOf(column) === names().lastIndexOf(column))
        return arrowValues(name, table.getChild(column));
      throw badInput(
        say`${placed(name, { argument: name, column })} has several columns named ${describe(column)}. Rename one.`,
      );
    },
  };
};

/** A vector of numbers is one column. One of lists, as of embeddings, has a list for each row. */
export const arrowPoints: PointsForm = (name, vector) => {
  if (!isVector(vector)) return undefined;
  const { type, length: rows } = vector;
  if (!LISTS.includes(type.typeId) || rows === 0)
    return { rows, columns: 1, flat: arrowValues(name, vector) as Chunk[], stride: 1 };
  const batches = filled(vector);
  const isFlat = (batch: Batch): boolean =>
    batch.nullCount === 0 && isNumeric(batch.children[0].type);
  if (type.typeId === FIXED_LIST && batches.every(isFlat) && batches[0].stride > 0) {
    const [{ stride }] = batches;
    return {
      rows,
      columns: stride,
      stride,
      flat: batches.map(({ children, length }) => chunkOf(children[0], length * stride)),
    };
  }
  const byRow = Array.from(
    vector as unknown as Iterable<Iterable<unknown> | null>,
    (row) => row && Array.from(row),
  );
  return { rows, columns: byRow.find(Boolean)?.length || 1, byRow };
};
