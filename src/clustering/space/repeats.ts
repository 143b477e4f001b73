// A large input of few columns often repeats its rows: a photograph has a colour for every 4 to 40 pixels.
import { mergeRepeatsArguments } from "../../generated/clustering-arguments.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { checkpoint } from "../../runtime/progress.js";
import type { ClusteringWorkspace, Rows } from "./rows.js";

export interface Merged {
  /** Each different row once, in the order of first sight. */
  readonly rows: Rows;
  /** f64[rows]: the total weight of each. */
  readonly masses: Pointer;
  /** i32 for each of the given rows: its place among those. */
  readonly places: Pointer;
}

const ROWS_AT_ONCE = 16_384;

/** Merging is given up once the different rows pass the first share of all, or the second of those seen. */
const MOST_SHARE = { ofAll: 0.4, ofSeen: 0.95 };
const MOST_ROWS = 1_600_000;

/** For rows of up to 3 columns that are not transformed yet. Undefined if too few of them repeat. */
export function mergeRepeats(
  { arena, kernels }: ClusteringWorkspace,
  given: Rows,
  valueBytes: number,
  weights: Pointer,
): Merged | undefined {
  const { columns } = given;
  const most = Math.min(MOST_ROWS, Math.floor(MOST_SHARE.ofAll * given.rows));
  const [room, rowBytes] = [most + ROWS_AT_ONCE, columns * valueBytes];
  const [source, points] = [
    arena.allocate(kernels.sourceBytes()),
    arena.allocate(room * rowBytes + 24),
  ];
  const [masses, places] = [arena.allocate(8 * room), arena.allocate(4 * given.rows)];
  kernels.openSource(source, points, valueBytes, columns, columns);
  return arena.scoped(() => {
    const slotBits = 32 - Math.clz32(1.25 * room);
    const slots = arena.zeros(4 << slotBits);
    let rows = 0;
    for (let from = 0; from < given.rows; from += ROWS_AT_ONCE) {
      checkpoint();
      const to = Math.min(from + ROWS_AT_ONCE, given.rows);
      rows = kernels.mergeRepeats(
        ...mergeRepeatsArguments({
          from,
          to,
          given: given.source,
          weights,
          slots,
          slotBits,
          merged: source,
          masses,
          places,
          used: rows,
        }),
      );
      if (rows > Math.min(most, MOST_SHARE.ofSeen * to)) return undefined;
    }
    return {
      rows: { source, points, encoded: valueBytes !== 8, rowBytes, rows, columns },
      masses,
      places,
    };
  });
}
