import { i32At, offset, setF64 } from "../common/memory";

/** ln n!, by Stirling's series from 16 up. */
function logFactorial(n: f64): f64 {
  let product: f64 = 1;
  while (n < 16) product *= ++n;
  const r = 1 / (n * n);
  const series = (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r * (1.0 / 1680 - r / 1188)))) / n;
  return (n + 0.5) * Math.log(n) - n + 0.5 * Math.log(2 * Math.PI) + series - Math.log(product);
}

function logChoices(n: f64, k: f64): f64 {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** The chance that `left` and `right` random baskets share `both` or more, above the mean. */
function upperTail(both: f64, left: f64, right: f64, total: f64): f64 {
  if (both > min(left, right)) return 0;
  const logFirst =
    logChoices(left, both) + logChoices(total - left, right - both) - logChoices(total, right);
  let sum: f64 = 0;
  for (let term: f64 = 1, x = both; term > sum * f64.EPSILON; x++) {
    sum += term;
    term *= ((left - x) * (right - x)) / ((x + 1) * (total - left - right + x + 1));
  }
  return Math.exp(logFirst) * sum;
}

/**
 * Fisher's exact test, one-sided: the chance of so many shared baskets if the sides are independent.
 * In: rules i32[3 · to]; counts i32[records]. Out: pValues f64[to].
 */
export function fisherTests(
  from: i32,
  to: i32,
  _partial: usize,
  _scratch: usize,
  rules: usize,
  counts: usize,
  total: f64,
  pValues: usize,
): void {
  for (let i = from; i < to; i++) {
    const rule = offset(rules, i, 12);
    const left = <f64>i32At(counts, i32At(rule, 0));
    const right = <f64>i32At(counts, i32At(rule, 1));
    const both = <f64>i32At(rule, 2);
    const pValue =
      both * total > left * right
        ? upperTail(both, left, right, total)
        : 1 - upperTail(left - both + 1, left, total - right, total);
    setF64(pValues, i, pValue);
  }
}
