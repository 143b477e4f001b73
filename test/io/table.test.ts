import { expect, test } from "vitest";
import { MAX_FILE_BYTES, readColumns, readTable } from "../../src/io/index.js";
import { expectRefusal } from "../support/expectations.js";

const CLEAN = "year,sales,shop\n2021,1200.5,Café\n2022,-3.25,北店\n2023,7,x y\n";
const EXPECTED = {
  columns: ["year", "sales", "shop"],
  rows: [
    { year: 2021, sales: 1200.5, shop: "Café" },
    { year: 2022, sales: -3.25, shop: "北店" },
    { year: 2023, sales: 7, shop: "x y" },
  ],
};
const semicolons = CLEAN.replaceAll(",", ";");
const utf16 = Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le");
const valuesOf = (text: string, name: string, options?) => {
  const table = readColumns(text, options);
  return [...table.values(table.find(name))];
};

test.each(
  Object.entries({
    clean: CLEAN,
    "bytes with a byte order mark": Buffer.from(`\ufeff${CLEAN}`),
    "an ArrayBuffer": new TextEncoder().encode(CLEAN).buffer,
    "UTF-16 with tabs": utf16,
    "big-endian UTF-16": Buffer.from(utf16).swap16(),
    "mixed line ends": CLEAN.replace("\n", "\r\n").replace("é\n", "é\r"),
    pipes: CLEAN.replaceAll(",", " | "),
    blanks: CLEAN.replace("x y", '"x y"').replaceAll(",", "  "),
    "decimal commas": semicolons.replaceAll(".", ","),
    "thousands points": semicolons.replaceAll(".", ",").replace("1200", "1.200"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "quotes after blanks": CLEAN.replace(/[^,\n]+/g, ' "$&"'),
    "Excel's hint": `sep=;\n${semicolons}`,
    "empty rows and columns": `\n${CLEAN.replaceAll("\n", ",\n,,,\n  \n")}`,
    "a title": `Sales, by year\n\n${CLEAN}`,
    "a padded title and details": `Sales;;\nExported;2024-01-31;\nRows;3;\n${semicolons}`,
    "group names": `When,What,\n${CLEAN}`,
    totals: `${CLEAN}Total,1204.25,\n`,
  }),
)("a table with %s", (_name, input) => {
  const { columns, rows } = readTable(input);
  expect({ columns, rows }).toEqual(EXPECTED);
});

test("what is passed over is told", () => {
  const notes = [];
  readTable(`Sales\n\n${CLEAN}Total,1204.25`, { onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringContaining("Line 1"), expect.stringContaining("Line 7")]);
});

test("another encoding is asked for, and then read", () => {
  const windows = Buffer.from("pr\xe9cio \x80\n1\n", "latin1");
  expectRefusal(() => readTable(windows), "INVALID_INPUT", "not UTF-8", "option encoding");
  expect(readTable(windows, { encoding: "windows-1252" }).columns).toEqual(["précio €"]);
  expect(readTable(Buffer.from("c5a3c4cc0a31", "hex"), { encoding: "gbk" }).columns).toEqual([
    "牛奶",
  ]);
  expectRefusal(() => readTable(Buffer.from("x,y\n1,2", "utf16le")), "INVALID_INPUT", "utf-16le");
  expectRefusal(() => readTable(windows, { encoding: "klingon" }), "INVALID_OPTION", "klingon");
});

test.each([
  ["1,2\n3,4", ["column 1", "column 2"], 2],
  ["0,1\n1,2.5\n2,3.5", ["column 1", "column 2"], 3],
  ["Readings\n1.5,2\n3,4", ["column 1", "column 2"], 2],
  ["1,n/a\n2,3\n3,4", ["column 1", "column 2"], 3],
  ["x,y\nn/a,n/a\n2,3\n3,4", ["x", "y"], 3],
  [",x,x\n0,1,2", ["column 1", "x", "x (2)"], 1],
  ["land,2020,2021\nA,1,2\nB,3,4", ["land", "2020", "2021"], 2],
  ["0,1,2\n0.5,1.5,2.5", ["0", "1", "2"], 1],
  ["Annual income\n1,5\n2\n2,25", ["Annual income"], 3],
  ["x,y", ["x", "y"], 0],
])("%j has the columns %j and %i rows", (text, names, length) => {
  expect(readColumns(text)).toMatchObject({ names, length });
});

test("the options header and separator overrule what is found", () => {
  expect(readTable("1:2\n3:4", { header: true, separator: ":" }).rows).toEqual([{ 1: 3, 2: 4 }]);
  expect(readTable("a,b\nc,d", { header: false }).rows).toHaveLength(2);
});

test("a column is found in any letter case or by its place, unless that is ambiguous", () => {
  const table = readColumns("Größe,ЦЕНА,a,A,b,b\n1,2,3,4,5,6");
  expect(["größe", " цена", "A", "6"].map((name) => table.find(name))).toEqual([0, 1, 3, 5]);
  expectRefusal(() => table.find("b"), "INVALID_INPUT", "Columns 5 and 6");
  expectRefusal(() => table.find("z"), "INVALID_INPUT", '"z"', '"ЦЕНА"');
});

test.each([
  ['x,y\n1,"two\nlines"\n\n2,3\nabc,4\n5,6', "x", 'Line 6, column "x" is "abc"'],
  ["x,y\r\n1,2\r\n2,\r\n", "y", 'Line 3, column "y" is empty'],
  ["x,y\n1,2\n2\n", "y", 'Line 3, column "y" is empty'],
  ["x,y\n0,kg\n1,2\n2,3", "y", 'Line 2, column "y" is "kg"'],
  ["x,y\n1,2\n2,1,200\n3,4", "y", "Line 3 has 3 cells"],
  ["x;y\n1;2,5\n2;3.5", "y", "written like those above"],
  ["x,y\n1,5%\n2,0.07", "y", "a number in %"],
  ["x,y\n1,$5\n2,€7", "y", "a number in $"],
  ["x;y\n1;1.234\n2;987", "y", "option decimal"],
  ["x,y\n01/02/2024,1\n03/04/2024,2", "x", "option dateOrder"],
  ["x,y\n13/02/2024,1\n02/13/2024,2", "x", 'Line 3, column "x"'],
])("%j is refused", (text, name, message) => {
  expectRefusal(() => valuesOf(text, name), "INVALID_INPUT", message);
});

test("a later cell, another column or an option settles an ambiguous one", () => {
  expect(valuesOf("x;y\n1;1.234\n2;5,5", "y")).toEqual([1234, 5.5]);
  expect(valuesOf("x;y\n1;1.234\n2;0.5", "y")).toEqual([1.234, 0.5]);
  expect(valuesOf("x;y\n1,5;1.234", "y")).toEqual([1234]);
  expect(valuesOf('x,y\n1,"1,234"', "y")).toEqual([1234]);
  expect(valuesOf("x;y\n1;1,234", "y", { decimal: "," })).toEqual([1.234]);
  expect(valuesOf("x\n01/02/2024\n01/13/2024", "x")[0]).toBe(Date.UTC(2024, 0, 2));
  expect(valuesOf("x\n01/02/2024", "x", { dateOrder: "dmy" })).toEqual([Date.UTC(2024, 1, 1)]);
});

test("records hold dates, null for no value, and text for codes and bad cells", () => {
  expect(readTable("zip,day,n\n01234,2024-01-31,1\n12345,,NA\n54321,soon,2").rows).toEqual([
    { zip: "01234", day: new Date("2024-01-31"), n: 1 },
    { zip: "12345", day: null, n: null },
    { zip: "54321", day: "soon", n: 2 },
  ]);
  expect(JSON.stringify(readTable("__proto__,b\n1,2").rows)).toBe('[{"__proto__":1,"b":2}]');
});

test("wrong calls, empty files and files past the limits are refused", () => {
  expectRefusal(() => readTable(" \n,,\n"), "INVALID_INPUT", "empty");
  expectRefusal(() => readTable('[{ "x": 1 }]'), "INVALID_INPUT", "JSON");
  expectRefusal(() => readTable(42), "INVALID_INPUT", "neither text nor bytes");
  expectRefusal(() => readTable(CLEAN, { delimiter: ";" }), "INVALID_OPTION", "separator");
  expectRefusal(() => readTable(CLEAN, { decimal: ";" }), "INVALID_OPTION", 'one of ".", ","');
  expectRefusal(() => readColumns(CLEAN).values("year"), "INVALID_INPUT", "find");
  expectRefusal(() => readTable(new Uint8Array(MAX_FILE_BYTES + 1)), "LIMIT", "500,000,000 bytes");
  expectRefusal(() => readTable("1,".repeat(100_001)), "LIMIT", "100,000 columns");
  expectRefusal(
    () => readColumns(`${"a,".repeat(20_000)}b${"\n1,2".repeat(5000)}`),
    "LIMIT",
    "100,000,000 cells",
  );
});

test("a wide table looks for its decimal mark once", () => {
  const row = (cell: string) => `${`${cell},`.repeat(9999)}${cell}\n`;
  expect(readTable(row("c") + row("1.234")).rows[0].c).toBe(1.234);
});
