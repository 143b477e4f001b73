import { readOptions } from "../../core/options.js";
import { badInput, badOption } from "../../core/refusal.js";
import { optionFirst, say, theOption } from "../../core/words.js";
import { commentsOf } from "../layout/remarks.js";
import { checkLimit } from "../messages.js";
import { BASKET_CHECKS, type BasketOptions } from "../options.js";
import { range } from "../scan/grid.js";
import { openGrid } from "../scan/separator.js";
import { type FileContents, textOf } from "../scan/text.js";
import { fromAttributes } from "./attributes.js";
import type { IdentifiedBaskets } from "./identified.js";
import { findLabel } from "./ids.js";
import { ItemNames, MAX_DISTINCT } from "./items.js";
import { findLayout } from "./layout.js";
import { fromLines, openLines, titleRows } from "./lines.js";
import { NO_ITEMS } from "./lists.js";
import { fromOneHot } from "./one-hot.js";
import { fromOrderLines } from "./order-lines.js";
import { SAMPLE_ROWS, standsApart } from "./samples.js";
import { fromLists } from "./tables.js";

/**
 * Reads baskets for `apriori`: one on each line, a one-hot table, a table of attributes, or with
 * `basket` and `item` a table with one item a row. Items are strings.
 *
 * @example
 * readBaskets("order,product\n1,tea\n1,milk\n2,tea", { basket: "order", item: "product" });
 * // [["tea", "milk"], ["tea"]]
 */
export function readBaskets(input: FileContents, options?: BasketOptions): string[][] {
  return readBasketsWithIds(input, options).baskets;
}

/**
 * The same, with the cells that identify each basket in the file.
 *
 * @example
 * readBasketsWithIds("order,product\n7,tea", { basket: "order", item: "product" }).idsOf(0); // ["7"]
 */
export function readBasketsWithIds(
  input: FileContents,
  options: BasketOptions = {},
): IdentifiedBaskets {
  readOptions("readBaskets", options, BASKET_CHECKS);
  const { basket, item } = options;
  if (basket !== undefined && item === undefined) {
    throw badOption(
      say`${optionFirst("basket")} needs ${theOption("item")}, which names the column of items.`,
    );
  }
  if (item !== undefined && options.layout) {
    throw badOption(
      say`${optionFirst("layout")} does not go with ${theOption("item")}. Leave one out.`,
    );
  }
  const text = textOf(input, options.encoding);
  const names = new ItemNames(options);
  if (item === undefined) return fromAnyLayout(text, names, options);
  const grid = openGrid(text, options, basket === undefined);
  checkLimit(grid.rows, MAX_DISTINCT, "rows of baskets");
  return (basket === undefined ? fromLists : fromOrderLines)(grid, item, names, options);
}

function fromAnyLayout(text: string, names: ItemNames, options: BasketOptions): IdentifiedBaskets {
  const label = options.layout ? undefined : findLabel(text);
  const start = text.search(/\S/);
  // A label alone is an empty basket, or on the first line a title, unless it is an id.
  const unlabel = (found: string, id: string, at: number): string => {
    if (!/^[\r\n]?$/.test(text.charAt(at + found.length))) return "";
    return at > start || /\d/.test(id) || options.header === false ? NO_ITEMS : found;
  };
  const grid = openLines(label ? text.replace(label, unlabel) : text, options);
  checkLimit(grid.rows, MAX_DISTINCT, "rows of baskets");
  if (grid.isDeclared && options.layout === "rows") grid.drop([0], "is a header");
  else if (grid.isDeclared && !options.layout) return fromAttributes(grid, names, options);
  if (grid.rows === 0) throw badInput("The file has a header, but no baskets below it.");
  const comments = commentsOf(grid);
  if (comments.length === grid.rows) throw badInput("The file holds nothing but comments.");
  grid.drop(comments, "is a comment");
  const sample = grid.top(SAMPLE_ROWS);
  const titles = options.header === false ? 0 : titleRows(grid, sample);
  const layout = options.layout ?? (label ? "rows" : findLayout(sample, titles, options.header));
  if (layout === "one-hot") return fromOneHot(grid, options);
  if (layout === "attributes") return fromAttributes(grid, names, options);
  // With `header`, the last line that reads like a title may be all that is meant.
  const isHeaderAmong =
    options.header && titles > 0 && !standsApart(sample[titles], sample.slice(titles + 1));
  const skipped = titles - Number(isHeaderAmong ?? 0);
  grid.drop(range(0, skipped), "is a title");
  const read = fromLines(grid, sample.slice(skipped), names, options);
  if (!label) return read;
  grid.note(0, "The label at the start of each line is no item.");
  let lines: string[] | undefined;
  const idsOf = (row: number): string[] => {
    lines ??= text.split(/\r\n?|\n/);
    return [[...lines[grid.line(row) - 1].matchAll(label)][0]?.[1] ?? ""];
  };
  return { ...read, idNames: ["id"], idsOf };
}
