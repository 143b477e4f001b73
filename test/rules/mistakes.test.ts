import { expect, test } from "vitest";
import { apriori, frequentItemsets } from "../../src/index.js";
import { expectRefusal } from "../support/expectations.js";

const rowsOf = (text: string, make) => text.split(" ").map((row) => make([...row]));

test.each([
  ["numbers", (row) => row.map(Number)],
  ["bytes", (row) => Uint8Array.from(row)],
  ["text", (row) => row],
  ["booleans", (row) => row.map((cell) => cell === "1")],
])("a one-hot table of %s is refused, with a remedy that works", (_, make) => {
  const rows = rowsOf("110 110 001", make);
  expectRefusal(() => frequentItemsets(rows), "INVALID_INPUT", "names");
  const [remedy] = /rows\.map.*\)/.exec(expectRefusal(() => apriori(rows), "INVALID_INPUT"));
  const baskets = new Function("rows", "names", `return ${remedy}`)(rows, ["tea", "milk", "jam"]);
  expect(baskets).toEqual([["tea", "milk"], ["tea", "milk"], ["jam"]]);
});

test("so is one of two columns", () => {
  expectRefusal(
    () => apriori(rowsOf("10 11", (row) => row.map(Number))),
    "INVALID_INPUT",
    "0 and 1",
  );
});

test.each(["01 0 01", "01 10", "0 1 0", "011 021", "011 01"])("%s are baskets", (text) => {
  const baskets = rowsOf(text, (row) => row.map(Number));
  expect(frequentItemsets(baskets).count([0])).toBeGreaterThanOrEqual(2);
});

const baskets = [
  ["Milk", 40, "7"],
  ["Milk", 40, "tea", "Tea"],
];

test.each(["antecedent", "consequent", "ignore"])("%s names the item that was meant", (name) => {
  const call =
    (...items) =>
    () =>
      apriori(baskets, { [name]: items });
  expectRefusal(call("jam", "milk"), "INVALID_OPTION", name, 'has "milk"', 'mean "Milk"?');
  expectRefusal(call("40"), "INVALID_OPTION", 'has "40"', "mean the number 40?");
  expectRefusal(call(7), "INVALID_OPTION", "has 7", 'mean "7"?');
  for (const items of [["jam"], ["tea"], ["milk", "Milk"]])
    expect(call(...items)().rules.total).toBe(2);
});
