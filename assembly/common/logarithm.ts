/** JavaScript's own differs between engines in its last bit. */
export function logarithm(value: f64): f64 {
  return Math.log(value);
}
