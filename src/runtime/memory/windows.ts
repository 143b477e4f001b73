// Input passes through the arena a window at a time, so that memory does not grow with it.

/** What is done with a block of the arena that holds `count` rows, from the row `from` on. */
type Step<Block> = (block: Block, from: number, count: number) => void;

export interface WindowSteps<Block> {
  open(): Block;
  readonly fill: Step<Block>;
  /** Takes results out of a block that has been used, before it is filled again. */
  readonly drain?: Step<Block>;
}

interface Slot<Block> {
  readonly block: Block;
  from: number;
  count: number;
}

/** Only the caller can read the user's values. With helpers, it fills a second window while they work. */
export class Windows<Block> {
  readonly #rows: number;
  readonly #size: number;
  readonly #steps: WindowSteps<Block>;
  readonly #slots: Slot<Block>[];

  constructor(rows: number, size: number, threads: number, steps: WindowSteps<Block>) {
    this.#rows = rows;
    this.#size = size;
    this.#steps = steps;
    this.#slots = [{ block: steps.open(), from: 0, count: 0 }];
    if (threads > 1 && rows > size) this.#slots.push({ block: steps.open(), from: 0, count: 0 });
  }

  /**
   * Hands `use` each window in order. It gives `meanwhile` to a round, or leaves it if it works alone, and
   * then may ask for smaller windows. A window that is still there from the last pass is not filled again.
   */
  forEach(
    use: (block: Block, from: number, count: number, meanwhile: () => void) => void,
    size = this.#size,
  ): void {
    const slots = this.#slots;
    for (let from = 0; from < this.#rows; from += size) {
      if (slots[1]?.count && slots[1].from === from) slots.reverse();
      const [slot, spare] = slots;
      this.#fill(slot, from, size);
      use(slot.block, from, slot.count, () => {
        if (spare && from + size < this.#rows) this.#fill(spare, from + size, size);
      });
    }
    if (this.#steps.drain) for (const slot of slots) this.#empty(slot);
  }

  #fill(slot: Slot<Block>, from: number, size: number): void {
    const count = Math.min(size, this.#rows - from);
    if (slot.from === from && slot.count === count) return;
    this.#empty(slot);
    this.#steps.fill(slot.block, from, count);
    slot.from = from;
    slot.count = count;
  }

  #empty(slot: Slot<Block>): void {
    if (slot.count > 0) this.#steps.drain?.(slot.block, slot.from, slot.count);
    slot.count = 0;
  }
}
