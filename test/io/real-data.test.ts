import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readBaskets, readColumns, readTable } from "../../src/io/index.js";
import { dataFolder, dataNumbers, dataText, noData } from "../support/data.js";
import { expectRefusal } from "../support/expectations.js";

describe.skipIf(noData)("public data sets", () => {
  test.each([
    ["groceries.csv", 9835, 169],
    ["Market_Basket_Optimisation.csv", 7501, 119],
    ["basket_analysis.csv", 999, 16],
    ["BreadBasket_DMS.csv", 9531, 95, { basket: "transaction", item: "item" }],
    [
      "Groceries_dataset.csv",
      14_963,
      167,
      { basket: ["transaction_number", "date"], item: "items" },
    ],
    ["chess.dat", 3196, 75],
    ["mushroom.dat", 8124, 119],
    ["connect.dat", 67_557, 129],
    ["retail.dat", 88_162, 16_470],
    ["T10I4D100K.dat", 100_000, 870],
    ["BMS1.dat", 59_602, 497],
    ["BMS2.dat", 77_512, 3340],
  ])("%s has %i baskets of %i items", (name, total, items, options) => {
    const text = dataText(`baskets/${name}`);
    const baskets = readBaskets(text, options);
    expect([baskets.length, new Set(baskets.flat()).size]).toEqual([total, items]);
    if (options) expectRefusal(() => readBaskets(text), "INVALID_INPUT", "looks like a table");
  });

  test("iris and the mall's customers are records", () => {
    const iris = readTable(dataText("clusters/iris.csv"));
    expect([iris.rows.length, iris.rows[0].sepal_length]).toEqual([150, 5.1]);
    const { rows } = readTable(dataText("clusters/Mall_Customers.csv"));
    expect([rows.length, ...Object.values(rows[0])]).toEqual([200, "0001", "Male", 19, 15, 39]);
  });

  test("every file of points gives the numbers of a plain split", () => {
    const names = readdirSync(join(dataFolder, "clusters"), { recursive: true });
    const files = names.filter((name) => /\.txt$|breathing.*\.csv$/.test(name));
    expect(files.length).toBeGreaterThan(30);
    for (const name of files) {
      const points = dataNumbers(`clusters/${name}`);
      const table = readColumns(dataText(`clusters/${name}`));
      const columns = table.names.map((_, column) => table.values(column));
      expect([table.length, columns.length], name).toEqual([points.length, points[0].length]);
      const wrong = points.findIndex((row, i) => row.some((value, j) => value !== columns[j][i]));
      expect(wrong, name).toBe(-1);
    }
  });
});
