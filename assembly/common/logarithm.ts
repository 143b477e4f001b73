import { exponentOf } from "./exponent";
import { f64At } from "./memory";

/** JavaScript's own differs between engines in its last bit. */
export function logarithm(value: f64): f64 {
  return Math.log(value);
}

/** Σ ln value, with one logarithm for many values. */
export function sumLogs(values: usize, from: i32, to: i32): f64 {
  let sum: f64 = 0;
  let product: f64 = 1;
  for (let i = from; i < to; i++) {
    const value = f64At(values, i);
    if (abs(exponentOf(product)) + abs(exponentOf(value)) > 1000) {
      sum += Math.log(product);
      product = 1;
    }
    product *= value;
  }
  return sum + Math.log(product);
}
