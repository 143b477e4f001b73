import {
  type Body,
  MAY_BE_EITHER,
  NO_SUM,
  openLabel,
  settle,
  TELLING_DIGITS,
  totalCell,
} from "./summary-doubt.js";
import {
  agreeingDigits,
  HAS_SUM,
  HAS_TOTAL,
  hasSum,
  outweighs,
  PLAIN_SUBTOTAL,
  PLAIN_TOTAL,
  readsAsSummary,
  sum,
} from "./summary-labels.js";

/** Below these rows subtotals are looked for only once there is one, or if a total ends the table. */
const SUBTOTAL_ROWS = 1000;

/** The rows that hold the sum of those since the last such row. */
export function subtotalsOf(body: Body, closing: number[]): Set<number> {
  const { grid, first } = body;
  const endsInTotal = closing.some((row) => HAS_TOTAL.test(openLabel(body, row)));
  const reach = endsInTotal || totalCell(body, grid.rows - 1) ? grid.rows : first + SUBTOTAL_ROWS;
  const end = grid.rows - closing.length;
  const [found, likely] = [new Set<number>(), new Set<number>()];
  const missed = new Set<string | undefined>();
  const nameOf = (row: number) => grid.cells(row).find((cell) => HAS_SUM.test(cell));
  const doubtful = new Set<number>();
  // Amid values, as in "2024,Total,110", the word marks sums only if it always does, and once of
  // several rows.
  const amid = new Set<number>();
  let addsRows = false;
  let isCategory = false;
  let labelled = 0;
  let [from, outer] = [first, first];
  for (let row = first; row < grid.rows && (row < reach || found.size > 0); row++) {
    const isLabelled = HAS_SUM.test(`${grid.cell(row, 0)} ${grid.cell(row, 1)}`);
    const leading = isLabelled ? openLabel(body, row) : "";
    const label = leading || (!isCategory && totalCell(body, row));
    if (!label) continue;
    // A total just below a subtotal sums up several blocks.
    const isOuter = found.has(row - 1);
    const span = { from: isOuter ? outer : from, to: row, less: found };
    const isBlock = row > span.from + 1;
    const isPlain = isBlock && PLAIN_SUBTOTAL.test(leading);
    const digits =
      agreeingDigits(grid, row, span, sum) || Number(isPlain && hasSum(grid, row, span));
    if (!leading && digits === 0) {
      isCategory = true;
      continue;
    }
    if (!leading) amid.add(row);
    addsRows ||= !leading && isBlock;
    const weight = isBlock && digits > 0 ? digits + Number(readsAsSummary(label)) : 0;
    if (digits > 0 && (isBlock || HAS_TOTAL.test(label))) {
      found.add(row);
      const isWeak = weight < TELLING_DIGITS || (!leading && row < end - 1); // ids add up by chance
      if (isWeak && !PLAIN_TOTAL.test(leading)) likely.add(row);
    } else missed.add(nameOf(row));
    const isAlone = !leading || (row < end && label === grid.cell(row, 0));
    if (isAlone && weight > 1) doubtful.add(row);
    const isExpected = endsInTotal || 2 * found.size > labelled;
    const isOff =
      row < end && isPlain && digits === 0 && (isExpected || outweighs(grid, row, span));
    if (isOff && settle(body, row, NO_SUM)) found.add(row);
    labelled++;
    from = row + 1;
    if (isOuter) outer = from;
  }
  if (isCategory || !addsRows) for (const row of amid) found.delete(row);
  // Subtotals come in a series, where "Total Recall" matches the row above it once in a while.
  if (found.size > 1 && 2 * found.size > labelled) return found;
  // A name that other rows have too, with other numbers, matches by chance.
  const isName = (row: number): boolean => missed.has(nameOf(row)) && !totalCell(body, row);
  const isSettled = (row: number): boolean =>
    !likely.has(row) || (doubtful.has(row) && settle(body, row, MAY_BE_EITHER));
  return new Set([...found].filter((row) => !isName(row) && isSettled(row)));
}
