// To the space in which a form is a polynomial, and back. Both work in place on f64[count].
import { f64At, setF64 } from "../common/memory";

export function takeLogarithms(values: usize, count: i32): void {
  for (let i = 0; i < count; i++) setF64(values, i, Math.log(f64At(values, i)));
}

export function takeExponentials(values: usize, count: i32): void {
  for (let i = 0; i < count; i++) setF64(values, i, Math.exp(f64At(values, i)));
}
