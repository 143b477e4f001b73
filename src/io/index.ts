export { readBaskets } from "./baskets/baskets.js";
export { curveColumns, featureColumns, isRowId } from "./column-choice.js";
export { type Columns, readColumns } from "./columns.js";
export { readDecision } from "./decision.js";
export { NumericRows } from "./numeric-rows.js";
export type { BasketOptions, ReadOptions, TableOptions } from "./options.js";
export { type FileContents, MAX_FILE_BYTES } from "./scan/text.js";
export { type Cell, readTable, type Table } from "./table.js";
export type { CellKind } from "./values/cell-kind.js";
