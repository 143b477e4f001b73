export function isWhole(
  value: unknown,
  least: number,
  most = Number.POSITIVE_INFINITY,
): value is number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

/** What `isWhole` accepts, as a message says it. A bound that nobody would reach is left out. */
export function wholeRange(least: number, most = Number.POSITIVE_INFINITY): string {
  return `a whole number from ${least} ${most >= Number.MAX_SAFE_INTEGER ? "up" : `to ${most}`}`;
}
