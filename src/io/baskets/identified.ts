import type { Columns } from "../columns.js";

/** What `readBasketsWithIds` gives. */
export interface IdentifiedBaskets {
  readonly baskets: string[][];
  /** The names of the cells that tell the baskets apart; none if the file has no such cells. */
  readonly idNames: string[];
  /** Those cells for a basket, by its index. */
  readonly idsOf: (basket: number) => string[];
}

/** Baskets whose ids are some columns of a table. `rowOf` gives a row of each basket. */
export function identified(
  baskets: string[][],
  table: Columns,
  ids: number[],
  rowOf: (basket: number) => number,
): IdentifiedBaskets {
  return {
    baskets,
    idNames: ids.map((column) => table.names[column]),
    idsOf: (basket) => ids.map((column) => table.text(rowOf(basket), column)),
  };
}
