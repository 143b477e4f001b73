import { binary } from "../generated/decision.js";
import { readComparison } from "../input/comparison.js";
import { QuernError } from "../input/error.js";
import { MAX_ITEMS } from "../input/names.js";
import { type NumberArray, readNumbers } from "../input/numbers.js";
import { readOptions } from "../input/options.js";
import { MAX_RATIO } from "../input/ratios.js";
import { countOf, refusal } from "../input/refusal.js";
import { isList } from "../input/shapes.js";
import { isWhole, wholeRange } from "../input/whole-numbers.js";
import { withWorkspace } from "../runtime/workspace.js";
import { consistencyRatio, type MatrixOptions, matrixChecks } from "./settings.js";
import { matricesIn, weigh } from "./weighing.js";

/** The result of `prioritiesBatch`. */
export class PrioritiesBatch {
  /** n for each matrix, one matrix after another. */
  readonly weights: Float64Array;
  readonly lambdaMax: Float64Array;
  readonly cr: Float64Array;

  /** @internal */
  constructor(weights: Float64Array, lambdaMax: Float64Array, cr: Float64Array) {
    this.weights = weights;
    this.lambdaMax = lambdaMax;
    this.cr = cr;
  }

  toJSON(): Record<"weights" | "lambdaMax" | "cr", number[]> {
    return { weights: [...this.weights], lambdaMax: [...this.lambdaMax], cr: [...this.cr] };
  }
}

interface BatchJob extends Required<MatrixOptions> {
  readonly values: NumberArray;
  readonly n: number;
}

/** Matrices pass through a window that fits the second cache. */
const WINDOW_ENTRIES = 32_768;

/**
 * Weighs many complete n × n matrices, each row by row and one after another in `data`.
 *
 * @example
 * prioritiesBatch(Float64Array.of(1, 3, 1 / 3, 1, 1, 1, 1, 1), 2).weights;
 * // Float64Array [0.75, 0.25, 0.5, 0.5]
 */
export function prioritiesBatch(
  data: ArrayLike<number>,
  n: number,
  options?: MatrixOptions,
): PrioritiesBatch {
  const job = prepareBatch(data, n, options);
  const { weights, lambdas } = runBatch(job);
  const cr = new Float64Array(lambdas.length);
  for (let m = 0; m < cr.length; m++) cr[m] = consistencyRatio(lambdas[m], n, job.randomIndex);
  return new PrioritiesBatch(weights, lambdas, cr);
}

function prepareBatch(data: unknown, n: number, options: unknown): BatchJob {
  const settings = readOptions("prioritiesBatch", options, matrixChecks());
  if (!isList(data)) throw refusal("data", data, "a Float64Array of matrices");
  if (!isWhole(n, 1, MAX_ITEMS)) throw refusal("n", n, wholeRange(1, MAX_ITEMS));
  if (data.length % (n * n) !== 0) {
    throw new QuernError(
      "INVALID_INPUT",
      `data has ${countOf(data.length, "value")}; expected a multiple of ${n * n}, as n is ${n}.`,
    );
  }
  return { ...settings, n, values: readNumbers("data", data) };
}

/** A kernel checks the entries, as JavaScript would take a quarter of the call to do so. */
function runBatch(job: BatchJob): { weights: Float64Array; lambdas: Float64Array } {
  const { values, n, method } = job;
  const size = n * n;
  const total = values.length / size;
  const windowCount = Math.min(total, matricesIn(WINDOW_ENTRIES, n));
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const [weights, lambdas] = [new Float64Array(total * n), new Float64Array(total)];
    const matrices = arena.allocate(8 * windowCount * size);
    const irregular = arena.allocate(4 * (windowCount + 1));
    for (let first = 0; first < total; first += windowCount) {
      const count = Math.min(windowCount, total - first);
      const window = arena.f64(matrices, count * size);
      window.set(values.subarray(first * size, (first + count) * size));
      for (const m of arena.i32(
        irregular,
        kernels.findIrregular(matrices, count, n, MAX_RATIO, irregular),
      )) {
        window.set(readMatrix(job, first + m), m * size);
      }
      arena.scoped(() => {
        const weighed = weigh(workspace, { matrices, count, n }, method);
        weights.set(arena.f64(weighed.weights, count * n), first * n);
        lambdas.set(arena.f64(weighed.lambdas, count), first);
      });
    }
    return { weights, lambdas };
  });
}

/** Makes rounded pairs exact, or throws what `priorities` would. */
function readMatrix({ values, n, asTyped }: BatchJob, index: number): number[] {
  const start = index * n * n;
  const matrix = Array.from({ length: n }, (_, i) =>
    values.subarray(start + i * n, start + (i + 1) * n),
  );
  return readComparison(`data, matrix ${index}`, { matrix }, undefined, asTyped).matrix as number[];
}
