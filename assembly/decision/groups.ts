import { f64At, offset, setF64 } from "../common/memory";

/** product[i] *= matrices[i] ^ share, over f64[count]: one judge's part of a geometric mean. */
export function addJudge(product: usize, matrices: usize, share: f64, count: i32): void {
  for (let i = 0; i < count; i++) {
    setF64(product, i, f64At(product, i) * Math.exp(share * Math.log(f64At(matrices, i))));
  }
}

function entropyTerm(weight: f64): f64 {
  return weight > 0 ? -weight * Math.log(weight) : 0;
}

/**
 * Goepel's consensus, from 0 to 1: how little of the group's diversity lies between its judges,
 * scaled by the most that the 1 to 9 scale allows.
 * In: weights f64[judges · n]; shares f64[judges], which sum to 1.
 */
export function consensusOf(weights: usize, shares: usize, judges: i32, n: i32): f64 {
  if (n === 1) return 1;
  let between: f64 = 0;
  for (let i = 0; i < n; i++) {
    let mean: f64 = 0;
    for (let judge = 0; judge < judges; judge++) {
      const weight = f64At(offset(weights, judge, 8 * n), i);
      mean += f64At(shares, judge) * weight;
      between -= f64At(shares, judge) * entropyTerm(weight);
    }
    between += entropyTerm(mean);
  }
  const extreme = <f64>(n + 8); // the weights (9, 1, …, 1), before they are normalised
  const floor = Math.exp(entropyTerm(9 / extreme) + (n - 1) * entropyTerm(1 / extreme)) / n;
  return max(0, min((Math.exp(-between) - floor) / (1 - floor), 1));
}
