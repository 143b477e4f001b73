// The forms of input, as TypeScript knows them.
import type { Maybe } from "../core/shapes.js";

/** A BigInt counts where a double holds it exactly, and a boolean is 0 or 1. */
export type Numeric = number | bigint | boolean;

/** A vector of apache-arrow, or a column of flechette. */
export interface ArrowVector<Value = unknown> extends Iterable<Value> {
  readonly length: number;
  readonly type: { readonly typeId: number };
  readonly data: readonly unknown[];
}

/** An array, a typed array or an Arrow vector. apache-arrow gives its decimals the type Uint32Array. */
export type List<Value> =
  | ArrayLike<Maybe<Value>>
  | ArrowVector<Maybe<Value | (number extends Value ? Uint32Array : never)>>;

/** Points in one list, row after row. */
export interface FlatPoints {
  readonly data: ArrayLike<Maybe<Numeric>>;
  readonly columns: number;
  /** The distance from one row to the next; `columns` by default. */
  readonly stride?: number;
}

/** A tensor of two dimensions, with a point in each row. */
export type Tensor = { readonly data: ArrayLike<unknown> } & (
  | { readonly dims: ArrayLike<number> }
  | { readonly shape: ArrayLike<number> }
);

/** An `ImageData`, or the like with 3 or 4 values for each pixel. A fully transparent pixel is left out. */
export interface Picture {
  readonly data: ArrayLike<number>;
  readonly width: number;
  readonly height: number;
}

/** Points without names: rows of numbers, plain numbers for one dimension, a flat list, a tensor or a picture. */
export type Points =
  | readonly Maybe<ArrayLike<Maybe<Numeric>>>[]
  | List<Numeric>
  | ArrowVector<Maybe<Iterable<Maybe<Numeric>>>>
  | FlatPoints
  | Tensor
  | Picture;

type ValueOf<Values> = Values extends ArrayLike<infer Value> | Iterable<infer Value>
  ? Value
  : unknown extends Values
    ? unknown
    : never;

/** One row of a table, which is an array of records, an object of columns or an Arrow table. */
export type RowOf<Table> = unknown extends Table
  ? unknown
  : Table extends { schema: unknown; get(index: number): infer Row } | ReadonlyArray<infer Row>
    ? Exclude<Row, null | undefined>
    : { [Name in keyof Table]: ValueOf<Table[Name]> };

/** The names of a row's fields that may hold numbers or times. */
export type NumericName<Row> = string &
  (unknown extends Row
    ? string
    : string extends keyof Row
      ? string
      : {
          [Name in keyof Row]-?: unknown extends Row[Name]
            ? Name
            : [Extract<Row[Name], Numeric | Date | Uint32Array>] extends [never]
              ? never
              : Name;
        }[keyof Row]);

/** Asks nothing more of points without names, and of a table that it has a model's features. */
export type WithFeatures<Data, Feature extends string> = string extends Feature
  ? unknown
  : [Data] extends [Points]
    ? unknown
    : [keyof RowOf<Data>] extends [never] // rows of no known type
      ? unknown
      : [Feature] extends [NumericName<RowOf<Data>>]
        ? unknown
        : { lacksTheNumericColumn: Exclude<Feature, NumericName<RowOf<Data>>> };
