// The numbers that `fit` and `cluster` take from a table.

import { badInput, countOf } from "../../core/refusal.js";
import { type Columns, NumericRows, readColumns, type TableOptions } from "../../io/index.js";
import type { Invocation } from "./answer.js";
import type { CommonFlags } from "./flags.js";
import { pick } from "./flags.js";

export interface TableFlags extends CommonFlags, Pick<TableOptions, "dateOrder"> {
  weights?: string;
}

export function openTable({ contents, note }: Invocation, flags: TableFlags): Columns {
  const options = pick(flags, "encoding", "separator", "header", "totals", "decimal", "dateOrder");
  const table = readColumns(contents, {
    ...options,
    missingValues: flags.missingValues,
    onNote: note,
  });
  table.findsFirst = flags.model !== undefined;
  if (table.length === 0) throw badInput("The file has a header, but no rows below it.");
  return table;
}

export function readRows(
  table: Columns,
  chosen: number[],
  flags: TableFlags,
  job: Invocation,
): NumericRows {
  const { skipIncomplete } = flags;
  const weights = flags.weights === undefined ? undefined : table.find(flags.weights);
  const rows = new NumericRows(table, chosen, { weights, skipIncomplete });
  job.rows = rows;
  if (skipIncomplete) job.note(`Left out ${countOf(rows.dropped, "incomplete row")}.`);
  return rows;
}
