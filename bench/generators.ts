// Seeded inputs that no kernel was tuned on. They are made in Node and in a page alike.

export function generators() {
  let state = 7;
  const uniform = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const below = (bound: number) => Math.floor(uniform() * bound);
  const normal = () => uniform() + uniform() + uniform() + uniform() - 2;
  const times = <Value>(length: number, make: (index: number) => Value) =>
    Array.from({ length: Math.ceil(length) }, (_, index) => make(index));
  /** Groups of very different sizes. */
  const cloud = (rows: number, columns: number, groups: number) => {
    const centers = times(groups, () => times(columns, () => 3 * normal()));
    return times(rows, () => centers[below(1 + below(groups))].map((value) => value + normal()));
  };
  const flat = (rows: number[][]) => ({
    data: Float64Array.from(rows.flat()),
    columns: rows[0].length,
  });
  const wave = (n: number) => {
    const x = new Float64Array(n).map(() => 1000 * uniform() * uniform());
    return [x, x.map((v) => v * (v - 500) + 1e4 * normal())];
  };
  const survey = (n: number) =>
    times(n, () => times(26, (q) => 3 * q + (uniform() < 0.6 + q / 90 ? 0 : 1 + below(2))));
  const shop = (n: number) =>
    times(n, () => times(1 + below(24), () => below(1 + below(1 + below(8000)))));
  const comparison = (n: number) => {
    const matrix = times(n, () => times(n, () => 1));
    for (let i = 0; i < matrix.length; i++) {
      for (let j = 0; j < i; j++) {
        matrix[i][j] = (1 + below(9)) / (1 + below(9));
        matrix[j][i] = 1 / matrix[i][j];
      }
    }
    return matrix;
  };
  /** A tree whose nodes have so many children at each level, over some alternatives. */
  const decision = (widths: number[], alternatives: number) => {
    const node = (name: string, [width, ...below]: number[]) => ({
      name,
      matrix: comparison(width ?? alternatives),
      ...(width && { children: times(width, (i) => node(`${name}.${i}`, below)) }),
    });
    return { ...node("goal", widths), alternatives: times(alternatives, String) };
  };
  /** A decision that grows in its leaves, 100 at scale 1, while its comparisons stay small. */
  const hierarchy = (scale: number) => decision([2 * scale, Math.min(10, 20 * scale), 5], 8);
  const named = (baskets: number[][]) => baskets.map((basket) => basket.map((id) => `sku ${id}`));
  const csv = (rows: unknown[][]) => `${rows.join("\n")}\n`;

  return {
    below,
    normal,
    times,
    cloud,
    flat,
    wave,
    survey,
    shop,
    named,
    comparison,
    decision,
    hierarchy,
    csv,
  };
}
