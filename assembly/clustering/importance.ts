import { f64At, i32At, setF64, setI32 } from "../common/memory";
import { scale } from "../common/vectors";
import { Lloyd, weightOf } from "./lloyd-state";

/** The shares of a sample that go by the clusters, by the costs and by their excess over the usual. */
const BY_CLUSTER: f64 = 0.45;
const BY_GAP: f64 = 0.4;
const BY_EXCESS: f64 = 0.15;

/** In many columns every cost is mostly noise, and a group without a centre stands out only by this much. */
const USUAL_DEVIATIONS: f64 = 2;

/**
 * Draws about `size` rows of a finished run, whose costs sum to `total`. Each cluster is sampled
 * systematically, so that it gets its due share and not just about that.
 * In:  owed f64[k], fractions in [0, 1), which are used up.
 * Out: drawn i32[size + k], and as many weights f64, of at most 1. Returns their number.
 */
export function drawByImportance(
  state: usize,
  rows: i32,
  costs: usize,
  total: f64,
  size: i32,
  owed: usize,
  drawn: usize,
  weights: usize,
): i32 {
  const lloyd = changetype<Lloyd>(state);
  const given = lloyd.weights;
  let mass: f64 = 0;
  for (let c = 0; c < lloyd.k; c++) mass += f64At(lloyd.masses, c);
  // A row that is certain to be drawn counts for no more than that, or it would hide the next.
  let cap = Infinity;
  for (let before = Infinity; total < before / 2; ) {
    before = total;
    const lower = total / (BY_GAP * size);
    let below: f64 = 0;
    let above = 0;
    for (let row = 0; row < rows; row++) {
      const cost = f64At(costs, row);
      below += select(cost, 0, cost <= lower);
      above += <i32>(cost > lower);
    }
    if (below === 0) break;
    cap = lower;
    total = below + above * cap;
  }
  const perMean = total > 0 ? mass / total : 0;
  let squares: f64 = 0;
  for (let row = 0; row < rows; row++) {
    const cost = min(f64At(costs, row), cap) * perMean;
    squares += given ? (cost * cost) / f64At(given, row) : cost * cost;
  }
  const usual = 1 + USUAL_DEVIATIONS * sqrt(max(0, squares / mass - 1));
  let excess = f64.MIN_NORMAL_VALUE * size;
  for (let row = 0; row < rows; row++)
    excess += excessOf(min(f64At(costs, row), cap) * perMean, weightOf(given, row) * usual);

  const perCluster = (BY_CLUSTER * size) / lloyd.k;
  const perCost = (BY_GAP * size) / mass;
  const perExcess = (BY_EXCESS * size) / excess;
  let count = 0;
  let heaviest: f64 = 0;
  for (let row = 0; row < rows && count < size + lloyd.k; row++) {
    const label = i32At(lloyd.labels, row);
    const weight = weightOf(given, row);
    const cost = min(f64At(costs, row), cap) * perMean;
    const due =
      (weight * perCluster) / f64At(lloyd.masses, label) +
      cost * perCost +
      excessOf(cost, weight * usual) * perExcess;
    const chance = min(due, 1);
    const debt = f64At(owed, label) + chance;
    setF64(owed, label, debt < 1 ? debt : debt - 1);
    if (debt < 1) continue;
    setI32(drawn, count, row);
    setF64(weights, count++, weight / chance);
    heaviest = max(heaviest, weight / chance);
  }
  scale(weights, count, 1 / heaviest);
  return count;
}

/** The cost above the usual, or 0, without a branch. */
function excessOf(cost: f64, usual: f64): f64 {
  return (cost - usual + abs(cost - usual)) / 2;
}
