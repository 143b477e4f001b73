// Student's t distribution, through the incomplete beta function.

const MAX_STEPS = 10_000;

/** Γ(a + 1/2) / Γ(a), by Stirling's series from 20 up. */
function gammaRatio(a: f64): f64 {
  let ratio: f64 = 1;
  for (; a < 20; a++) ratio *= a / (a + 0.5);
  const r = 1 / (a * a);
  const series =
    (-1.0 / 8 + r * (1.0 / 192 - r * (1.0 / 640 - r * (17.0 / 14336 - (r * 31) / 18432)))) / a;
  return ratio * sqrt(a) * Math.exp(series);
}

/** The continued fraction of the incomplete beta function at x, by Lentz's method. */
function betaFraction(a: f64, b: f64, x: f64): f64 {
  let top: f64 = 1;
  let bottom = 1 / (1 - ((a + b) * x) / (a + 1));
  let value = bottom;
  for (let step = 2; step < MAX_STEPS; step++) {
    const m = <f64>(step >> 1);
    const numerator = step & 1 ? -(a + m) * (a + b + m) : m * (b - m);
    const term = (numerator * x) / ((a + step - 1) * (a + step));
    bottom = 1 / (1 + term * bottom);
    top = 1 + term / top;
    value *= top * bottom;
    if (step & 1 && abs(top * bottom - 1) <= f64.EPSILON) break;
  }
  return value / a;
}

/** The chance of a t this far from 0, on either side. */
export function twoTailed(t: f64, freedom: f64): f64 {
  const ratio = abs(t) / sqrt(freedom);
  if (ratio === Infinity) return 0;
  const a = freedom / 2;
  const root = Math.hypot(1, ratio);
  const logRoot = ratio < 1 ? Math.log1p(ratio * ratio) / 2 : Math.log(root);
  const front = (Math.exp(-freedom * logRoot) * (ratio / root) * gammaRatio(a)) / sqrt(Math.PI);
  const far = (ratio / root) * (ratio / root);
  return far * (a + 2.5) > 1.5
    ? front * betaFraction(a, 0.5, 1 / root / root)
    : 1 - front * betaFraction(0.5, a, far);
}

/** The t within which a share `level` of the distribution lies, by bisecting the bits of a double. */
export function criticalT(level: f64, freedom: f64): f64 {
  let low: u64 = 0;
  let high = reinterpret<u64>(1e20);
  while (low + 1 < high) {
    const middle = (low + high) >> 1;
    if (twoTailed(reinterpret<f64>(middle), freedom) > 1 - level) low = middle;
    else high = middle;
  }
  return reinterpret<f64>(high);
}
