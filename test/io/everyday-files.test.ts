import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ahp, apriori } from "../../src/index.js";
import {
  countedColumn,
  NumericRows,
  readBaskets,
  readBasketsWithIds,
  readColumns,
  readDecision,
  readTable,
} from "../../src/io/index.js";
import { file } from "../cli/command.js";
import { expectNear, expectRefusal } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const typed = (text: string) => text.replaceAll(" / ", "\n");
const columnOf = (text: string, name: string, options?) =>
  readTable(text, options).rows.map((row) => row[name]);

test.each([
  ["last-name.csv", "name,age,score", 4],
  ["min-max.csv", "name,age,score", 5],
  ["colon.csv", "film,gross", 4],
  ["unnamed.csv", "name,column 2,city", 3],
  ["words.csv", "profession", 4],
  ["comments.txt", "year,value", 4],
  ["yfinance.csv", "Date,Close,High,Low,Open,Volume", 5],
  ["shop.arff", "tea,milk,jam", 4],
])("%s has the columns %s and %i rows", (name, names, length) => {
  expect(readColumns(file(name))).toMatchObject({ names: names.split(","), length });
});

test.each([
  ["station.csv", "Line 5", { totals: false }, "price", [1.79, 1.82, 1.75, 1.78]],
  [
    "sentinel.csv",
    "Line 5",
    { missingValues: [-99.99] },
    "ppm",
    [10.1, 12, 13.9, null, 18.1, 20, 21.9, 24.1],
  ],
  [
    "short-years.csv",
    "Line 2",
    { dateOrder: "ymd" },
    "month",
    times(24, (i) => new Date(Date.UTC(2023, i))),
  ],
])("%s is refused at %s, and read with %j", (name, line, options, column, values) => {
  expectRefusal(
    () => readTable(file(name)),
    "INVALID_INPUT",
    line,
    `option ${Object.keys(options)}`,
  );
  expect(columnOf(file(name), column, options)).toEqual(values);
});

test("ratios that look like months are numbers", () => {
  expect(columnOf(file("ratios.csv"), "ratio")).toEqual([1.2011, 2.1987, 3.2004]);
});

test("markers count in any spelling and any column, and an empty list keeps them", () => {
  const text = typed("a;b;c / -99,90;none;2024-01-01 / 1,5;x;none");
  expect(readTable(text, { missingValues: [-99.9, "none"] }).rows).toEqual([
    { a: null, b: null, c: new Date("2024-01-01") },
    { a: 1.5, b: "x", c: null },
  ]);
  expect(columnOf(file("sentinel.csv"), "ppm", { missingValues: [] })[3]).toBe(-99.99);
  expect(columnOf(typed("v / -99 / -60 / 20 / 75"), "v")).toEqual([-99, -60, 20, 75]);
});

test("a small marker is noted in records, and refused for an analysis", () => {
  const text = typed("v / 0.2 / -9.99 / 0.3 / 0.5");
  expect(readTable(text).notes).toEqual([{ line: 3, text: expect.stringContaining("-9.99") }]);
  expectRefusal(
    () => new NumericRows(readColumns(text), [0]),
    "INVALID_INPUT",
    "option missingValues",
  );
});

test.each([
  "#SPILL!",
  "#CALC!",
  "#NV",
  "#WERT!",
  "#¡VALOR!",
  "#¿NOMBRE?",
  "#N/D",
  "#ДЕЛ/0!",
  "#####",
  "***",
])("%s is no value", (cell) => {
  expect(columnOf(typed(`v,w / 1,1 / ${cell},2 / 3,3`), "v")).toEqual([1, null, 3]);
});

test.each([
  ["# a, b; c / x,y / 1,2 / # late / #3,4 / 5,6", "x,y", 2],
  ["# x,y / 1,2 / 3,4", "x,y", 2],
  ["#one / #two / #three / #four / x;y / 1;2 / 3;4", "x,y", 2],
  ["#,name / 1,Ann / 2,Bob", "#,name", 2],
  ["# of visits,spend / 1,2 / 3,4", "# of visits,spend", 2],
  ["color,n / #ff0000,1 / #00ff00,2 / #0000ff,3", "color,n", 3],
  ["tag / #tea / #jam", "tag", 2],
  ["room / Room 12 / Room 14 / Room 15", "room", 3],
  ["Full name / Ann Lee / Bob Ray", "Full name", 2],
  ["name age / Ann 31 / Bob 45", "name,age", 2],
  ["time,mass / seconds,grams / 1,2 / 3,4", "time,mass", 2],
  [
    ",2023,,2024, / region,Q1,Q2,Q1,Q2 / N,1,2,3,4 / S,5,6,7,8",
    "region,2023 Q1,2023 Q2,2024 Q1,2024 Q2",
    2,
  ],
  [
    ",a,a,b,b / ,min,max,min,max / city,,,, / Oslo,1,2,3,4 / Rome,5,6,7,8",
    "city,a min,a max,b min,b max",
    2,
  ],
  ["Sales of 2024 / x y / 1 2 / 3 4", "x,y", 2],
  ["Ann, / Bob,5 / Cy,6", "column 1,column 2", 3],
  ["name, / Ann,x / Bob,y", "name,column 2", 2],
  ["Source,Value / Date,5 / Coal,ill / Oil,7", "Source,Value", 3],
  ["x,y / 1,2 / x,y / 3,4", "x,y", 2],
])("%j has the columns %s and %i rows", (text, names, length) => {
  expect(readColumns(typed(text))).toMatchObject({ names: names.split(","), length });
});

test("without a header no row is a title", () => {
  expect(readColumns(typed("Ann / Bob,5 / Cy,6"), { header: false }).length).toBe(3);
});

test.each([
  ["Nov / Dec / Jan / Feb", [11, 12, 13, 14]],
  ["February / January / December", [14, 13, 12]],
  ["Apr / Aug / Dec / Feb", [4, 8, 12, 2]],
  ["Q1 2024 / Q4 2023 / Q3 2024", [5, 4, 7]],
  ["Q3 / Q4 / Q1", [3, 4, 5]],
  ["Ann / May / Bob", [1, 2, 3]],
])("%j is counted as %j", (cells, counts) => {
  const table = readColumns(typed(`when / ${cells}`), { header: true });
  expect([...table.values(countedColumn(table))]).toEqual(counts);
  expect(table.notes).toHaveLength(1);
});

test("bytes of another realm are read, and those that are no text are called so", () => {
  expect(readTable(runInNewContext("new Uint8Array([120, 10, 49]).buffer")).rows).toEqual([
    { x: 1 },
  ]);
  const { below } = draws(3);
  for (const bytes of [
    gzipSync("x,y\n1,2"),
    Buffer.from("%PDF-1.7\n"),
    Uint8Array.from(times(900, () => below(256))),
  ])
    for (const encoding of [undefined, "windows-1252", "gbk"])
      expectRefusal(() => readTable(bytes, { encoding }), "INVALID_INPUT", "is not text");
});

const ruleOf = (baskets, from: string[], to: string) =>
  [...apriori(baskets, { minCount: 2 }).rules].find(
    ({ antecedent, consequent }) =>
      `${antecedent.toSorted()}` === `${from}` && `${consequent}` === to,
  );

test.each([
  ["first-basket.csv", { header: false }, "sales,marketing / tea,milk / tea,jam / milk,jam,tea"],
  ["gap.csv", { header: false }, "Bread,Eggs / GREEN TEA / lemon / bread"],
  ["gap.csv", {}, "Bread,Eggs / GREEN TEA / lemon / bread"],
  ["spmf.txt", {}, "1,2 / 1,2,3 / 3 / 1,2"],
])("%s with %j is %j", (name, options, lines) => {
  expect(readBaskets(file(name), options).join(" / ").toLowerCase()).toBe(lines.toLowerCase());
});

test("names with commas are one item each", () => {
  const baskets = readBaskets(file("comma-names.csv"), { basket: "order", item: "item" });
  expect(baskets).toEqual([["Rice, white"], ["Rice, white"], ["Beans, black"], ["Rice, brown"]]);
});

test.each([
  ["attributes.csv", {}, 8, ["price=high", "quality=low"], "verdict=bad", 3, 2],
  ["votes.csv", {}, 8, ["column 2=y"], "column 1=blue", 4, 2],
  ["shop.arff", {}, 4, ["tea=y"], "milk=y", 3, 4 / 3],
  ["quantities.csv", {}, 5, ["tea"], "milk", 3, 5 / 3],
  ["returns.csv", { basket: "invoice", item: "item" }, 4, ["tea"], "milk", 2, 2],
])(
  "%s with %j has %i baskets, in which %j goes with %s",
  (name, options, total, from, to, count, lift) => {
    const baskets = readBaskets(file(name), options);
    expect(baskets).toHaveLength(total);
    expect(ruleOf(baskets, from, to)).toMatchObject({ count, lift: expect.closeTo(lift, 9) });
  },
);

test("returns are told, and count with quantity false", () => {
  const [notes, options] = [[], { basket: "invoice", item: "item" }];
  readBaskets(file("returns.csv"), { ...options, onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/^Line 7 is no purchase.* 2 more lines/)]);
  expect(readBaskets(file("returns.csv"), { ...options, quantity: false })).toHaveLength(5);
});

test("ARFF has comments, quotes and missing values", () => {
  const text = typed(
    "% shop / @RELATION r / @ATTRIBUTE 'a b' {x,y} / @attribute c string / @DATA / x,'p, q' / % gap / ?,it's",
  );
  expect(readBaskets(text)).toEqual([["a b=x", "c=p, q"], ["c=it's"]]);
  expect(readTable(text).notes.map(({ line }) => line)).toEqual([1, 2, 3, 4, 7]);
});

test("exact items are neither merged nor padding", () => {
  const text = typed("Tea,NA / tea,-, / tea.,NA");
  expect(readBaskets(text, { exactItems: true })).toEqual([
    ["Tea", "NA"],
    ["tea", "-"],
    ["tea.", "NA"],
  ]);
});

test.each([
  ["T1,tea,milk / T2,tea / T3,jam", {}],
  ["T1: tea,milk / T2: tea / T3: jam", {}],
  ["id,tea,milk,jam / T1,1,1,0 / T2,1,0,0 / T3,0,0,1", {}],
  ['id,items / T1,"tea,milk" / T2,tea / T3,jam', { item: "items" }],
  ["id,item / T1,tea / T2,tea / T1,milk / T3,jam", { basket: "id", item: "item" }],
])("the baskets of %j keep their ids", (text, options) => {
  const { baskets, idsOf } = readBasketsWithIds(typed(text), options);
  expect(baskets.map((items, i) => `${idsOf(i)}: ${items}`)).toEqual([
    "T1: tea,milk",
    "T2: tea",
    "T3: jam",
  ]);
});

test.each([
  [file("pairs.csv"), { cost: 0.648, speed: 0.23, style: 0.122 }],
  [file("panel.csv"), { X: 0.65, Y: 0.35 }],
  [typed("value,b,a,comment / 3,Y,X,sure"), { X: 0.75, Y: 0.25 }],
  [typed("a,b,value / 1,2,3"), { 1: 0.75, 2: 0.25 }],
  ["judgments: [[X, Y, 3]]", { X: 0.75, Y: 0.25 }],
  [
    "judges: { Ann: { judgments: [[X, Y, 9]] }, Bob: { judgments: [[Y, X, 1]] } }",
    { X: 0.75, Y: 0.25 },
  ],
  ["judges: { Ann: [[1, 3], [1/3, 1]] }", { 1: 0.75, 2: 0.25 }],
  [typed("X,Y,3"), { X: 0.75, Y: 0.25 }],
  [
    typed("value;a;b;criterion / 3;cost;fun;Goal / 1;X;Y;cost / 0,25;X;Y;FUN"),
    { X: 0.425, Y: 0.575 },
  ],
  [
    typed("criterion,a,b,value / ,p,q,3 / p,p1,p2,1 / q,q1,q2,1"),
    { p1: 0.375, p2: 0.375, q1: 0.125, q2: 0.125 },
  ],
])("the pairs of %j score %j", (text, expected) => {
  const { scores } = ahp(readDecision(text));
  expect(Object.keys(scores)).toEqual(Object.keys(expected));
  for (const name in expected) expect(scores[name]).toBeCloseTo(expected[name], 3);
});

test.each([
  ["a,b,value / X,Y,3 / Y,Z,lots", 'Line 3, column "value" is "lots"'],
  ["X,Y,lots / X,Z,2 / Y,Z,2", 'Line 1, column "column 3" is "lots"'],
  ["a,b,winner,value / X,Y,Y,3", "expected two for the items"],
  ["criterion,a,b,value / cost,X,Y,3 / fun,X,Y,2", 'criteria "cost", "fun"'],
  ["criterion,a,b,value / ,p,q,3 / p,p,q,2", "under itself"],
])("the pairs of %j are refused", (text, message) => {
  expectRefusal(() => readDecision(typed(text)), "INVALID_INPUT", message);
});

test("YAML keeps its block scalars, nested lists, and names that look like numbers", () => {
  const text =
    "name: 2024\ndescription: |\n  // kept\nbetter: higher\nscores:\n  1.10: 1\n  1.1: 1\n  007: 2";
  expect(readDecision(text).description).toBe("// kept\n");
  expect(ahp(readDecision(text)).scores).toEqual({ "1.10": 0.25, 1.1: 0.25, "007": 0.5 });
  expectNear(
    Object.values(ahp(readDecision("- - 1\n  - 3\n- - 1/3\n  - 1")).scores),
    [0.75, 0.25],
    1e-9,
  );
  expect(readDecision("items: [1.10, 007]\njudgments: [[1.10, 007, 3]]").judgments).toEqual([
    ["1.10", "007", 3],
  ]);
  expectRefusal(() => readDecision("name: a\nname: b"), "INVALID_INPUT", "Line 2", "repeated");
});
