// The options that make baskets of a table.
import { type Checked, columnName, oneOf, optional, satisfying } from "../core/options.js";
import { badOption, describe, refusal } from "../core/refusal.js";
import { everyPlace } from "../core/shapes.js";
import { option, optionFirst, say, theOption } from "../core/words.js";
import { basketsOfAttributes, basketsOfLines, type CodedBaskets } from "../data/basket-table.js";
import { type Column, placeIn, valueIn } from "../data/column.js";
import type { Key, KeyOf } from "../data/dictionary.js";
import { tableOf } from "../data/source.js";
import type { RowOf } from "../data/types.js";

/** The names of a table's columns, or any name if TypeScript does not know them. */
export type ColumnName<Table> = [keyof RowOf<Table> & string] extends [never]
  ? string
  : keyof RowOf<Table> & string;

/** The items that a column gives. */
export type ItemIn<Table, Name> = Name extends keyof RowOf<Table>
  ? unknown extends RowOf<Table>[Name]
    ? Key
    : KeyOf<NonNullable<RowOf<Table>[Name]>>
  : Key;

/** For a table with one item in each row. */
export interface OrderLineOptions<Name extends string = string, ItemName extends string = Name> {
  /**
   * The column that tells which basket a row belongs to, or several, such as a customer and a day.
   * It may hold text, numbers, BigInts or dates, and the rows may be in any order.
   */
  basket: Name | readonly Name[];
  /** The column of the items. A row without an item adds none, but its basket still counts. */
  item: ItemName;
  /** A row without a value in `basket` is an error, unless this is "drop". */
  missing?: "error" | "drop";
}

/** For a table whose rows are the baskets. */
export interface AttributeOptions<Name extends string = string> {
  /**
   * Each of these columns gives a row the item "column=value", unless its value is missing or "".
   */
  attributes: readonly Name[];
}

const isName = (value: unknown): boolean => typeof value === "string";
const areNames = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && everyPlace(value, isName);

export function tableChecks() {
  return {
    basket: optional(
      satisfying<string | string[]>(
        "the name of a column, or an array of names",
        (value) => isName(value) || areNames(value),
      ),
    ),
    item: optional(columnName()),
    missing: optional(oneOf("error", "drop")),
    attributes: optional(satisfying<string[]>("an array of one or more column names", areNames)),
  };
}

/** Undefined if no option says that the baskets are a table. */
export function basketsOfTable(
  table: unknown,
  { basket, item, missing, attributes }: Checked<ReturnType<typeof tableChecks>>,
): CodedBaskets | undefined {
  const [given] = Object.entries({ basket, item, missing }).find(([, v]) => v !== undefined) ?? [];
  const columnsOf = (names: string[]): Column[] => {
    const column = tableOf("baskets", table);
    return [...new Set(names)].map((name) => column(name));
  };
  if (given === undefined) return attributes && basketsOfAttributes(columnsOf(attributes));
  if (attributes)
    throw badOption(
      say`${optionFirst(given)} does not go with ${theOption("attributes")}. Leave one out.`,
    );
  if (basket === undefined)
    throw badOption(
      say`${optionFirst(given)} needs ${theOption("basket")}, which names the column that tells a row's basket.`,
    );
  if (item === undefined)
    throw badOption(
      say`${optionFirst("basket")} needs ${theOption("item")}, which names the column of items.`,
    );
  if ([basket].flat().includes(item))
    throw badOption(
      say`${optionFirst("item")} and ${theOption("basket")} both name ${describe(item)}; expected different columns.`,
    );
  const columns = columnsOf([basket, item].flat());
  return basketsOfLines(columns.slice(0, -1), columns[columns.length - 1], (column, row) => {
    if (missing === "drop") return;
    const expected = say`the id of a basket. To leave such rows out, set ${option("missing")} to "drop"`;
    throw refusal(placeIn(column, row), valueIn(column, row), expected);
  });
}
