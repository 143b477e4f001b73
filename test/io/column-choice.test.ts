import { expect, test } from "vitest";
import { curveColumns, featureColumns, NumericRows, readColumns } from "../../src/io/index.js";

const table = readColumns(
  "userId,y,day,x,name\n7,1.5,2024-01-01,4,a\n3,,2024-01-02,5,b\n9,3,2024-01-03,6,c",
);

test("features are the numbers that are neither ids nor taken", () => {
  expect([featureColumns(table), featureColumns(table, [1])]).toEqual([[1, 3], [3]]);
});

test("a curve's x is the dates, or else the column named x", () => {
  expect(curveColumns(table)).toEqual([2, 3, 1]);
  expect(curveColumns(table, { x: 3 })).toEqual([1]);
});

test("incomplete rows are left out, and results find their way back to the others", () => {
  const rows = new NumericRows(table, [1, 3], { skipIncomplete: true });
  expect(rows.points()).toEqual({ data: Float64Array.of(1.5, 4, 3, 6), columns: 2 });
  expect([0, 1, 2].map(rows.byRow([10, 20]))).toEqual([10, undefined, 20]);
  expect(() => new NumericRows(table, [1])).toThrow('Line 3, column "y" is empty');
});

test.each([
  ["# y x\n1 2\n3 4", ["y", "x"]],
  ["Data:  y  x\n  1  2\n  3  4", ["y", "x"]],
  ["# y x\n1 1 2\n2 3 4", ["#", "y", "x"]],
])("a label before blank-separated names is no column: %j", (text, names) => {
  expect(readColumns(text).names).toEqual(names);
});
