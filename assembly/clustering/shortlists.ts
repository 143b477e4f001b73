// For each cell of a lattice, the centres that may be nearest to a point in it. A list is made when a
// row first needs it, from that of a block of cells. Threads may both make one, which changes no label.
//
//   list:  | count i32 | centres i32[count], ascending |
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { DISTANCE_SLACK } from "./exact";
import { CELLS, findCells, LAST, ORIGIN, SIDE, STRIDES } from "./lattice";
import { batchRows, pointsAt, Source } from "./source";

/** It is followed by the lists, first that of all centres. A cell holds its list's distance from here. */
@unmanaged
class Shortlists {
  lattice: usize;
  centers: usize;
  columns: i32;
  /** i32 for each block, as for a cell */
  blocks: usize;
  capacity: i32;
  /** Whether a row has been found equally near to two centres. */
  anyTie: bool;
}

/** i32: the bytes that are taken. */
const USED: usize = 28;
const EVERYONE = 32;

/** A block is this many cells along each column. */
const BLOCK = 4;

/** Half a cell's side, and the rounding of `findCells`, which is relative to the place. */
const HALF_CELL: f64 = 0.5;
const PLACE_ROUNDING: f64 = 2e-7;

/** In: the lattice's cells, and blocks i32[cells], are zeros. `bytes` is over 36 + 4 · k. */
export function openShortlists(
  block: usize,
  bytes: i32,
  lattice: usize,
  blocks: usize,
  centers: usize,
  k: i32,
  columns: i32,
): void {
  const lists = changetype<Shortlists>(block);
  lists.lattice = lattice;
  lists.centers = centers;
  lists.columns = columns;
  lists.blocks = blocks;
  lists.capacity = bytes;
  lists.anyTie = false;
  store<i32>(block, EVERYONE + 4 * (k + 1), USED);
  store<i32>(block + EVERYONE, k);
  for (let c = 0; c < k; c++) setI32(block + EVERYONE, 1 + c, c);
}

export function anyListedTie(block: usize): i32 {
  return <i32>changetype<Shortlists>(block).anyTie;
}

/** The squared distance of a centre from a place f64[columns] that counts from the origin. */
function squaredFrom(lists: Shortlists, center: usize, place: usize): f64 {
  let sum: f64 = 0;
  for (let j = 0; j < lists.columns; j++) {
    const gap = f64At(center, j) - f64At(lists.lattice + ORIGIN, j) - f64At(place, j);
    sum += gap * gap;
  }
  return sum;
}

/** Keeps those of a list that the centre nearest to a cube's middle does not beat all over the cube. */
function shorten(lists: Shortlists, from: i32, middle: usize, reach: f64, kept: usize): i32 {
  const block = changetype<usize>(lists);
  const list = block + <usize>from;
  const columns = lists.columns;
  let least = Infinity;
  let best = lists.centers;
  for (let i = 1; i <= load<i32>(list); i++) {
    const center = rowOf(lists.centers, i32At(list, i), columns);
    const squared = inline.always(squaredFrom(lists, center, middle));
    best = select(center, best, squared < least);
    least = min(least, squared);
  }
  let count = 0;
  for (let i = 1; i <= load<i32>(list); i++) {
    const center = rowOf(lists.centers, i32At(list, i), columns);
    const squared = inline.always(squaredFrom(lists, center, middle));
    let apart: f64 = 0;
    for (let j = 0; j < columns; j++) apart += abs(f64At(center, j) - f64At(best, j));
    const isBeaten =
      squared - least - 2 * reach * apart > DISTANCE_SLACK * (squared + reach * reach);
    setI32(kept, count, i32At(list, i));
    count += <i32>!isBeaten;
  }
  const bytes = 4 * (count + 1);
  if (count === load<i32>(list) || atomic.load<i32>(block, USED) > lists.capacity) return from;
  const at = atomic.add<i32>(block, bytes, USED);
  if (at + bytes > lists.capacity) return from;
  store<i32>(block + <usize>at, count);
  for (let i = 0; i < count; i++) setI32(block + <usize>at, 1 + i, i32At(kept, i));
  return at;
}

/** Scratch: f64[6], and i32[k]. */
function listFor(lists: Shortlists, cell: i32, scratch: usize): i32 {
  const lattice = lists.lattice;
  const side = load<f64>(lattice, SIDE);
  let number = 0;
  let rounding: f64 = 0;
  for (let j = 0; j < lists.columns; j++) {
    const last = i32At(lattice + LAST, j);
    const place = (cell / i32At(lattice + STRIDES, j)) % (last + 1);
    if (place === 0 || place === last) return EVERYONE;
    number = number * (last / BLOCK + 1) + place / BLOCK;
    rounding = max(rounding, last * PLACE_ROUNDING);
    setF64(scratch, j, side * place);
    setF64(scratch, 3 + j, side * ((place & -BLOCK) + (BLOCK - 1) * HALF_CELL));
  }
  const block = offset(lists.blocks, number, 4);
  const kept = scratch + 48;
  if (!atomic.load<i32>(block))
    atomic.store<i32>(
      block,
      shorten(lists, EVERYONE, scratch + 24, side * (BLOCK * HALF_CELL + rounding), kept),
    );
  return shorten(lists, atomic.load<i32>(block), scratch, side * (HALF_CELL + rounding), kept);
}

/** Beyond latticeScratchBytes. */
export function listScratchBytes(k: i32): i32 {
  return 48 + 4 * k;
}

/** Out: labels i32[rows], as of a full search. Scratch: listScratchBytes, and latticeScratchBytes. */
export function labelByLists(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  block: usize,
  rows: usize,
  labels: usize,
): void {
  const lists = changetype<Shortlists>(block);
  const source = changetype<Source>(rows);
  const lattice = lists.lattice;
  const centers = lists.centers;
  const columns = lists.columns;
  const batch = batchRows(columns);
  const cells = scratch + <usize>listScratchBytes(load<i32>(block + EVERYONE));
  for (let start = from; start < to; start += batch) {
    const count = min(batch, to - start);
    let point = pointsAt(source, start, count, offset(cells, batch, 4));
    findCells(lattice, point, count, columns, cells);
    for (let i = 0; i < count; i++, point += 8 * columns) {
      const cell = offset(lattice + CELLS, i32At(cells, i), 4);
      if (!atomic.load<i32>(cell))
        atomic.store<i32>(cell, listFor(lists, i32At(cells, i), scratch));
      const list = block + <usize>atomic.load<i32>(cell);
      let label = i32At(list, 1);
      if (load<i32>(list) > 1) {
        // The bits of a distance are in its order, and integers are compared without a branch.
        let least = i64.MAX_VALUE;
        let second = least;
        for (let at = list + 4, end = offset(at, load<i32>(list), 4); at < end; at += 4) {
          const center = rowOf(centers, load<i32>(at), columns);
          const squared = reinterpret<i64>(inline.always(squaredDistance(point, center, columns)));
          label = select(load<i32>(at), label, squared < least);
          second = min(second, max(least, squared));
          least = min(least, squared);
        }
        if (second === least) lists.anyTie = true;
      }
      setI32(labels, start + i, label);
    }
  }
}
