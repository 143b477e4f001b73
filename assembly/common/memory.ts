// Arrays are bare pointers. These name the element type, so that a kernel reads in indices.

export function f64At(array: usize, index: i32): f64 {
  return load<f64>(array + ((<usize>index) << 3));
}

export function setF64(array: usize, index: i32, value: f64): void {
  store<f64>(array + ((<usize>index) << 3), value);
}

export function accumulate(sums: usize, index: i32, value: f64): void {
  setF64(sums, index, f64At(sums, index) + value);
}

export function i32At(array: usize, index: i32): i32 {
  return load<i32>(array + ((<usize>index) << 2));
}

export function setI32(array: usize, index: i32, value: i32): void {
  store<i32>(array + ((<usize>index) << 2), value);
}

/** The address of element `index`, for elements of `bytes` bytes. */
export function offset(array: usize, index: i32, bytes: i32): usize {
  return array + <usize>index * <usize>bytes;
}

export function clear(array: usize, count: i32, bytes: i32): void {
  memory.fill(array, 0, <usize>count * <usize>bytes);
}

/** Rounds up to a multiple of `step`, which is a power of two. */
export function roundUp(value: i32, step: i32): i32 {
  return (value + step - 1) & -step;
}
