import { QuernError } from "../index.js";
import { quote } from "./messages.js";

export type DecimalMark = "." | ",";
export type DateOrder = "dmy" | "mdy";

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
  /** Whether a row names the columns. It is found by default. */
  header?: boolean;
  /** Needed only where no number tells, as when all are like 1,234. */
  decimal?: DecimalMark;
  /** Needed only where no date tells, as when all are like 01/02/2024. */
  dateOrder?: DateOrder;
}

/** What `readBaskets` takes. */
export interface BasketOptions extends ReadOptions, Pick<TableOptions, "header"> {
  /** For a table with one item a row: the column, or columns, that identify a basket. */
  basket?: string | readonly string[];
  /** The column of items. Without `basket`, each of its cells lists a whole basket. */
  item?: string;
  /** Without `item`: a basket on each line, or a yes-or-no column for each item. Found by default. */
  layout?: "rows" | "one-hot";
  /** Items to expect, such as a model's. They tell whether `whole milk` is one item or two. */
  knownItems?: readonly string[];
  /** Leave out the rows with an empty or bad cell, in place of an error. */
  skipIncomplete?: boolean;
}

type Check = [expected: string, test: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === "string";
const oneOf = (...choices: unknown[]): Check => [
  choices.map((choice) => JSON.stringify(choice)).join(" or "),
  (value) => choices.includes(value),
];

const CHECKS = {
  encoding: ["the name of an encoding", isText],
  separator: ["one character", (value) => isText(value) && /^[^"\r\n]$/.test(value)],
  onNote: ["a function", (value) => typeof value === "function"],
  header: oneOf(true, false),
  decimal: oneOf(".", ","),
  dateOrder: oneOf("dmy", "mdy"),
  basket: [
    "the name of a column, or a list of them",
    (value) => [value].flat().length > 0 && [value].flat().every(isText),
  ],
  item: ["the name of a column", isText],
  layout: oneOf("rows", "one-hot"),
  knownItems: ["a list of items", (value) => Array.isArray(value) && value.every(isText)],
  skipIncomplete: oneOf(true, false),
} satisfies Record<keyof (TableOptions & BasketOptions), Check>;

type Name = keyof typeof CHECKS;

export function badOption(message: string): QuernError {
  return new QuernError("INVALID_OPTION", message);
}

/** Checks the options of every reader, and those in `more`. Any other name is refused. */
export function checkOptions(options: unknown, more: Name[]): void {
  if (typeof options !== "object" || options === null) {
    throw badOption("The options are not an object.");
  }
  const known = ["encoding", "separator", "onNote", ...more];
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name)) {
      throw badOption(`The option ${quote(name)} is unknown. There are ${known.join(", ")}.`);
    }
    const [expected, test] = CHECKS[name as Name];
    if (value !== undefined && !test(value)) {
      const found = isText(value) ? quote(value) : `of type ${typeof value}`;
      throw badOption(`Option ${name} is ${found}; expected ${expected}.`);
    }
  }
}
