export type Range = [number, number];

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The i-th of a sequence that covers 0 to 1 evenly and never falls in step with periodic data. */
export function scattered(i: number): number {
  return (0.5 + i * GOLDEN_RATIO) % 1;
}

/** The least and the greatest of the finite values; 0 to 1 if there are none. */
export function rangeOf(...lists: ArrayLike<number>[]): Range {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (value < least && Number.isFinite(value)) least = value;
      if (value > most && Number.isFinite(value)) most = value;
    }
  }
  return least <= most ? [least, most] : [0, 1];
}

/** The `count` heaviest items, in the order they had. */
export function heaviest<Item>(
  items: readonly Item[],
  count: number,
  weightOf: (item: Item, index: number) => number,
): Item[] {
  const weights = items.map(weightOf);
  return [...items.keys()]
    .sort((a, b) => weights[b] - weights[a])
    .slice(0, count)
    .sort((a, b) => a - b)
    .map((index) => items[index]);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function shortNumber(value: number, digits = 3): string {
  return String(Number(value.toPrecision(digits))).replace("-", "−");
}

export function percentLabel(share: number): string {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

/** One of an axis's ticks, with as many decimals as the most precise of them needs. */
export function tickLabel(value: number, _index: number, ticks: number[]): string {
  const size = Math.max(...ticks.map(Math.abs));
  const decimals = Math.max(
    ...ticks.map((tick) => {
      const [digits, exponent] = Number(tick.toPrecision(15)).toExponential().split("e");
      return tick === 0 ? -400 : (digits.split(".")[1]?.length ?? 0) - Number(exponent);
    }),
  );
  const scientific = value !== 0 && (size < 1e-4 || (size >= 1e9 && decimals < -4) || size >= 1e15);
  const label = scientific
    ? Number(value.toPrecision(15)).toExponential().replace("+", "")
    : (value + 0).toLocaleString("en-US", {
        minimumFractionDigits: size < 1e-4 ? 0 : Math.max(0, decimals),
        maximumFractionDigits: 20,
        // Years have no separator.
        useGrouping: size >= 10_000,
      });
  return label.replaceAll("-", "−");
}
