import { addRunArguments } from "../../generated/clustering-arguments.js";
import type { Lloyd } from "../kmeans/lloyd.js";
import type { ClusteringWorkspace } from "../space/rows.js";

/** Runs may start at this many places over k, and at least at this many for each cluster. */
const CUTS_TIMES_K = 200_000;
const CUTS_PER_CLUSTER = 64;

/** The table of starts grows with k². */
const MAX_K = 256;

/** An inertia below this share of the sum of squares is lost in the rounding of the gains. */
const LEAST_INERTIA = 1e-8;

const MIDDLE_SAMPLE = 15;

/**
 * The best centres for points of one column: exactly, or for many points among fine enough cuts.
 * They are not `certain` where rounding blurs the splits. Undefined where the method does not apply.
 * It sorts in the memory of the costs, labels and expiries, which it leaves meaningless.
 */
export function bestOnLine(
  { arena, kernels }: ClusteringWorkspace,
  { space, costs, labels }: Lloyd,
  k: number,
): { centers: Float64Array; certain: boolean } | undefined {
  const { points, weights, rows, columns, geometry } = space;
  if (columns > 1 || geometry !== "flat" || k > MAX_K) return undefined;
  const middle = Float64Array.from({ length: MIDDLE_SAMPLE }, (_, i) =>
    arena.f64At(points, Math.floor(((i + 0.5) * rows) / MIDDLE_SAMPLE)),
  ).sort()[MIDDLE_SAMPLE >> 1];
  const wanted = Math.min(rows, Math.max(Math.ceil(CUTS_TIMES_K / k), CUTS_PER_CLUSTER * k));
  return arena.scoped(() => {
    const [sums, squares] = [arena.allocate(16 * (wanted + 3)), arena.allocate(8)];
    const [values, masses] = [costs.values, labels];
    const counters = arena.allocate(kernels.sortScratchBytes());
    kernels.sortLine(points, weights, rows, middle, values, masses, counters);
    const cuts = kernels.placeCuts(values, masses, rows, wanted, sums, squares);

    let [before, gains] = [arena.zeros(8 * (cuts + 1)), arena.allocate(8 * (cuts + 1))];
    const starts = Array.from({ length: k }, (_, run) => {
      const table = arena.allocate(4 * (cuts + 1));
      const low = run === k - 1 ? cuts : run + 1;
      kernels.addRun(
        ...addRunArguments({
          low,
          high: cuts,
          first: run,
          last: run && cuts,
          sums,
          before,
          gains,
          starts: table,
        }),
      );
      [before, gains] = [gains, before];
      return table;
    });
    const certain = arena.f64At(before, cuts) < (1 - LEAST_INERTIA) * arena.f64At(squares);

    const centers = new Float64Array(k);
    for (let run = k - 1, end = cuts; run >= 0; run--) {
      const start = arena.i32At(starts[run], end);
      const within = (part: number): number =>
        arena.f64At(sums, 2 * end + part) - arena.f64At(sums, 2 * start + part);
      centers[run] = middle + within(1) / within(0);
      end = start;
    }
    return centers.every(Number.isFinite) ? { centers, certain } : undefined;
  });
}
