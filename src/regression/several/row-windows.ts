import { type Column, copyColumn } from "../../data/column.js";
import { rowsInLists } from "../../data/point-table.js";
import { type Pointer, roundUp } from "../../runtime/memory/arena.js";
import { triangleLength } from "../linear/equations.js";
import { PointStream, type Window } from "../linear/stream.js";
import { type Design, recipesOf, type Term } from "./design.js";
import type { ModelWorkspace } from "./model.js";
import { firstFlaw, type Rows } from "./rows.js";

/** A range is whole blocks of the kernels, and has about as many values as fit the second cache. */
const BLOCK_ROWS = 256;
const RANGE_VALUES = 32_768;
const MOST_RANGE_ROWS = 4096;

/** A window to share among threads has this many ranges, or as many as have room for their Gram matrices. */
const SHARED_RANGES = 16;
const PARTIAL_VALUES = 2_100_000;

export function rangeRowsOf(columns: number): number {
  return Math.min(MOST_RANGE_ROWS, roundUp(RANGE_VALUES / (columns + 2), BLOCK_ROWS));
}

/** About how long the products of some rows' terms take. */
export const parallelMsOf = (rows: number, products: number): number => (rows * products) / 6e6;

/** How the first `length` rows lie in the arena, a window at a time. */
export class RowWindows {
  readonly length: number;
  readonly rangeRows: number;
  readonly windowRows: number;
  /** The layout of assembly/several/design.ts. */
  readonly design: Pointer;
  readonly terms: number;
  readonly #workspace: ModelWorkspace;
  readonly #rows: Rows;
  /** The doubles of each list in a window, which is padded as the kernels read it. */
  readonly #listValues: number;

  constructor(
    workspace: ModelWorkspace,
    rows: Rows,
    { design, terms }: { design: Design; terms: Term[] },
    length = rows.table.rows,
  ) {
    const { columns, lists } = rows.table;
    const { step } = rowsInLists(rows.table);
    // Dropping shifts the later rows of a window, so then its size follows from the input alone.
    const isLarge = workspace.threads > 1 || dropsRows(rows);
    const ranges = Math.min(
      SHARED_RANGES,
      Math.floor(PARTIAL_VALUES / triangleLength(terms.length)),
    );
    this.length = length;
    this.rangeRows = rangeRowsOf(columns);
    this.windowRows = Math.min(length, this.rangeRows * (isLarge ? ranges : 1));
    this.terms = terms.length;
    this.#workspace = workspace;
    this.#rows = rows;
    this.#listValues = roundUp(this.windowRows, 8) * step;
    const across = lists.length > 1 ? this.#listValues : 1;
    const layout = [columns, terms.length, 8 * across, 8 * step];
    this.design = workspace.arena.copyInI32(layout.concat(recipesOf(design, terms)));
  }

  /** A block with one double for each row of a window. */
  openList(): Pointer {
    return this.#workspace.arena.allocate(8 * roundUp(this.windowRows, 8));
  }

  openFeatures(): Pointer {
    return this.#workspace.arena.allocate(8 * this.#listValues * this.#rows.table.lists.length);
  }

  fillFeatures(x: Pointer, from: number, count: number): void {
    const { table } = this.#rows;
    const { width, step } = rowsInLists(table);
    table.lists.forEach((list, j) => {
      this.#copy(list, from * step, (count - 1) * step + width, x + 8 * j * this.#listValues);
    });
  }

  /** The rows that count, with y and the weights. */
  stream(): PointStream {
    const { kernels } = this.#workspace;
    const { y, weights, dropMissing } = this.#rows;
    const sizes = {
      points: this.length,
      rangePoints: this.rangeRows,
      windowPoints: this.windowRows,
      soloPoints: this.windowRows,
      scratchBytes: 2 * kernels.blockBytes(this.terms),
    };
    const open = (): Window => ({
      x: this.openFeatures(),
      y: this.openList(),
      w: weights ? this.openList() : 0,
      count: 0,
    });
    const scratch = dropsRows(this.#rows) ? this.openList() : 0;
    const fill = (window: Window, from: number, count: number): void => {
      this.fillFeatures(window.x, from, count);
      if (y) this.#copy(y, from, count, window.y);
      if (weights) this.#copy(weights, from, count, window.w);
      const { x, w } = window;
      window.count = scratch
        ? kernels.keepUsable(x, window.y, w, this.design, count, Number(dropMissing), scratch)
        : count;
    };
    return new PointStream(this.#workspace, sizes, { open, fill });
  }

  #copy(list: Column, from: number, count: number, to: Pointer): void {
    if (!copyColumn(list, from, count, this.#workspace.arena.doubles, to / 8))
      throw firstFlaw(this.#rows);
  }
}

const dropsRows = ({ weights, dropMissing }: Rows): boolean => weights !== undefined || dropMissing;
