// Baskets of `column=value` items, a row for each.

import { badInput, describe } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import { basketsOfAttributes, listBaskets } from "../../data/basket-table.js";
import { Columns } from "../columns.js";
import { REMARK } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { type Grid, mostCommon, range } from "../scan/grid.js";
import { type IdentifiedBaskets, identified } from "./identified.js";
import type { ItemNames } from "./items.js";
import { nearlyAll } from "./samples.js";
import { columnOf } from "./tables.js";

/** A value that no full row has belongs to its column if so many short rows have it there. */
const TELLING_ROWS = 10;

export function fromAttributes(
  grid: Grid,
  names: ItemNames,
  options: BasketOptions,
): IdentifiedBaskets {
  const table = new Columns(grid, options, true);
  if (grid.isDeclared || !options.exactItems) names.pad("?");
  const width = table.names.length;
  const { gap, unclear } = findGap(grid, width);
  if (unclear.length > 0 && !options.skipIncomplete) {
    throw badInput([
      say`${atLine(grid.line(unclear[0]))} has fewer than ${width} cells, and does not show which it `,
      say`lacks. Add them, or leave out such rows with ${theOption("skipIncomplete")}.`,
    ]);
  }
  grid.drop(unclear, "is incomplete");
  if (gap < width)
    grid.note(0, `The values of short rows show that they lack ${describe(table.names[gap])}.`);
  const cellAt = (row: number, column: number): string => {
    const own = column < gap ? column : column - Math.max(0, width - grid.width(row));
    return column >= gap && own < gap ? "" : names.of(grid.cell(row, own));
  };
  const rows = range(0, grid.rows);
  const columns = table.names.flatMap((name, column) => {
    // In German a "Note" is a grade.
    const holdsRemarks = REMARK.test(name) && !/^note$/i.test(name);
    if (!holdsRemarks || grid.isDeclared || options.exactItems)
      return [
        columnOf(
          rows.map((row) => cellAt(row, column)),
          name,
        ),
      ];
    grid.note(0, `Column ${describe(name)} holds remarks, and is left out.`);
    return [];
  });
  grid.note(0, "Each cell is an item of the form column=value.");
  if (columns.length === 0) throw badInput("The file holds nothing but remarks.");
  const coded = basketsOfAttributes(columns);
  const baskets = names.unify(listBaskets(coded), grid, coded.items as string[]);
  return identified(baskets, table, [], (row) => row);
}

/**
 * The one column from which most short rows lack cells, as that leaves the most of their values in columns
 * that have them too; and the short rows that do not show this.
 */
function findGap(grid: Grid, width: number): { gap: number; unclear: number[] } {
  const short = range(0, grid.rows).filter((row) => grid.width(row) < width);
  if (short.length === 0) return { gap: width, unclear: [] };
  const uses = range(0, width).map(() => new Map<string, number>());
  const learn = (row: number, gap: number, weight: number): void => {
    for (let i = 0; i < Math.min(width, grid.width(row)); i++) {
      const cell = grid.cell(row, i);
      const own = uses[i < gap ? i : i + width - grid.width(row)];
      own.set(cell, (own.get(cell) ?? 0) + weight);
    }
  };
  const score = (cell: string, column: number): number =>
    Number(cell === "" || (uses[column].get(cell) ?? 0) >= TELLING_ROWS);
  const bestGaps = (row: number): number[] => {
    const [lacking, fits] = [width - grid.width(row), [0]];
    for (let i = 0; i < grid.width(row); i++) {
      const cell = grid.cell(row, i);
      fits.push(fits[i] + score(cell, i) - score(cell, i + lacking));
    }
    const best = Math.max(...fits);
    return [...fits.keys()].filter((gap) => fits[gap] === best);
  };
  for (let row = 0; row < grid.rows; row++)
    if (grid.width(row) >= width) learn(row, width, TELLING_ROWS);
  const gaps = short.map(bestGaps);
  const gap = mostCommon(gaps.filter((own) => own.length === 1).flat());
  if (!nearlyAll(gaps, (own) => own.includes(gap)) || !gaps.some((own) => own.length === 1))
    return { gap: width, unclear: short };
  const misfits = short.filter((_, i) => !gaps[i].includes(gap));
  for (const row of misfits) learn(row, gap, 1);
  return { gap, unclear: misfits.filter((row) => !bestGaps(row).includes(gap)) };
}
