import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Grid } from "../../src/io/scan/grid.js";
import { parseDate, plainDateReader } from "../../src/io/values/dates.js";
import { parseNumber } from "../../src/io/values/numbers.js";
import { plainNumber } from "../../src/io/values/plain-number.js";
import { draws, times } from "../support/random.js";

const plain = (text: string) => plainNumber(`9${text}9`, 1, text.length + 1, ".".charCodeAt(0));

test("the grid finds the cells that Papa Parse wrote", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab,;\t"\n\r 牛1') });
  const table = fc.array(fc.array(cell, { minLength: 1 }));
  const format = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
  });
  const check = (rows, config) => {
    const text = rows.map((row) => Papa.unparse([row], config)).join(config.newline);
    const grid = new Grid(text, config.delimiter);
    const found = times(grid.rows, (row) => times(grid.width(row), (i) => grid.cell(row, i)));
    const trimmed = rows.map((row) => row.map((text) => text.trim()));
    expect(found).toEqual(trimmed.filter((row) => row.some(Boolean)));
  };
  fc.assert(fc.property(table, format, check), { seed: 1, numRuns: 1000 });
});

test("a stray quote is text, and swallows no row", () => {
  expect(new Grid('12" pipe,"Big" box\n"open,b\nc,d', ",").top(9)).toEqual([
    ['12" pipe', '"Big" box'],
    ['"open', "b"],
    ["c", "d"],
  ]);
});

test("numbers read in place have the bits of Number(), and seldom need it", () => {
  const { below } = draws(1);
  const texts = times(200_000, () => {
    const digits = times(1 + below(18), () => below(10)).join("");
    const at = below(digits.length + 1);
    return `${below(2) ? "-" : ""}${digits.slice(0, at)}.${digits.slice(at)}`;
  });
  const read = texts.filter((text) => !Number.isNaN(plain(text)));
  expect(read.filter((text) => !Object.is(plain(text), Number(text)))).toEqual([]);
  expect(read.length).toBeGreaterThan(0.99 * texts.length);
});

test.each([
  "9007199254740993",
  "4503599627370497.5",
  "",
  "-",
  ".",
  "1.2.3",
  "1e5",
  "1234567890123456789",
])("%j is a tie or no plain number, and is left to the general parser", (text) =>
  expect(plain(text)).toBeNaN(),
);

test.each([
  ["1,234.5", ".", 1234.5],
  ["1.234,5", ",", 1234.5],
  ["1\u202f234,5", ",", 1234.5],
  ["1'234.5", ".", 1234.5],
  ["12,34,567", ".", 1234567],
  ["(12.5)", ".", -12.5],
  ["12.5-", ".", -12.5],
  ["−3", ".", -3],
  ["１２．５", ".", 12.5],
  ["-$1,200", ".", -1200],
  ["12,5 €", ",", 12.5],
  ["1,5E-03", ",", 0.0015],
  ...["1,23", "0,123", "0x10", "1e999", "Infinity", "10²", "5 kg", "1 2", "--1"].map((text) => [
    text,
    ".",
    NaN,
  ]),
])("%j with the mark %j is %d", (text, mark, value) => {
  expect(parseNumber(text, mark)).toBe(value);
});

test.each([
  ...[
    "2024-01-31",
    "2024/1/31",
    "31.01.2024",
    "31/01/24",
    "31 Jan 2024",
    "31-Jan-24",
    "January 31st, 2024",
    "2024年1月31日",
  ].map((text) => [text, "2024-01-31"]),
  ["Sept 2024", "2024-09-01"],
  ["2024-02", "2024-02-01"],
  ["31/01/2024 12:05 AM", "2024-01-31T00:05Z"],
  ["2024-01-31T10:00:00.25+05:30", "2024-01-31T04:30:00.250Z"],
  ...["2023-02-29", "2024-13-01", "31 Foo 2024", "2024-01-31 25:00"].map((text) => [text, "none"]),
])("the date %j is %s", (text, iso) => {
  expect(parseDate(text, "dmy")).toBe(Date.parse(iso));
});

test("the fast reader of log dates agrees with Date", () => {
  const { below } = draws(2);
  const read = plainDateReader();
  const moments = times(2000, (i) => 1000 * (1.7e9 + 20_000 * i + below(20_000)));
  expect(moments.map((time) => read(new Date(time).toISOString().slice(0, 19)))).toEqual(moments);
  const precise = moments.map((time) => time + below(1000));
  expect(precise.map((time) => read(new Date(time).toISOString()))).toEqual(precise);
  expect(read("2023-02-29")).toBeNaN();
});
