import { priorities, prioritiesBatch } from "../../dist/index.js";
import { draws, reciprocal, times } from "../../test/support/random.js";
import { type Case, contender, defineCase, within } from "../case.js";

/** Judgments at random from the scale: the slowest to converge of any that people could give. */
function batch(count: number, n: number) {
  const { judgment } = draws(n);
  return {
    data: Float64Array.from(times(count, () => reciprocal(n, judgment)).flat(2) as number[]),
    n,
  };
}

const batchCase = (peer: string, native: number): Case =>
  defineCase({
    name: `AHP batch, 100k of 7 × 7, against ${peer}`,
    input: () => batch(1e5, 7),
    quern: ({ data, n }) =>
      contender(
        () => prioritiesBatch(data, n),
        ({ lambdaMax }) => [...lambdaMax],
      ),
    native: [`numeric.numpy_${peer}`],
    targets: { native },
    compare: within(1e-9),
  });

const lapackCase = (n: number): Case =>
  defineCase({
    name: `AHP eigenvalues, ${n} × ${n}, random and cyclic up to 1,000`,
    input() {
      const { uniform, pick } = draws(n);
      const cyclic = (i: number, j: number) =>
        j === i + 1 ? 1000 : j - i === n - 1 ? 0.001 : 1 + uniform();
      const kinds = [() => 1000 ** (2 * uniform() - 1), () => pick([1000, 0.001]), cyclic];
      return {
        data: Float64Array.from(times(12, (m) => reciprocal(n, kinds[m % 3])).flat(2) as number[]),
        n,
      };
    },
    quern: ({ data }) =>
      contender(
        () => prioritiesBatch(data, n),
        ({ lambdaMax }) => [...lambdaMax],
      ),
    native: ["numeric.numpy_eig"],
    targets: {},
    compare(ours, theirs) {
      const worst = Math.max(...ours.map((lambda, m) => Math.abs(lambda / theirs[m] - 1)));
      within(1e-9)([1], [1 + worst]);
      return `λ agrees to ${worst.toExponential(0)}`;
    },
  });

const rowsOf = (data: Float64Array, n: number, m: number): number[][] =>
  times(n, (i) => [...data.subarray((m * n + i) * n, (m * n + i + 1) * n)]);

/** npm's ahp has only the column means, so quern is asked for those, and finds λ besides. */
const npmCase = (name: string, count: number, n: number, npm: number): Case =>
  defineCase({
    name,
    input: () => batch(count, n),
    quern({ data }) {
      const [matrix, options] = [rowsOf(data, n, 0), { method: "columnMean" } as const];
      const call =
        count === 1 ? () => priorities(matrix, options) : () => prioritiesBatch(data, n, options);
      return contender<{ weights: ArrayLike<number> }>(call, ({ weights }) => Array.from(weights));
    },
    npm: {
      async ahp({ data }) {
        const { default: AHP } = await import("ahp");
        const matrices = times(count, (m) => rowsOf(data, n, m));
        const call = () => matrices.map((matrix) => AHP.calculateMatrixConsistency(matrix));
        return contender(call, (found) => found.flatMap(({ weightedVector }) => weightedVector));
      },
    },
    targets: { npm },
    compare: within(1e-9),
  });

export const decisionCases: Case[] = [
  batchCase("eig", 20),
  batchCase("power", 3),
  ...[10, 200].map(lapackCase),
  npmCase("AHP batch, 100k of 7 × 7", 1e5, 7, 50),
  npmCase("priorities, 5 × 5", 1, 5, 1),
];
