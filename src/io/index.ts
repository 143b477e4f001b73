export { readBaskets } from "./baskets.js";
export type { CellKind } from "./cell-kind.js";
export { curveColumns, featureColumns, isRowId } from "./column-choice.js";
export { type Columns, readColumns } from "./columns.js";
export { readDecision } from "./decision.js";
export { NumericRows } from "./numeric-rows.js";
export type { BasketOptions, ReadOptions, TableOptions } from "./options.js";
export { type Cell, readTable, type Table } from "./table.js";
export { type FileContents, MAX_FILE_BYTES } from "./text.js";
