// Columns that lie one after another become rows.
import { offset } from "../common/memory";

/** Whole tiles of as many rows and columns as a vector has lanes. `across` and `down` are in bytes. */
function transposeTiles<T>(from: usize, across: usize, rows: i32, out: usize, down: usize): void {
  const lanes = <i32>(16 / sizeof<T>());
  for (let row = 0; row < rows; row += lanes, from += 16, out += down * lanes) {
    const a = v128.load(from);
    const b = v128.load(from + across);
    if (sizeof<T>() === 8) {
      v128.store(out, v128.shuffle<i64>(a, b, 0, 2));
      v128.store(out + down, v128.shuffle<i64>(a, b, 1, 3));
    } else {
      const c = v128.load(from + 2 * across);
      const d = v128.load(from + 3 * across);
      const lowAB = v128.shuffle<i32>(a, b, 0, 4, 1, 5);
      const lowCD = v128.shuffle<i32>(c, d, 0, 4, 1, 5);
      const highAB = v128.shuffle<i32>(a, b, 2, 6, 3, 7);
      const highCD = v128.shuffle<i32>(c, d, 2, 6, 3, 7);
      v128.store(out, v128.shuffle<i64>(lowAB, lowCD, 0, 2));
      v128.store(out + down, v128.shuffle<i64>(lowAB, lowCD, 1, 3));
      v128.store(out + 2 * down, v128.shuffle<i64>(highAB, highCD, 0, 2));
      v128.store(out + 3 * down, v128.shuffle<i64>(highAB, highCD, 1, 3));
    }
  }
}

function transposeAs<T>(lists: usize, across: usize, rows: i32, columns: i32, out: usize): void {
  const size = <i32>sizeof<T>();
  const lanes = 16 / size;
  const down = <usize>(size * columns);
  const tiledRows = size > 1 ? rows & -lanes : 0;
  const tiledColumns = size > 1 ? columns & -lanes : 0;
  // A few rows at a time, so that those being written stay in the first cache.
  for (let first = 0; first < rows; first += 32) {
    const end = min(first + 32, rows);
    const tiledEnd = max(first, min(end, tiledRows));
    for (let j = 0; j < tiledColumns; j += lanes) {
      const from = offset(lists + across * j, first, size);
      const to = offset(out + down * first, j, size);
      const count = tiledEnd - first;
      inline.always(transposeTiles<T>(from, across, count, to, down));
    }
    for (let j = tiledEnd < end ? 0 : tiledColumns; j < columns; j++) {
      for (let row = j < tiledColumns ? tiledEnd : first; row < end; row++)
        store<T>(offset(out + down * row, j, size), load<T>(offset(lists + across * j, row, size)));
    }
  }
}

/** In: lists, `columns` lists of `rows` values of 1, 4 or 8 bytes, `across` bytes apart. Out: them, row after row. */
export function transpose(
  lists: usize,
  across: i32,
  rows: i32,
  columns: i32,
  valueBytes: i32,
  out: usize,
): void {
  if (valueBytes === 8) transposeAs<u64>(lists, across, rows, columns, out);
  else if (valueBytes === 4) transposeAs<u32>(lists, across, rows, columns, out);
  else transposeAs<u8>(lists, across, rows, columns, out);
}
