/**
 * A kernel in range form. It works on the units `from` to `to`, leaves its partial result at
 * `partial`, which belongs to the range, and may use `scratch`, which belongs to the thread.
 */
export type RangeKernel<Args extends number[] = number[]> = (
  from: number,
  to: number,
  partial: number,
  scratch: number,
  ...args: Args
) => void;

/** One kernel over all its ranges. It holds numbers only, so it can be posted in a queue. */
export type Round = readonly [
  total: number,
  rangeSize: number,
  partials: number,
  partialBytes: number,
  scratch: number,
  scratchBytes: number,
  threads: number,
  ...args: number[],
];

export function rangeCount(total: number, rangeSize: number): number {
  return Math.ceil(total / rangeSize);
}

/** Runs one range. The caller is thread 0. With threads to spare, each range has its own scratch. */
export function runRange(kernel: RangeKernel, round: Round, range: number, thread: number): void {
  const [total, rangeSize, partials, partialBytes, scratch, scratchBytes, threads, ...args] = round;
  const from = range * rangeSize;
  const to = Math.min(from + rangeSize, total);
  const slot = total <= threads * rangeSize ? range : thread;
  kernel(from, to, partials + range * partialBytes, scratch + slot * scratchBytes, ...args);
}
