import { expect, test } from "vitest";
import { readBaskets } from "../../src/io/index.js";
import { expectRefusal } from "../support/expectations.js";
import { times } from "../support/random.js";

const BASKETS = [["tea", "milk"], ["tea"], ["milk", "jam", "bun"], ["tea", "jam"]];
const ROWS = BASKETS.join("\n");
const LONG = BASKETS.flatMap((items, i) => items.map((item) => `${i + 1},${item}`)).join("\n");
const HOT = "tea,milk,jam,bun\n1,1,0,0\n1,0,0,0\n0,1,1,1\n1,0,1,0";
const BY_NAME = { basket: "ORDER", item: "product" };

test.each([
  ["ragged rows", ROWS],
  ["padding and empty rows", "tea, milk,\r\n\r\ntea,,\n,,\nmilk,jam,bun\ntea,,jam"],
  ["semicolons", ROWS.replaceAll(",", ";")],
  ["wide commas", ROWS.replaceAll(",", "，")],
  ["blanks", ROWS.replaceAll(",", "  ")],
  ["a title", `Sales of May\n\n${ROWS}`],
  ["details above", `Sales report\nExported:,2024-01-31\n${ROWS}`],
  ["the padding of pandas", ROWS.replace("tea\n", "tea,nan,nan\n")],
  [
    "one-hot with remarks and ids last",
    "tea,milk,jam,bun,note,id\n1,1,0,0,ok,1\n1,0,0,0,ok,2\n0,1,1,1,,3\n1,0,1,0,ok,4",
  ],
  ["blanks below a title", `Sales of May\n${ROWS.replaceAll(",", " ")}`],
  ["numbered names", `Item 1,Item 2,Item 3\n${ROWS}`],
  ["numbered names after ids", `id,item1,item2,item3\n${ROWS.replace(/^/gm, "7,")}`],
  ["another letter case", ROWS.replace("tea", "TEA")],
  ["a final period", `${ROWS}.`],
  ["dashes for padding", ROWS.replace("tea\n", "tea,-,-\n")],
  ["a NUL after an item", ROWS.replace("bun", "bun\0")],
  ["an id before each", BASKETS.map((items, i) => `T${i},${items}`).join("\n")],
  ["named ids", `TID,Items\n${BASKETS.map((items, i) => `${i},${items}`).join("\n")}`],
  ["a date before each", ROWS.replace(/^/gm, "2024-01-31,")],
  ["labelled lines", BASKETS.map((items, i) => `T${i}: ${items}`).join("\n")],
  ["one-hot", HOT],
  ["one-hot in other notations", HOT.replace("\n1,1,0", "\n1E+00,１,0.00")],
  ["one-hot in German", HOT.replaceAll("1", "ja").replaceAll("0", "nein")],
  [
    "two long tables, joined",
    `order,product\n${LONG.replace("\n3,", "\norder,product\n3,")}`,
    BY_NAME,
  ],
  [
    "names in any letter case",
    "order,product\nAnn,tea\nBob,tea\nANN,milk\nCy,milk\nCy,jam\ncy,bun\nDi,tea\nDi,jam",
    BY_NAME,
  ],
  ["one-hot with a title", `Sales of May\n\n${HOT}`],
  [
    "one-hot words with a title",
    `Sales of May\n${HOT.replaceAll("1", "Yes").replaceAll("0", "no")}`,
  ],
  ["one-hot crosses", HOT.replaceAll("1", "x").replaceAll("0", "")],
  ["one-hot with ids", ",tea,milk,jam,bun\n0,1,1,0,0\n1,1,0,0,0\n2,0,1,1,1\n3,1,0,1,0"],
  ["a long table", `order,product\n${LONG}`, BY_NAME],
  ["a long table without a header", LONG, { basket: "1", item: "2" }],
  ["a long table of words", `Sales\n\norder,product\n${LONG.replace(/^/gm, "T")}`, BY_NAME],
  [
    "lists in cells",
    `id,items\n${BASKETS.map((items, i) => `${i},"${items}"`).join("\n")}`,
    { item: "items" },
  ],
])("baskets as %s", (_name, text, options) => {
  expect(readBaskets(text, options)).toEqual(BASKETS);
});

test.each([
  "a,b\na,b\nc,d",
  "1,3,4\n2,3,5\n1,2,3,5\n2,5",
  "I1,I2\nI2,I3\nI1,I3\nI2,I4",
  "x,y\nx,y\nx",
  "I1,I2\nI3,I4\nI3,I5\nI5",
  "tea\nmilk,jam\njam\nmilk\njam,tea,bun",
  "b7,B7,a,A",
  "tea,milk,jam\nbun\negg\nbun",
  "0,1,2\n3,4\n3,5",
])("%j is baskets as they stand", (text) => {
  expect(readBaskets(text)).toEqual(text.split("\n").map((line) => line.split(",")));
});

test.each([
  `order,product\n${LONG}`,
  `Sales of May\norder;product;note\n${LONG.replaceAll(",", ";").replace("jam", "jam;late")}`,
  LONG,
  times(40, (i) => [i >> 1, (7 * i) % 30, 1 + (i % 2), i % 3].join()).join("\n"),
  `nr,was,a,b,c\n${LONG.replace(/$/gm, ",1,0,1")}`,
  `nr,was,wie\n${LONG.replaceAll("tea", "tea,hot")}`,
  LONG.replaceAll(",", " "),
  "1,milk,1\n2,milk,1\n1,beer,2\n3,jam,2",
  "T1,tea,milk\nT2,tea\nT2,jam,milk\nT4,tea,jam",
  "7 12\n7 13\n8 12\n9 7",
  "ann,tea\nbob,tea\nann,jam\ncy,milk",
])("the long table %j is never taken as ragged rows", (text) => {
  expectRefusal(() => readBaskets(text), "INVALID_INPUT", "option basket", "option item");
  expect(readBaskets(text, { layout: "rows" }).length).toBeGreaterThan(3);
});

test("several columns identify a basket, whose rows may lie apart", () => {
  const text = "who,day,what\n1,23,a\n12,3,b\n1,23,c";
  expect(readBaskets(text, { basket: ["who", "day"], item: "what" })).toEqual([["a", "c"], ["b"]]);
});

test.each([
  [`order,product\n${LONG}\n5,`, BY_NAME, 'Line 10, column "product" is empty'],
  [`${HOT}\n1,0,maybe,0`, {}, 'Line 6, column "jam" is "maybe"'],
])("an incomplete row of %j is an error, or is skipped and counted", (text, options, message) => {
  expectRefusal(() => readBaskets(text, options), "INVALID_INPUT", message);
  const notes = [];
  const onNote = (note) => notes.push(note);
  expect(readBaskets(text, { ...options, skipIncomplete: true, onNote })).toEqual(BASKETS);
  expect(notes).toEqual([expect.stringMatching(/^Line (6|10) is incomplete, and is left out/)]);
});

test("basket and item need each other", () => {
  const text = `order,product\n${LONG}`;
  expectRefusal(() => readBaskets(text, { basket: "order" }), "INVALID_OPTION", "option item");
  expectRefusal(() => readBaskets(text, { item: "product" }), "INVALID_INPUT", "option basket");
});

const QUOTED = BASKETS.map((items) => `"${items}"`);
const PRINTED = BASKETS.map((items) => `['${items.join("', '")}']`);
const withIds = (cells: string[]) => cells.map((cell, i) => `T${i},${cell}`).join("\n");

test.each([
  [QUOTED.join("\n"), {}],
  [`Items\n${QUOTED.join("\r\n").replaceAll(",", ";")}`, {}],
  [PRINTED.join("\n"), {}],
  [`0\n${PRINTED.map((list) => `"${list}"`).join("\n")}`, {}],
  [QUOTED.join("\n"), { item: "1" }],
  [`items\n${QUOTED.join("\n")}`, { item: "1" }],
  [withIds(QUOTED), { item: "2" }],
  [`id,items\n${withIds(PRINTED.map((list) => `"${list}"`))}`, { item: "items" }],
])("the lists of %j are split, with %j", (text, options) => {
  expect(readBaskets(text, options)).toEqual(BASKETS);
});

test("a lone word above lists is asked about", () => {
  const text = 'tea\n"jam,bun"';
  expectRefusal(() => readBaskets(text, { item: "1" }), "INVALID_INPUT", "option header");
  expect(readBaskets(text, { item: "1", header: false })).toEqual([["tea"], ["jam", "bun"]]);
});

test("commas within the names of items stay", () => {
  const baskets = [
    ["Rice, white", "Milk 1,5%"],
    ["Rice, brown", "Rice"],
  ];
  const rows = baskets.flatMap((items, i) => items.map((item) => `${i},"${item}"`));
  expect(readBaskets(`order,product\n${rows.join("\n")}`, BY_NAME)).toEqual(baskets);
  expect(readBaskets('"Rice, white",tea\n"Rice, white"')).toEqual([
    ["Rice, white", "tea"],
    ["Rice, white"],
  ]);
});

test("a one-hot row of empty cells is a basket, unless a no is spelled out", () => {
  expect(readBaskets("a,b,c\nx,,x\n,,\n,x,\n\nx,x,")).toEqual([["a", "c"], [], ["b"], ["a", "b"]]);
  expect(readBaskets(HOT.replace("\n0,", "\n,,,\n0,"))).toEqual(BASKETS);
});

test("known items tell whether blanks part items", () => {
  const knownItems = ["whole milk", "tea", "jam"];
  expect(readBaskets("Whole milk\ntea", { knownItems })).toEqual([["Whole milk"], ["tea"]]);
  expect(readBaskets("tea jam\ntea", { knownItems })).toEqual([["tea", "jam"], ["tea"]]);
});

test.each(["Groceries", "first,second,third", "Star Wars: IV,Alien"])(
  "a first line %j that shares no item is asked about",
  (line) => {
    const text = `${line}\n${ROWS}`;
    expectRefusal(() => readBaskets(text), "INVALID_INPUT", "Line 1", "option header");
    expect(readBaskets(text, { header: true })).toEqual(BASKETS);
    expect(readBaskets(text, { header: false })).toEqual([line.split(","), ...BASKETS]);
    expect(readBaskets(`${text}${`\n${ROWS}`.repeat(300)}\n${line}`)).toHaveLength(1206);
  },
);

test("a bad cell of a short one-hot table does not pass for an id", () => {
  expectRefusal(() => readBaskets("a,b,c\n1,0,maybe\n0,1,0"), "INVALID_INPUT", '"maybe"');
});

test("an item named like a total stays, whatever its quantity", () => {
  const text = "order,product,n\nA,tea,1\nB,Colgate Total,1\nB,milk,1\nC,jam,1";
  expect(readBaskets(text, BY_NAME)).toEqual([["tea"], ["Colgate Total", "milk"], ["jam"]]);
});

const linesOf = (text: string) => text.split(" / ").map((line) => line.split(","));
const read = (text: string, options?) => readBaskets(text.replaceAll(" / ", "\n"), options);

test.each([
  "iPhone 13,case / iPhone 14,case,charger / iPhone 15,charger",
  "2 eggs,milk / 6 eggs,milk,jam / 12 eggs,jam",
  "PS5,pad / PS4,pad,headset / PS3,headset",
  "B12,iron / B6,zinc,iron / B1,iron,zinc,calcium",
  "B12: tablets,iron / B6: tablets,zinc / D3: drops,iron",
  "2001: A Space Odyssey,Alien / 2010: The Year We Make Contact,Alien / Alien,Heat",
  "Alien: Covenant / Alien: Romulus,Heat / Up: Extras,Heat",
  "tea,milk / bread,butter / bread,jam / bread,butter,jam",
])("every cell of %j is an item", (text) => expect(read(text)).toEqual(linesOf(text)));

test.each([
  ["T1,I1,I2,I5 / T2,I2,I4 / T3,I2,I3", "I1,I2,I5 / I2,I4 / I2,I3"],
  ["TID,Items / T100,I1,I2,I5 / T200,I2,I4 / T300,I2,I3", "I1,I2,I5 / I2,I4 / I2,I3"],
  ["T1,tea,milk / T2,tea,jam / T3,jam,milk", "tea,milk / tea,jam / jam,milk"],
  ["T3,tea,milk / T1,tea / T2,jam,milk", "tea,milk / tea / jam,milk"],
  ["1043,tea,milk / 1002,tea / 1077,jam,milk", "tea,milk / tea / jam,milk"],
  ["T3: tea,milk / T1: tea / T2: jam,milk", "tea,milk / tea / jam,milk"],
  ["Ann: tea / Bob: milk,tea / Cy: jam,milk", "tea / milk,tea / jam,milk"],
  ["Ann: tea / Bob: milk,tea / Cy: / Di: jam,milk", "tea / milk,tea /  / jam,milk"],
  ["Lists: / Ann: tea / Bob: milk,tea / Cy: jam,milk", "tea / milk,tea / jam,milk"],
  [
    "T1,tea,milk / T2,2024-01-02,tea / T3,2024-01-03,jam,tea",
    "tea,milk / 2024-01-02,tea / 2024-01-03,jam,tea",
  ],
  [
    "TID,Item 1,Item 2 / 1,200412,190211 / 2,200412, / 3,201105,200412",
    "200412,190211 / 200412 / 201105,200412",
  ],
  ["1. tea / 2. milk,tea / 3. jam,milk", "tea / milk,tea / jam,milk"],
  ["- tea / - milk,tea / - jam,milk", "tea / milk,tea / jam,milk"],
  ["T100 I1,I2 / T200 I2,I4 / T300 I2", "I1,I2 / I2,I4 / I2"],
  ["1,2024-01-01,tea,jam / 2,2024-01-01,tea / 3,2024-01-02,jam", "tea,jam / tea / jam"],
  ["SaleID,Items / 7,tea,milk / 3,tea / 5,jam", "tea,milk / tea / jam"],
  ["T1,tea,milk / T2,tea / T3", "tea,milk / tea / "],
  ["1: tea,milk / 2: tea / 3: / 4: jam", "tea,milk / tea /  / jam"],
  ["id,tea,milk / 3,1,0 / 2,0,1 / 1,1,1", "tea / milk / tea,milk"],
  [",tea,milk / 2,1,0 / 0,0,1 / 1,1,1", "tea / milk / tea,milk"],
])("the ids of %j are left out, with a note", (text, clean) => {
  const notes = [];
  const baskets = linesOf(clean).map((items) => items.filter(Boolean));
  expect(read(text, { onNote: (note) => notes.push(note) })).toEqual(baskets);
  expect(notes.join()).toMatch(/no item/);
});

test("the layout rows keeps labels, and a word that ends in id names no ids", () => {
  const text = "1: tea,milk / 2: tea,jam / 3: jam,milk";
  expect(read(text, { layout: "rows" })).toEqual(linesOf(text));
  expect(read("squid,rice / 1,rice,egg / 2,egg / 3,rice")[0]).toEqual(["squid", "rice"]);
});

test("keys that are codes keep their letter case", () => {
  expect(read("order,product / xKqP,tea / xkQp,milk", BY_NAME)).toEqual([["tea"], ["milk"]]);
});

test("a product named Total stays, though its order's id is the sum of one row", () => {
  const text = "order,product / 101,tea / 101,Total / 102,jam / 102,Total / 103,tea / 103,Total";
  expect(read(text, BY_NAME)).toEqual(linesOf("tea,Total / jam,Total / tea,Total"));
});

test("a lone Total amid orders is asked about, though both its id and its quantity add up", () => {
  const text = "order,product,n / 1,tea,1 / 1,jam,1 / 2,Total,2 / 2,milk,1";
  expectRefusal(() => read(text, BY_NAME), "INVALID_INPUT", "Line 4", "option totals");
});

test("a prefix that later items have too is part of their names", () => {
  const text = "Buy: tea,View: tea,milk / Buy: milk,tea / View: jam,milk";
  expect(read(text)).toEqual(linesOf(text));
});

test("only the kind of prefix that the lines have is taken off", () => {
  const lines = times(20, (i) => `${i + 1}. ${i % 2 ? "tea,milk" : "milk,tea"}`);
  expect(read(`${lines.join(" / ")} / Up: Extras,tea`).at(-1)).toEqual(["Up: Extras", "tea"]);
});

test("an item stays when its quantity is the sum of those above, and a total does not", () => {
  const rows =
    "A,tea,1 / A,milk,1 / B,All Bran,2 / B,jam,1 / C,tea,1 / C,Colgate Total,2 / Total,,8";
  expect(read(`order,product,n / ${rows}`, BY_NAME)).toEqual(
    linesOf("tea,milk / All Bran,jam / tea,Colgate Total"),
  );
});

test("the first row of a long table of words is not lost as a header", () => {
  const [text, byPlace] = ["Ann,tea / Bob,milk / Bob,jam", { basket: "1", item: "2" }];
  const baskets = linesOf("tea / milk,jam");
  expectRefusal(() => read(text, byPlace), "INVALID_INPUT", '"tea"', "option header");
  expect(read(text, { ...byPlace, header: false })).toEqual(baskets);
  expect(read(`customer,bought / ${text}`, byPlace)).toEqual(baskets);
});

test.each(["1.23457E+12,tea / 1.23457E+12,jam", "1,4.00638E+12 / 2,4.00638E+12"])(
  "the codes of %j, which a spreadsheet has cut short, are refused",
  (rows) => {
    const text = `order,product / ${rows}`;
    expectRefusal(() => read(text, BY_NAME), "INVALID_INPUT", "Line 2", "all its digits");
  },
);

test("a cell of order lines is one item, though its parts are items too", () => {
  const notes = [];
  const text = 'order,product / 1,"Salt, pepper" / 1,Salt / 2,pepper';
  expect(read(text, { ...BY_NAME, onNote: (note) => notes.push(note) })).toEqual([
    ["Salt, pepper", "Salt"],
    ["pepper"],
  ]);
  expect(notes.join()).toMatch("not split");
});

test("a first basket with a word of titles stays", () => {
  const text = "sales tax,tea / bread,eggs,milk / milk,eggs / milk";
  expect(read(text)).toEqual(linesOf(text));
});

test("a few quantities that all differ are no ids", () => {
  expect(read("tea,milk,jam / 0,1,1 / 1,0,0 / 2,1,0")).toEqual(
    linesOf("milk,jam / tea / tea,milk"),
  );
});

test("a short row is refused in a one-hot table that spells its no", () => {
  expectRefusal(
    () => read("tea,milk,jam / 1,0,1 / 0,1 / 1,1,0"),
    "INVALID_INPUT",
    "Line 3",
    "option skipIncomplete",
  );
});

const ATTRIBUTES = { layout: "attributes" };
const SIZES = "size,color,buy / big,red,y / small,blue,n";

test.each([
  ["big,n", "size=big,buy=n"],
  ["red,n", "color=red,buy=n"],
  ["big,blue", "size=big,color=blue"],
])("the short row %j keeps its columns", (row, items) => {
  expect(read(`${SIZES} / ${row}`, ATTRIBUTES)[2]).toEqual(items.split(","));
});

test.each([`${SIZES} / big,green`, `${SIZES} / big,n / red,y`, "a,b,c / y,n,y / n,y,n / y,n"])(
  "the short rows of %j do not show what they lack",
  (text) => {
    expectRefusal(() => read(text, ATTRIBUTES), "INVALID_INPUT", "Line 4", "option skipIncomplete");
    expect(read(text, { ...ATTRIBUTES, skipIncomplete: true })).toHaveLength(2);
  },
);

test("remarks beside attributes are no items, unless items are exact", () => {
  const text =
    "size,color,Remarks / big,red,ok / small,red,ok / big,blue,ok / big,red,ok / small,blue,ok";
  expect(read(text)[0]).toEqual(["size=big", "color=red"]);
  expect(read(text, { exactItems: true })[0]).toContain("Remarks=ok");
});

test("grades under the name Note are attributes", () => {
  expect(read("Fach,Note / Kunst,gut / Sport,gut / Kunst,gut", ATTRIBUTES)[0]).toEqual([
    "Fach=Kunst",
    "Note=gut",
  ]);
});
