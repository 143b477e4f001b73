import { QuernError } from "../core/error.js";
import { readOptions } from "../core/options.js";
import { countOf, refusal } from "../core/refusal.js";
import { isWhole, wholeRange } from "../core/whole-numbers.js";
import { argument, say } from "../core/words.js";
import { badValue, type Column, copyColumn, numberIn, valueIn } from "../data/column.js";
import { columnOf } from "../data/source.js";
import type { List } from "../data/types.js";
import { binary } from "../generated/decision.js";
import { type Prepared, withWorkspace } from "../runtime/call.js";
import { Windows } from "../runtime/memory/windows.js";
import { advancePhase, enterPhase } from "../runtime/progress.js";
import { readComparison } from "./parsing/comparison.js";
import { MAX_ITEMS } from "./parsing/names.js";
import { MAX_RATIO } from "./parsing/ratios.js";
import type { DecisionWorkspace } from "./weighing/batch.js";
import { consistencyRatio, type MatrixOptions, matrixChecks } from "./weighing/settings.js";
import { matricesIn, weigh } from "./weighing/weighing.js";

/**
 * The result of `prioritiesBatch`.
 *
 * @example
 * prioritiesBatch([1, 3, 1 / 3, 1], 2).lambdaMax; // Float64Array [2]
 */
export class PrioritiesBatch {
  /** n for each matrix, one matrix after another. */
  readonly weights: Float64Array;
  /** The principal eigenvalue of each matrix. */
  readonly lambdaMax: Float64Array;
  /** The consistency ratio of each matrix. */
  readonly cr: Float64Array;

  /** @internal */
  constructor({ weights, lambdaMax, cr }: FlatBatch) {
    this.weights = weights;
    this.lambdaMax = lambdaMax;
    this.cr = cr;
  }

  toJSON(): Record<"weights" | "lambdaMax" | "cr", number[]> {
    return { weights: [...this.weights], lambdaMax: [...this.lambdaMax], cr: [...this.cr] };
  }
}

type FlatBatch = Omit<PrioritiesBatch, "toJSON">;

export interface BatchJob extends Required<MatrixOptions> {
  readonly values: Column;
  readonly n: number;
}

/** Matrices pass through a window that fits the second cache. */
const WINDOW_ENTRIES = 16_384;
const ENTRIES_PER_MS = 100_000;

/**
 * Weighs many complete n × n matrices, each row by row and one after another in `data`.
 *
 * @example
 * prioritiesBatch(Float64Array.of(1, 3, 1 / 3, 1, 1, 1, 1, 1), 2).weights;
 * // Float64Array [0.75, 0.25, 0.5, 0.5]
 */
export function prioritiesBatch(
  data: List<number>,
  n: number,
  options?: MatrixOptions,
): PrioritiesBatch {
  const { job, wrap } = prepareBatch(data, n, options);
  return wrap(runBatch(job));
}

export function prepareBatch(
  data: unknown,
  n: number,
  options: unknown,
): Prepared<BatchJob, FlatBatch, PrioritiesBatch> {
  const settings = readOptions("prioritiesBatch", options, matrixChecks());
  const values = columnOf("data", data);
  if (!isWhole(n, 1, MAX_ITEMS)) throw refusal("n", n, wholeRange(1, MAX_ITEMS));
  if (values.length % (n * n) !== 0) {
    throw new QuernError(
      "INVALID_INPUT",
      say`${argument("data")} has ${countOf(values.length, "value")}; expected a multiple of ${n * n}, as n is ${n}.`,
    );
  }
  return {
    job: { ...settings, n, values },
    wrap: (flat) => new PrioritiesBatch(flat),
  };
}

export function runBatch(job: BatchJob): FlatBatch {
  return withWorkspace(
    binary,
    (workspace) => weighAll(workspace, job),
    job.values.length / ENTRIES_PER_MS,
  );
}

function weighAll(workspace: DecisionWorkspace, job: BatchJob): FlatBatch {
  const { arena, kernels, threads } = workspace;
  const { values, n, method } = job;
  const size = n * n;
  const total = values.length / size;
  const entries = threads > 1 ? WINDOW_ENTRIES * 4 * threads : WINDOW_ENTRIES;
  const windowCount = Math.min(total, Math.max(2 * threads, matricesIn(entries, n)));
  const irregular = arena.allocate(4 * (windowCount + 1));
  const [weights, lambdaMax, cr] = [total * n, total, total].map(
    (length) => new Float64Array(length),
  );

  // A kernel checks the entries, as JavaScript would take a quarter of the call to do so.
  const fill = (matrices: number, first: number, count: number): void => {
    const window = arena.f64(matrices, count * size);
    if (!copyColumn(values, first * size, count * size, window, 0)) throw firstBadEntry(values);
    const found = kernels.findIrregular(matrices, count, n, MAX_RATIO, irregular);
    for (const m of arena.i32(irregular, found)) window.set(readMatrix(job, first + m), m * size);
  };
  const open = (): number => arena.allocate(8 * windowCount * size);
  enterPhase("weighing", 1);
  new Windows(total, windowCount, threads, { open, fill }).forEach(
    (matrices, first, count, meanwhile) => {
      arena.scoped(() => {
        const weighed = weigh(workspace, { matrices, count, n }, method, meanwhile);
        weights.set(arena.f64(weighed.weights, count * n), first * n);
        lambdaMax.set(arena.f64(weighed.lambdas, count), first);
      });
      advancePhase("weighing", (first + count) / total);
    },
  );
  for (let m = 0; m < total; m++) cr[m] = consistencyRatio(lambdaMax[m], n, job.randomIndex);
  return { weights, lambdaMax, cr };
}

/** Makes rounded pairs exact, or throws what `priorities` would. */
function readMatrix({ values, n, asTyped }: BatchJob, index: number): number[] {
  const entries = Array.from({ length: n * n }, (_, at) => valueIn(values, index * n * n + at));
  if (entries.some((entry) => entry === null || entry === undefined)) throw firstBadEntry(values);
  const matrix = Array.from({ length: n }, (_, i) => entries.slice(i * n, (i + 1) * n));
  return readComparison(`data, matrix ${index}`, { matrix }, undefined, asTyped).matrix as number[];
}

/** The error for the first entry that is no finite number, given that there is one. */
export function firstBadEntry(values: Column): QuernError {
  let at = 0;
  while (Number.isFinite(numberIn(values, at))) at++;
  return badValue(values, at);
}
