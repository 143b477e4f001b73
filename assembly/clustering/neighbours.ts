// A centre that is more than twice as far from a point's own centre as the point is cannot be the
// nearest. So a tile of one cluster's points need only be screened against that centre's neighbours.
import { offset, roundUp } from "../common/memory";
import { sumIntegers } from "../common/vectors";
import { pairsOf } from "./grid";
import { Lloyd, packedBytes } from "./lloyd-state";
import { addDot, FLOORS, HALF_NORMS, POINTS, packedOf, spansOf } from "./screen";

/** The spans from one centre to all of them: f32[k], padded with infinity. */
export function spacingsOf(lloyd: Lloyd, center: i32): usize {
  return offset(lloyd.spacings, center, 4 * roundUp(lloyd.k, 4));
}

export function measureSpacings(lloyd: Lloyd): void {
  const bytes = <usize>packedBytes(lloyd.columns);
  const stride = 4 * roundUp(lloyd.k, 4);
  for (let a = 0; a < lloyd.k; a++) {
    const ours = packedOf(lloyd, a);
    const row = spacingsOf(lloyd, a);
    let mirror = offset(lloyd.spacings, a, 4);
    v128.store(row + stride - 16, f32x4.splat(Infinity));
    for (let b = 0, theirs = lloyd.packed; b <= a; b++, theirs += bytes, mirror += stride) {
      let dots = i32x4.splat(0);
      for (let at: usize = 16; at < bytes; at += 16)
        dots = addDot(dots, v128.load(ours + at), v128.load(theirs + at));
      const span = sqrt(<f32>max(0, load<i32>(ours) + load<i32>(theirs) - sumIntegers(dots)));
      store<f32>(offset(row, b, 4), span);
      store<f32>(mirror, span);
    }
  }
}

/**
 * Lists the packed centres that may be nearest to a point of the tile, judging from one of them,
 * and sets the tile's floors. Out: list, padded as `screenTile` takes it. Returns its length.
 */
export function listNeighbours(lloyd: Lloyd, tile: usize, center: i32, list: usize): i32 {
  const packed = packedOf(lloyd, center);
  let low = i32x4.splat(load<i32>(packed) + 1);
  let high = low;
  for (
    let at = tile, pair = packed, end = offset(tile, pairsOf(lloyd.columns), 32);
    at < end;
    at += 32, pair += 4
  ) {
    const coordinates = v128.load32_splat(pair, 16);
    low = addDot(low, v128.load(at, POINTS), coordinates);
    high = addDot(high, v128.load(at, POINTS + 16), coordinates);
  }
  low = spansOf(i32x4.add(low, v128.load(tile, HALF_NORMS)));
  high = spansOf(i32x4.add(high, v128.load(tile, HALF_NORMS + 16)));
  let widest = f32x4.pmax(low, high);
  widest = f32x4.pmax(widest, v128.shuffle<i32>(widest, widest, 2, 3, 0, 1));
  widest = f32x4.pmax(widest, v128.shuffle<i32>(widest, widest, 1, 0, 3, 2));
  // The slack lets a close call be settled among the listed centres alone.
  const slack = lloyd.spanError + sqrt(<f32>lloyd.indexBits + 1) + 1;
  const reach = f32x4.add(f32x4.add(widest, widest), f32x4.splat(slack));

  const spacings = spacingsOf(lloyd, center);
  const everyone = lloyd.everyone;
  const rowBytes = (<usize>roundUp(lloyd.k, 4)) << 2;
  // As unsigned integers, positive floats keep their order and a set mask is above them all.
  let beyond = f32x4.splat(Infinity);
  let out = list;
  for (let first: usize = 0; first < rowBytes; first += 256) {
    let within: u64 = 0;
    for (let at = first; at < min(first + 256, rowBytes); at += 16) {
      const spans = v128.load(spacings + at);
      const isNear = f32x4.le(spans, reach);
      beyond = i32x4.min_u(beyond, v128.or(spans, isNear));
      within |= (<u64>i32x4.bitmask(isNear)) << (<u64>((at - first) >> 2));
    }
    for (; within; within &= within - 1, out += 4) {
      store<usize>(out, load<usize>(everyone + first + ((<usize>ctz(within)) << 2)));
    }
  }
  v128.store(out, i32x4.splat(<i32>packedOf(lloyd, lloyd.k)));
  beyond = f32x4.pmin(beyond, v128.shuffle<i32>(beyond, beyond, 2, 3, 0, 1));
  beyond = f32x4.pmin(beyond, v128.shuffle<i32>(beyond, beyond, 1, 0, 3, 2));
  v128.store(tile, f32x4.sub(beyond, low), FLOORS);
  v128.store(tile, f32x4.sub(beyond, high), FLOORS + 16);
  return <i32>((out - list) >> 2);
}
