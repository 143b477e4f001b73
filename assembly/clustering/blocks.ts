// The points sorted by cluster, each less its cluster's mean, in blocks with one in each lane:
//
//   block:  | column 0 of points 0..7 | column 1 of points 0..7 | … | squared lengths | weights |
//
// In many columns |v|² + |w|² - 2 v · w takes half the time of |v - w|². About the cluster's mean it
// is as accurate, except for points that nearly coincide, and those are measured again directly.
import { f64At, i32At, offset, setF64 } from "../common/memory";
import { addProduct, addSquaredGap } from "../common/vectors";
import { arcsOf } from "./arcs";
import { rowOf } from "./distance";
import { weightOf } from "./lloyd-state";
import { fromMean } from "./profile";

export const BLOCK = 8;

// The forms of a distance. As type arguments they give each form a loop of its own: products are
// the one float, and squares and arcs the unsigned types.
type Products = f64;
type Squares = u32;
type Arcs = u64;
type Absolutes = i32;

const LEAST_COLUMNS_FOR_PRODUCTS = 5;

/** A squared distance below this share of |v|² has lost too many digits as a product. */
const COINCIDING: f64 = 1.0 / 256;

export function blockBytes(columns: i32): i32 {
  return 8 * BLOCK * (columns + 2);
}

/** Out: blocks, enough for `to` rows. `from` is a multiple of 8. Scratch: f64[columns + 1]. */
export function fillBlocks(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  points: usize,
  weights: usize,
  columns: i32,
  labels: usize,
  order: usize,
  profiles: usize,
  blocks: usize,
): void {
  for (let i = from; i < to || i % BLOCK !== 0; i++) {
    const row = i32At(order, min(i, to - 1));
    const profile = <usize>i32At(profiles, i32At(labels, row));
    setF64(scratch, columns, fromMean(profile, rowOf(points, row, columns), columns, scratch));
    const lane = offset(offset(blocks, i / BLOCK, blockBytes(columns)), i % BLOCK, 8);
    for (let j = 0; j <= columns; j++) setF64(lane, j * BLOCK, f64At(scratch, j));
    setF64(lane, (columns + 1) * BLOCK, weightOf(weights, row));
  }
}

/**
 * Adds to totals f64[2] the weighted distances from two points to the sorted rows `from` to `to`,
 * which are of one cluster. With a mirror f64[rows], each of those rows also gets its distances to
 * the two points added, times its own weight and theirs.
 * In: pair f64[2 · (columns + 2)]: each point less that cluster's mean, its squared length and,
 *     for a mirror, its weight. With a radius above 0, distances are arcs of that sphere.
 * Scratch: f64[8].
 */
export function addDistances(
  pair: usize,
  columns: i32,
  blocks: usize,
  from: i32,
  to: i32,
  manhattan: bool,
  radius: f64,
  totals: usize,
  mirror: usize,
  edge: usize,
): void {
  if (manhattan)
    addBlocks<Absolutes>(pair, columns, blocks, from, to, radius, totals, mirror, edge);
  else if (radius > 0)
    addBlocks<Arcs>(pair, columns, blocks, from, to, radius, totals, mirror, edge);
  else if (columns < LEAST_COLUMNS_FOR_PRODUCTS)
    addBlocks<Squares>(pair, columns, blocks, from, to, radius, totals, mirror, edge);
  else addBlocks<Products>(pair, columns, blocks, from, to, radius, totals, mirror, edge);
}

function addTerm<Form>(sum: v128, ours: v128, theirs: v128): v128 {
  if (isFloat<Form>()) return addProduct(sum, ours, theirs);
  if (!isSigned<Form>()) return addSquaredGap(sum, ours, theirs);
  return f64x2.add(sum, f64x2.abs(f64x2.sub(ours, theirs)));
}

function expanded(product: v128, ours: v128, theirs: v128): v128 {
  return f64x2.sub(f64x2.add(ours, theirs), f64x2.add(product, product));
}

function coincides(a: v128, b: v128, c: v128, d: v128, ours: v128): v128 {
  return f64x2.lt(
    f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)),
    f64x2.mul(ours, f64x2.splat(COINCIDING)),
  );
}

function weighed<Form>(sum: v128, weights: v128, radius: f64): v128 {
  if (isInteger<Form>() && sizeof<Form>() === 8)
    return f64x2.mul(arcsOf(f64x2.sqrt(sum), radius), weights);
  return f64x2.mul(isInteger<Form>() && isSigned<Form>() ? sum : f64x2.sqrt(sum), weights);
}

function reflect(mirror: usize, a: v128, weightA: v128, b: v128, weightB: v128): void {
  v128.store(mirror, addProduct(addProduct(v128.load(mirror), a, weightA), b, weightB));
}

function addBlocks<Form>(
  pair: usize,
  columns: i32,
  blocks: usize,
  from: i32,
  to: i32,
  radius: f64,
  totals: usize,
  mirror: usize,
  edge: usize,
): void {
  const end = offset(pair, columns, 8);
  const second = (<usize>(columns + 2)) << 3;
  let at = offset(blocks, from / BLOCK, blockBytes(columns));
  for (let first = from & -BLOCK; first < to; first += BLOCK, at += 16 * BLOCK) {
    let a0 = f64x2.splat(0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let b0 = a0;
    let b1 = a0;
    let b2 = a0;
    let b3 = a0;
    let value = pair;
    do {
      const a = v128.load64_splat(value);
      const b = v128.load64_splat(value + second);
      let theirs = v128.load(at);
      a0 = inline.always(addTerm<Form>(a0, a, theirs));
      b0 = inline.always(addTerm<Form>(b0, b, theirs));
      theirs = v128.load(at, 16);
      a1 = inline.always(addTerm<Form>(a1, a, theirs));
      b1 = inline.always(addTerm<Form>(b1, b, theirs));
      theirs = v128.load(at, 32);
      a2 = inline.always(addTerm<Form>(a2, a, theirs));
      b2 = inline.always(addTerm<Form>(b2, b, theirs));
      theirs = v128.load(at, 48);
      a3 = inline.always(addTerm<Form>(a3, a, theirs));
      b3 = inline.always(addTerm<Form>(b3, b, theirs));
      at += 8 * BLOCK;
      value += 8;
    } while (value < end);

    if (isFloat<Form>()) {
      const a = v128.load64_splat(end);
      const b = v128.load64_splat(end + second);
      let theirs = v128.load(at);
      a0 = expanded(a0, a, theirs);
      b0 = expanded(b0, b, theirs);
      theirs = v128.load(at, 16);
      a1 = expanded(a1, a, theirs);
      b1 = expanded(b1, b, theirs);
      theirs = v128.load(at, 32);
      a2 = expanded(a2, a, theirs);
      b2 = expanded(b2, b, theirs);
      theirs = v128.load(at, 48);
      a3 = expanded(a3, a, theirs);
      b3 = expanded(b3, b, theirs);
      if (
        v128.any_true(
          v128.or(
            inline.always(coincides(a0, a1, a2, a3, a)),
            inline.always(coincides(b0, b1, b2, b3, b)),
          ),
        )
      ) {
        addBlocks<Squares>(
          pair,
          columns,
          blocks,
          max(from, first),
          min(to, first + BLOCK),
          radius,
          totals,
          mirror,
          edge,
        );
        continue;
      }
    }
    let weights = at + 8 * BLOCK;
    if (first < from || first + BLOCK > to) {
      // Lanes of other clusters weigh nothing.
      for (let lane = 0; lane < BLOCK; lane++)
        setF64(edge, lane, first + lane >= from && first + lane < to ? f64At(weights, lane) : 0);
      weights = edge;
    }
    a0 = weighed<Form>(a0, v128.load(weights), radius);
    b0 = weighed<Form>(b0, v128.load(weights), radius);
    a1 = weighed<Form>(a1, v128.load(weights, 16), radius);
    b1 = weighed<Form>(b1, v128.load(weights, 16), radius);
    a2 = weighed<Form>(a2, v128.load(weights, 32), radius);
    b2 = weighed<Form>(b2, v128.load(weights, 32), radius);
    a3 = weighed<Form>(a3, v128.load(weights, 48), radius);
    b3 = weighed<Form>(b3, v128.load(weights, 48), radius);
    if (mirror) {
      const a = v128.load64_splat(end, 8);
      const b = v128.load64_splat(end + second, 8);
      reflect(offset(mirror, first, 8), a0, a, b0, b);
      reflect(offset(mirror, first + 2, 8), a1, a, b1, b);
      reflect(offset(mirror, first + 4, 8), a2, a, b2, b);
      reflect(offset(mirror, first + 6, 8), a3, a, b3, b);
    }
    const sumsA = f64x2.add(f64x2.add(a0, a1), f64x2.add(a2, a3));
    const sumsB = f64x2.add(f64x2.add(b0, b1), f64x2.add(b2, b3));
    const sums = f64x2.add(
      v128.shuffle<f64>(sumsA, sumsB, 0, 2),
      v128.shuffle<f64>(sumsA, sumsB, 1, 3),
    );
    v128.store(totals, f64x2.add(v128.load(totals), sums));
  }
}
