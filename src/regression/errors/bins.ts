// The residuals in the order of x, as the means of some bins. All that is judged of the errors is
// judged on these, so its cost does not grow with the points.
import { addToCellsArguments, gatherBinsArguments } from "../../generated/regression-arguments.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Window } from "../linear/stream.js";
import { type Curve, type FitWorkspace, inBasisUnits, xScaleOf } from "../polynomial/model.js";
import type { Survey } from "../polynomial/survey.js";

const MOST_BINS = 128;
const MOST_CELLS = 1024;

/** With this many cells for each point, few points that differ in x share one. */
const CELLS_PER_POINT = 16;

/** The mean u, the weight and the mean residual of each bin in turn. */
export type BinList = number[];

/** Sums of the points in equal cells of x; see assembly/regression/cells.ts. */
export class Cells {
  readonly #workspace: FitWorkspace;
  readonly #basis: Pointer;
  readonly #count: number;
  readonly #uMin: number;
  readonly #width: number;
  readonly #sums: Pointer;

  constructor(workspace: FitWorkspace, { n, xMin, xMax }: Survey, basis: Pointer) {
    const xScale = xScaleOf(workspace.arena.numbers(basis, 1));
    this.#workspace = workspace;
    this.#basis = basis;
    this.#count = Math.min(MOST_CELLS, CELLS_PER_POINT * n);
    this.#uMin = xMin * xScale;
    this.#width = (xMax * xScale - this.#uMin) / (this.#count - 1) || 1;
    this.#sums = workspace.arena.zeros(32 * (this.#count + 2));
  }

  add({ x, y, w, count }: Window): void {
    this.#workspace.kernels.addToCells(
      ...addToCellsArguments({
        cells: this.#sums,
        cellCount: this.#count,
        uMin: this.#uMin,
        width: this.#width,
        x,
        y,
        w,
        count,
        basis: this.#basis,
      }),
    );
  }

  /** The residuals from a curve, whose basis is also given as numbers. */
  binsAbout({ factors, terms }: Curve, basis: number[]): BinList {
    const { arena, kernels } = this.#workspace;
    const bins = arena.allocate(24 * MOST_BINS);
    const scratch = arena.allocate(kernels.gatherScratchBytes(this.#count, terms));
    const count = kernels.gatherBins(
      ...gatherBinsArguments({
        cells: this.#sums,
        cellCount: this.#count,
        uMin: this.#uMin,
        width: this.#width,
        basis: arena.copyInF64(inBasisUnits(basis)),
        terms,
        factors,
        most: MOST_BINS,
        bins,
        scratch,
      }),
    );
    return arena.numbers(bins, 3 * count);
  }
}

/** The terms that are orthonormal on the data. */
export interface Terms {
  /** In the units of `inBasisUnits`. */
  readonly basis: Pointer;
  readonly inverse: Pointer;
  readonly count: number;
}

/** Bins in the arena, with the terms at each; see assembly/regression/bins.ts. */
export interface Bins {
  readonly block: Pointer;
  readonly count: number;
  /** The u of the first and of the last. */
  readonly ends: [number, number];
  readonly weight: number;
  /** The part of the residual sum of squares that lies in their means. */
  readonly squares: number;
}

export function layOutBins({ arena, kernels }: FitWorkspace, list: BinList, terms: Terms): Bins {
  const count = list.length / 3;
  const block = arena.allocate(kernels.blockBytes(terms.count));
  const { basis, inverse } = terms;
  const bins = arena.copyInF64(list);
  const squares = kernels.layOutBins(bins, count, basis, terms.count, inverse, block);
  let weight = 0;
  for (let i = 0; i < count; i++) weight += list[3 * i + 1];
  return { block, count, ends: [list[0], list[3 * count - 3]], weight, squares };
}

/** Empty bins, for the terms at some values of u. */
export function layOutProbes(workspace: FitWorkspace, places: number[], terms: Terms): Bins {
  const list = new Array<number>(3 * places.length).fill(0);
  for (let i = 0; i < places.length; i++) list[3 * i] = places[i];
  return layOutBins(workspace, list, terms);
}
