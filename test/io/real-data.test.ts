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

  test.each([
    ["CC_GENERAL.csv", 8950, "BALANCE", 40.900749],
    ["GISTEMP_orig.csv", 143, "J-D", -0.16],
    ["co2_mm_mlo_new.txt", 752, "column 4", 315.7],
    ["mpg.csv", 398, "name", "chevrolet chevelle malibu"],
    ["penguins.csv", 344, "body_mass_g", 3750],
    ["weather.nominal.arff", 7, "outlook", "sunny"],
    ["agaricus-lepiota.data", 8123, "column 1", "p"],
  ])("%s has %i rows, and its %s starts with %j", (name, length, column, first) => {
    const text = dataText(`files/${name}`);
    const { rows, columns, notes } = readTable(text);
    expect([rows.length, rows[0][column]]).toEqual([length, first]);
    const leftOut = notes.filter((note) => note.text.endsWith("left out.")).length;
    expect(length + leftOut + Number(columns[0] !== "column 1")).toBe(text.match(/^.*\S/gm).length);
  });

  test("the mushrooms' attributes keep their columns", () => {
    const baskets = readBaskets(dataText("files/agaricus-lepiota.data"));
    const odourless = baskets.filter((items) => items.includes("column 6=n"));
    const edible = odourless.filter((items) => items.includes("column 1=e"));
    expect([baskets.length, odourless.length, edible.length]).toEqual([8123, 3527, 3407]);
    // The short rows lack the stalk's root, and not the habitat.
    const having = (name: string) =>
      baskets.filter((items) => items.some((item) => item.startsWith(name))).length;
    expect([having("column 12="), having("column 23=")]).toEqual([5644, 8123]);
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
