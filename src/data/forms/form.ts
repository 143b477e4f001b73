// What an adapter tells of a form of input. It only describes where the values lie, and reads none.
import type { Chunk } from "../column.js";

/** A table whose columns have names. */
export interface NamedColumns {
  /** For a message on a column that is not there. */
  names(): string[];
  /** Undefined for a column that is not there. */
  chunksOf(key: string): Chunk[] | undefined;
}

/** Points whose columns have no names. */
export type PointLayout = {
  readonly rows: number;
  readonly columns: number;
  /** The rows that count, ascending, if the form leaves some out. */
  readonly kept?: Int32Array;
} & (
  | { /** One list, row after row. */ readonly flat: Chunk[]; readonly stride: number }
  | { readonly byColumn: Chunk[][] }
  | { readonly byRow: ArrayLike<unknown> }
);

// Each gives undefined for a value of another form. `name` is that of the argument.
export type ListForm = (name: string, value: unknown) => Chunk[] | undefined;
export type TableForm = (name: string, value: unknown) => NamedColumns | undefined;
export type PointsForm = (name: string, value: unknown) => PointLayout | undefined;
