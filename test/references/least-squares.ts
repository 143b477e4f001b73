// Least squares with no rounding: doubles are whole numbers times a power of two.

/** Values as whole numbers, and the power of two that they were multiplied by. */
function toWhole(values: number[]): { whole: bigint[]; shift: bigint } {
  const parts = values.map((value) => {
    let shift = 0;
    for (; !Number.isInteger(value); shift++) value *= 2;
    return { digits: BigInt(value), shift };
  });
  const shift = parts.reduce((most, part) => Math.max(most, part.shift), 0);
  return {
    whole: parts.map((part) => part.digits << BigInt(shift - part.shift)),
    shift: BigInt(shift),
  };
}

function quotient(top: bigint, bottom: bigint): number {
  const bits = (value: bigint) => 4 * value.toString(16).length;
  const shift = 80 - bits(top) + bits(bottom);
  const digits = shift >= 0 ? (top << BigInt(shift)) / bottom : top / (bottom << BigInt(-shift));
  return Number(digits) * 2 ** -Math.trunc(shift / 2) * 2 ** -(shift - Math.trunc(shift / 2));
}

/** Bareiss's elimination. Each unknown is a numerator over the determinant. */
function solve(rows: bigint[][]): { numerators: bigint[]; determinant: bigint } {
  const n = rows.length;
  let pivot = 1n;
  for (let k = 0; k < n; k++) {
    for (let i = k + 1; i < n; i++) {
      for (let j = k + 1; j <= n; j++)
        rows[i][j] = (rows[i][j] * rows[k][k] - rows[i][k] * rows[k][j]) / pivot;
    }
    pivot = rows[k][k];
  }
  const numerators: bigint[] = [];
  for (let i = n - 1; i >= 0; i--) {
    let rest = pivot * rows[i][n];
    for (let j = i + 1; j < n; j++) rest -= rows[i][j] * numerators[j];
    numerators[i] = rest / rows[i][i];
  }
  return { numerators, determinant: pivot };
}

export function exactFit(
  x: number[],
  y: number[],
  degree: number,
  weights = x.map(() => 1),
  intercept = true,
) {
  const [xs, ys, ws] = [toWhole(x), toWhole(y), toWhole(weights)];
  const moments = new Array<bigint>(2 * degree + 1).fill(0n);
  const targets = new Array<bigint>(degree + 1).fill(0n);
  xs.whole.forEach((value, i) => {
    for (let k = 0, term = ws.whole[i]; k <= 2 * degree; k++, term *= value) {
      moments[k] += term;
      if (k <= degree) targets[k] += term * ys.whole[i];
    }
  });
  const powers = [...targets.keys()].slice(intercept ? 0 : 1);
  const solved = solve(powers.map((i) => [...powers.map((j) => moments[i + j]), targets[i]]));
  const numerators = intercept ? solved.numerators : [0n, ...solved.numerators];
  const bottom = solved.determinant << ys.shift;
  const squares = ys.whole.reduce((sum, value, i) => sum + ws.whole[i] * value * value, 0n);
  const explained = numerators.reduce((sum, value, k) => sum + value * targets[k], 0n);
  return {
    coefficients: numerators.map((value, k) => quotient(value << (BigInt(k) * xs.shift), bottom)),
    rss: quotient(squares * solved.determinant - explained, bottom << (ys.shift + ws.shift)),
    fittedAt: (i: number) =>
      quotient(
        numerators.reduceRight((sum, value) => sum * xs.whole[i] + value),
        bottom,
      ),
  };
}
