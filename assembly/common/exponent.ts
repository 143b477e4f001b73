/** The e with 2^e <= |value| < 2^(e + 1); -1023 for zero and subnormal numbers. */
export function exponentOf(value: f64): i32 {
  return <i32>((reinterpret<u64>(value) >> 52) & 0x7ff) - 1023;
}

/**
 * The power of two that brings `magnitude` to about 2^exponent. Scaling by it is exact, and keeps
 * squares clear of overflow and underflow. It and its inverse are both normal numbers.
 */
export function powerOfTwoScale(magnitude: f64, exponent: i32): f64 {
  return NativeMath.scalbn(1, max(-1022, min(exponent - exponentOf(magnitude), 1022)));
}

export function timesPowerOfTwo(value: f64, exponent: i32): f64 {
  return NativeMath.scalbn(value, exponent);
}
