// Copies of the caller's typed arrays. Fresh memory takes several times as long to fill as used
// memory, so the buffers that the last call's worker gave back serve the next call, if it comes soon.
import { arrayTypeOf, type Column, chunksOf, columnFrom, copyColumn } from "../data/column.js";
import type { NumberArray } from "../data/numbers.js";
import { whenIdle } from "../runtime/timers.js";

let spares: ArrayBuffer[] = [];
let stopTimer: (() => void) | undefined;

export function keepSpares(buffers: ArrayBuffer[]): void {
  spares = buffers;
  stopTimer?.();
  stopTimer = whenIdle(() => {
    spares = [];
  });
}

function allocate(Type: Float64ArrayConstructor, length: number): NumberArray {
  const bytes = length * Type.BYTES_PER_ELEMENT;
  const at = spares.findIndex(({ byteLength }) => byteLength >= bytes && byteLength <= 2 * bytes);
  return at < 0 ? new Type(length) : new Type(spares.splice(at, 1)[0], 0, length);
}

/**
 * Columns as plain data in memory of their own. A worker names a flaw as it was given only if it finds it
 * in copies of typed arrays. So in other columns it is looked for here, and `firstFlaw` is thrown.
 */
export function copiesOf(
  columns: readonly Column[],
  firstFlaw: () => unknown,
  isUsable: (value: number, column: Column) => boolean = Number.isFinite,
): Column[] {
  return columns.map((column) => {
    const { argument, length, takesTimes, key } = column;
    const Type = arrayTypeOf(column);
    const values = allocate(Type ?? Float64Array, length);
    if (!copyColumn(column, 0, length, values, 0)) throw firstFlaw();
    if (!Type && mayLack(column))
      for (let row = 0; row < length; row++) if (!isUsable(values[row], column)) throw firstFlaw();
    return columnFrom(argument, chunksOf(values), takesTimes, key);
  });
}

const mayLack = ({ chunks }: Column): boolean =>
  chunks.some(({ values, isPresent }) => isPresent || !ArrayBuffer.isView(values));

/** Of columns that share nothing with the caller's. */
export function buffersOf(columns: readonly Column[]): ArrayBufferLike[] {
  return columns.map(({ chunks }) => (chunks[0].values as NumberArray).buffer);
}
