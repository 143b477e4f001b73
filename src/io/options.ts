import {
  boolean,
  type Check,
  columnName,
  listOf,
  oneOf,
  optional,
  satisfying,
} from "../core/options.js";

export type DecimalMark = "." | ",";
export type DateOrder = "dmy" | "mdy" | "ymd";

/** What every reader takes. */
export interface ReadOptions {
  /** Of bytes without a byte order mark, such as "gbk" or "windows-1252"; "utf-8" by default. */
  encoding?: string;
  /** One character, where " " stands for any run of blanks. It is found by default. */
  separator?: string;
  /** Hears what was passed over or assumed, such as a title, as one sentence at a time. */
  onNote?: (note: string) => void;
}

/** What `readTable` and `readColumns` take. */
export interface TableOptions extends ReadOptions {
  /** Whether a row names the columns; with false, no row is a title either. Found by default. */
  header?: boolean;
  /** true leaves out a row that may be a total or data, and false keeps every labelled row. */
  totals?: boolean;
  /**
   * The decimal mark, "." or ",". It is needed only where no number tells, as when all are like
   * 1,234.
   */
  decimal?: DecimalMark;
  /**
   * "dmy", "mdy" or "ymd". It is needed where no date tells the day from the month or the year:
   * 01/02/2024, or 24-01-31.
   */
  dateOrder?: DateOrder;
  /** Values that stand for an empty cell, such as -99.99. With `[]`, every number is itself. */
  missingValues?: readonly (number | string)[];
}

/** What `readBaskets` takes. */
export interface BasketOptions
  extends ReadOptions,
    Pick<TableOptions, "header" | "totals" | "missingValues"> {
  /** For a table with one item a row: the column, or columns, that identify a basket. */
  basket?: string | readonly string[];
  /** The column of items. Without `basket`, each of its cells lists a whole basket. */
  item?: string;
  /** With `basket`: the column in which 0 or less is no purchase, or false. Found by its name. */
  quantity?: string | false;
  /** Without `item`: a basket on each line, a column for each item, or `column=value` items. */
  layout?: "rows" | "one-hot" | "attributes";
  /** Merge no spellings, split no item of a table, and take only an empty cell as padding. */
  exactItems?: boolean;
  /** Items to expect, such as a model's. They tell whether `whole milk` is one item or two. */
  knownItems?: readonly string[];
  /** Leave out the rows with an empty or bad cell, in place of an error. */
  skipIncomplete?: boolean;
}

type Checks<Options> = Record<keyof Options, Check<unknown>>;

const isText = (value: unknown): value is string => typeof value === "string";

export const READ_CHECKS: Checks<ReadOptions> = {
  encoding: optional(satisfying("the name of an encoding", isText)),
  separator: optional(
    satisfying("one character", (value) => isText(value) && /^[^"\r\n]$/.test(value)),
  ),
  onNote: optional(satisfying("a function", (value) => typeof value === "function")),
};

const isMarker = (value: unknown): boolean => isText(value) || Number.isFinite(value);

const ROW_CHECKS = {
  ...READ_CHECKS,
  header: optional(boolean()),
  totals: optional(boolean()),
  missingValues: optional(listOf(satisfying("a number or text", isMarker))),
};

export const TABLE_CHECKS: Checks<TableOptions> = {
  ...ROW_CHECKS,
  decimal: optional(oneOf(".", ",")),
  dateOrder: optional(oneOf("dmy", "mdy", "ymd")),
};

export const BASKET_CHECKS: Checks<BasketOptions> = {
  ...ROW_CHECKS,
  basket: optional(
    satisfying(
      "the name of a column, or a list of them",
      (value) => [value].flat().length > 0 && [value].flat().every(isText),
    ),
  ),
  item: optional(columnName()),
  quantity: optional(satisfying("a column, or false", (value) => isText(value) || value === false)),
  layout: optional(oneOf("rows", "one-hot", "attributes")),
  exactItems: optional(boolean()),
  knownItems: optional(listOf(satisfying("text", isText))),
  skipIncomplete: optional(boolean()),
};
