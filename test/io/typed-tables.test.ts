import { expect, test } from "vitest";
import { readColumns, readTable } from "../../src/io/index.js";
import { expectRefusal } from "../support/expectations.js";

const columnOf = (text: string, column: number, options?) => [
  ...readColumns(text, options).values(column),
];

test.each([
  "country,2023,2022,2021\na,1.5,2,3\nb,4,5,6",
  "country,2010,2015,2023\na,1990,2000,2100\nb,4,5,6",
  "country,2023\na,15\nb,4",
  "store,2024-01,2024-02\na,1,2\nb,3,4",
  "kiosk,31.01.2024\na,1\nb,3",
  "name,age,2023\na,31,2\nb,45,4",
  "who,age,2023\na,31,2\nb,45,4",
  "name,1,2,3\na,5,6,7\nb,8,9,9",
])("the first line of %j is its header, also below details", (text) => {
  const names = text.split("\n")[0].split(",");
  for (const above of ["", "Sales\n\n"])
    expect(readColumns(above + text)).toMatchObject({ names, length: 2 });
});

test.each([
  "Ann,1985\nBob,1990\nCy,1972",
  "2001,5\n2002,6\n2003,7",
  "a,2024-01-31\nb,2024-02-01\nc,2024-02-02",
  "2000\n2500\n1800",
  "a,1\nb,absent\nc,3",
])("%j has no header", (text) =>
  expect(readColumns(text)).toMatchObject({ hasHeader: false, length: 3 }),
);

test.each([
  ["rent,2000\nfood,350\nbus,80", 2],
  ["rent,2000\nfood,350.5\nbus,80.2", 2],
  ["rent,2010,2015,2023\nfood,1,2,3\nbus,4,5,6", 2],
  ["fruit,kilos\n\nfig,sold\nplum,5\npear,6", 3],
])("the header of %j is asked for", (text, length) => {
  expectRefusal(() => readColumns(text), "INVALID_INPUT", "option header");
  expect(readColumns(text, { header: true }).length).toBe(length);
});

test.each([
  ["Year,2024\n\nname,score\na,2\nb,5\nc,6", "name,score"],
  ["Year,2024\nname,score\na,2\nb,5\nc,6", "name,score"],
  ["Class,7\n\npupil,score\na,2\nb,5\nc,6", "pupil,score"],
  ["Source,ONS\nYear,2024\n\npupil,score\na,2\nb,5\nc,6", "pupil,score"],
  ["Source,ONS\n\npupil,score\na,2\nb,5\nc,6", "pupil,score"],
  ["Year,2024\n\ncountry,2023\na,2\nb,5\nc,6", "country,2023"],
  [",Sales,Sales\ncountry,2023,2022\na,2,1\nb,5,1\nc,6,1", "country,2023,2022"],
  ["Source,ONS\nname,score\na,2\nb,5\nc,6", "name,score"],
  ["what,price\nstore,2000\nb,5\nc,6", "what,price"],
  [",fruit\n0,fig\n1,plum\n2,pear", "column 1,fruit"],
  ["name,score\na,1\nb,3\nMax,3\nTotal,7", "name,score"],
  ["name,,score\na,p,absent\nb,q,5\nc,r,6", "name,column 2,score"],
  ["name,score\n\na,absent\nb,5\nc,6", "name,score"],
  ["name,score\n\nAnn,ill\nBob,5\nCy,6", "name,score"],
  ["pupil,score\na,1\n\nb,ill\nc,6", "pupil,score"],
])("%j has three rows below %s", (text, names) => {
  expect(readColumns(text)).toMatchObject({ names: names.split(","), length: 3 });
});

test("1.200 beside 950 needs its decimal mark, and beside other decimals does not", () => {
  const text = "Jahr\tUmsatz\n2020\t950\n2021\t1.200\n2022\t1.350";
  expectRefusal(() => columnOf(text, 1), "INVALID_INPUT", "Line 3", "option decimal");
  expect(columnOf(text, 1, { decimal: "," })).toEqual([950, 1200, 1350]);
  for (const cells of [
    ["1.200", "1.350", "0.125"],
    ["1.200", "1.350"],
    ["1", "1.125", "2"],
    ["100", "112.125", "120.375"],
    ["2", "2.250", "3.125"],
  ]) {
    expect(columnOf(`a,b\n${cells.map((cell) => `7,${cell}`).join("\n")}`, 1)).toEqual(
      cells.map(Number),
    );
  }
});

const ROWS = "a,1,4\nb,3,5\nc,7,8";
test.each([
  `${ROWS}\nTotal,11,17\nSource: ONS`,
  `${ROWS}\nTotal,11,17\nAverage,3.67,5.67`,
  `${ROWS}\nMin,1,4\nMax,7,8\nMean,3.7,5.7\nStd,3,2`,
  `${ROWS}\nTotal sales,11,17`,
  `${ROWS}\nAverage,3.67,5.67`,
  `${ROWS}\n\nSource: ONS`,
  `Total,11,17\n${ROWS}`,
  `Total,11,17\n${ROWS}\nTotal sales,11,17\nUpdated,2024-01-31`,
  "a,1,4\nb,3,5\nSubtotal,4,9\nc,7,8\nSubtotal,7,8\nGrand total,11,17",
  "a,1,4\nb,3,5\nNorth Total,4,9\nc,7,8\nSouth Total,7,8\nTotal,11,17",
  `${ROWS}\nTotal,11,6.5`,

  `,(kg),$\n${ROWS}`,
  `---,---,---\n${ROWS}`,
])("the summaries of %j are left out", (rows) => {
  expect(readTable(`n,x,y\n${rows}`).rows).toEqual(readTable(`n,x,y\n${ROWS}`).rows);
});

test.each([
  "Total Recall,2,6",
  "Max,7,8",
  "Average,20,1",
  "Mean Girls,9,9",
  "Count Basie,3,9",
  "Mean Girls,4,1",
  "Total Wine,11,3",
])("%j is data", (row) => {
  expect(readColumns(`n,x,y\n${ROWS}\n${row}`).length).toBe(4);
  expect(readColumns(`n,x,y\n${row}\n${ROWS}`).length).toBe(4);
});

test("a total that exceeds the sum is refused", () => {
  expectRefusal(
    () => readColumns(`n,x,y\nTotal,50,60\n${ROWS}`),
    "INVALID_INPUT",
    "Line 2",
    "option totals",
  );
});

test("months with a point are dates, and rates that look like them are not", () => {
  const months = [9, 10, 11, 12].map((month) => Date.UTC(2023, month));
  expect(columnOf("Monat;Umsatz\n10.2023;1\n11.2023;2\n12.2023;3\n01.2024;4", 0)).toEqual(months);
  expect(columnOf("t,y\n10.2023,1\n11.2023,2\n12.2023,3\n1.2024,4", 0)).toEqual(months);
  expect(columnOf("t,y\n2023.10,1\n2023.11,2\n2023.12,3\n2024.01,4", 0)).toEqual(months);
  expect(columnOf("rate\n1.2023\n1.1987\n1.2011", 0)).toEqual([1.2023, 1.1987, 1.2011]);
  expectRefusal(() => columnOf("Monat;n\n12.23;1\n01.24;2", 0), "INVALID_INPUT", "full year");
  const yearly = "t\n12.2021\n12.2022\n12.2023";
  expectRefusal(() => columnOf(yearly, 0), "INVALID_INPUT", "option decimal");
  expect(columnOf(yearly, 0, { decimal: "," })[0]).toBe(Date.UTC(2021, 11));
});

test.each([
  ["sales\n1 200\n1 300", [1200, 1300]],
  ["Annual sales\n1 200,5\n1 300,5", [1200.5, 1300.5]],
  ["950\n1 200\n1 300", [950, 1200, 1300]],
  ["day\n31 Jan 2024", [Date.UTC(2024, 0, 31)]],
  ["Time value\n1 200\n2 300", [1, 2]],
  ["x y\n1 200\n2 300", [1, 2]],
])("the first column of %j is %j", (text, values) => expect(columnOf(text, 0)).toEqual(values));

test.each(['foo,1,2\n",2,3\n",3,4\nbar,4,5', 'foo,1,2\nbar,4,"\nbaz,5,"'])(
  "the ditto marks of %j are refused",
  (rows) => {
    expectRefusal(() => readTable(`n,x,y\n${rows}`), "INVALID_INPUT", "Line 3", "ditto");
  },
);

test("stray quotes join no rows", () => {
  expect(readTable('n,x,y\na,1,2\n"b,2,3\nc 12",3,4').rows.map(({ n }) => n)).toEqual([
    "a",
    '"b',
    'c 12"',
  ]);
});

test("quoted cells with separators and line breaks stay whole", () => {
  const { rows } = readTable('x,n,y\n1,"a, b\nc, d",2\n2,",",3\n3,"\ne\n",4');
  expect(rows.map(({ n }) => n)).toEqual(["a, b\nc, d", ",", "e"]);
});

test.each([
  "a,1\nb,2\nAll Bran,3\nc,7",
  "a,5\nTotal Recall,5\nc,7\nd,9",
  "Total,5\nTotal,6\nTotal,8\nTotal,19",
  "Alien: II,1\nb,2\nc,3\nStar Wars: IV,",
  "#1,1\n#2,2\n#3,3\n#4,",
])("every row of %j is data", (rows) => expect(readColumns(`n,x\n${rows}`).length).toBe(4));

test("subtotals are found however far down the first lies", () => {
  const group = "a,2\n".repeat(1500);
  expect(readColumns(`n,x\n${group}A total,3000\n${group}B total,3000\nTotal,6000`).length).toBe(
    3000,
  );
});

test("numbers with blanks and no name are asked about, unless the first column is a series", () => {
  const text = "1 200\n1 300\n12 450";
  expectRefusal(() => readColumns(text), "INVALID_INPUT", '"1 200"', "option separator");
  expect(columnOf(text, 0, { separator: ";" })).toEqual([1200, 1300, 12_450]);
  expect(columnOf(text, 1, { separator: " " })).toEqual([200, 300, 450]);
  expect(columnOf("10 200\n20 300\n30 450", 0)).toEqual([10, 20, 30]);
});

test("an empty cell moves no value to another column", () => {
  const { rows } = readTable("a\tb\tc\n1\t2\t3\n4\t\t6\n\t8\t9\n1\t\t2\n5\t6\t7");
  expect(rows.map(({ c }) => c)).toEqual([3, 6, 9, 2, 7]);
  for (const line of ["4   6", "  5 6"]) {
    expectRefusal(() => readTable(`a b c\n1 2 3\n${line}\n7 8 9`), "INVALID_INPUT", "Line 3", "NA");
  }
  expect(readTable("a b c\n1 2 3\n4 5\n7 8 9").rows[1]).toEqual({ a: 4, b: 5, c: null });
});

test.each([
  ["Order date\n20231201\n20240101\n20240201"],
  ["month\n202312\n202401\n202402"],
  ["t\nDec-23\nJan-24\nFeb-24"],
  ['t\n"Fri, 1 Dec 2023"\nMonday 1/Jan/2024\nThu 2024-02-01'],
  ["t\n23-12-01\n24-01-01\n24-02-01", { dateOrder: "ymd" }],
])("%j holds the first days of three months", (text, options) => {
  expect(columnOf(text, 0, options)).toEqual([11, 12, 13].map((month) => Date.UTC(2023, month)));
});

test("two-digit years that may stand first are asked about, and ids are no dates", () => {
  expectRefusal(() => columnOf("t\n24-01-31\n24-02-01\n24-02-15", 0), "INVALID_INPUT", '"ymd"');
  expect(columnOf("t\n31/01/24\n01/02/24\n02/02/24", 0)).toEqual(
    [31, 32, 33].map((day) => Date.UTC(2024, 0, day)),
  );
  expect(readColumns("date\n200105\n200106").kind(0)).toBe("number");
  expect(readColumns("pupil\n20240101\n20240102\n20240103").kind(0)).toBe("number");
  expect(readTable("card\n9007199254740993").rows).toEqual([{ card: "9007199254740993" }]);
});

/** A table typed on one line, with " / " between its rows. */
const typed = (text: string) => text.replaceAll(" / ", "\n");
const cellsOf = (text: string, column: number, options?) =>
  readTable(typed(text), options).rows.map((row) => {
    const cell = Object.values(row)[column];
    return cell instanceof Date ? cell.toISOString().slice(0, 10) : cell;
  });

test.each([
  ["A,12 / B,25 / Total,37 / C,41 / D,52 / Total,93 / Total,130", [12, 25, 41, 52]],
  ["A,1 / B,2 / Total,3 / C,4 / D,5 / Total,9 / Total,12 / E,6 / F,7", [1, 2, 4, 5, 6, 7]],
  ["A,120 / B,230 / North total,350 / C,55 / D,61", [120, 230, 55, 61]],
  ["A,120 / B,230 / North total,350 / C,55 / D,61 / Total,466", [120, 230, 55, 61]],
  ["A,10 / B,20 / All stores,30 / C,5 / D,5 / All shops,10", [10, 20, 5, 5]],

  ["A,71 / B,85 / C,90 / Class average,82", [71, 85, 90]],
  ["A,1000 / B,2000 / C,3000 / All regions,6000", [1000, 2000, 3000]],
  ["Star Wars: IV,1 / B,3 / C,5 / Source: IMDb", [1, 3, 5]],
  ["*A,1 / B,3 / * provisional", [1, 3]],
  ["(unknown),NA / A,3 / B,4", [null, 3, 4]],
  ["[REC], / Up,2009 / Heat,1995", [null, 2009, 1995]],
  ["1,1 / 2,1000 / 3,9500000000000000", [1, 1000, 9.5e15]],
])("the values of %j are %j", (rows, values) => {
  expect(cellsOf(`name,v / ${rows}`, 1)).toEqual(values);
});

test.each([
  ["A,1 / B,3 / North total,4 / C,9 / D,2", "may be data"],
  ["A,10 / B,NA / C,5 / Subtotal,40 / D,2", "not the sum"],
  ["A,50 / B,70 / Subtotal,55", "not the sum"],
  ["A,12.4 / B,8.1 / Subtotal,10.9 / C,3.2 / Total,7.7", "not the sum"],
])("the subtotal of %j is asked about", (rows, finding) => {
  expectRefusal(() => cellsOf(`name,v / ${rows}`, 1), "INVALID_INPUT", finding);
});

test("a subtotal of counts may stand beside rates", () => {
  expect(cellsOf("g,n,p,q / A,10,1,2 / B,30,5,6 / Subtotal,40,4,5 / C,7,1,1", 1)).toEqual([
    10, 30, 7,
  ]);
});

test("thousands that rise evenly are one column, and 10, 20, 30 below a name may be two", () => {
  expect(cellsOf("Annual sales / 10 500 / 12 300 / 14 800", 0)).toEqual([10_500, 12_300, 14_800]);
  for (const text of ["Speed distance / 10 120 / 20 250", "Year sales / 5 100 / 6 120"])
    expectRefusal(() => cellsOf(text, 0), "INVALID_INPUT", "option separator");
});

test.each([
  "Mar-29 / Mar-30 / Mar-31 / Apr-01 / Apr-02",
  "MAR-01 / MAR-02 / MAR-03",
  "Jan-31 / Feb-28 / Mar-31 / Apr-30",
  "Jan-15 / Feb-15 / Mar-15",
  "MARCH-11 / DEC-10",
])("%j ends in no years", (cells) => {
  expect(cellsOf(`day / ${cells}`, 0)).toEqual(cells.split(" / "));
  expectRefusal(() => columnOf(typed(`day / ${cells}`), 0), "INVALID_INPUT", "full year");
});

test.each([
  "monthly_sales",
  "candidate",
  "update_count",
  "student_id",
  "invoice_no",
  "year to date",
])("numbers under %j are no dates", (name) => {
  for (const values of [
    [195_003, 201_512, 204_207],
    [20_210_101, 20_210_102, 20_210_201],
  ])
    expect(cellsOf(`n,${name} / 1,${values.join(" / 1,")}`, 1)).toEqual(values);
});

test.each([
  ["24.9.30 / 24.10.11", "ymd", "2024-09-30 2024-10-11"],
  ["24/1/5 / 99/1/6", "ymd", "2024-01-05 1999-01-06"],
  ["01.02.2024 / 01.03.2024", "mdy", "2024-01-02 2024-01-03"],
  ["15/01/24 / 15/02/24", "dmy", "2024-01-15 2024-02-15"],
  ["Jan-24 / Feb-24", undefined, "2024-01-01 2024-02-01"],
  ["2024-01-05 / 200105 / 2024-02-01", undefined, "2024-01-05 200105 2024-02-01"],
])("%j in the order %s is %s", (cells, dateOrder, days) => {
  expect(cellsOf(`month / ${cells}`, 0, { dateOrder })).toEqual(days.split(" "));
});

test.each([
  "24-01-01 / 24-02-01",
  "25-01-15 / 25-02-15",
  "24/01/01 / 24/02/01",
  "24/1/5 / 24/1/6",
  "31/12/19 / 31/12/20 / 31/12/21",
  "25.01.23 / 25.02.23",
  "15.01.23 / 15.02.23 / 15.03.23",
  "15-01-24 / 16-01-24",
])("%j needs its order", (cells) =>
  expectRefusal(() => columnOf(typed(`t / ${cells}`), 0), "INVALID_INPUT", '"ymd"'),
);

test("a short row is read where its cells line up with those of a full one", () => {
  expect(cellsOf("name  age  note / Ann   31   left / Bob   42", 1)).toEqual([31, 42]);
  expect(cellsOf("   x    y  z /  100  200  3 /    4    5", 1)).toEqual([200, 5]);
  const text = "name  age  note / Ann   31   left / Bob        gone";
  expectRefusal(() => cellsOf(text, 1), "INVALID_INPUT", "Line 3");
});

test.each(["24.01.15 / 24.02.15 / 24.03.15", "24/01/15 / 24/02/15"])(
  "%j, as close together and later with the year first, needs its order",
  (cells) => {
    expectRefusal(() => cellsOf(`t / ${cells}`, 0), "INVALID_INPUT", "Line 2", '"ymd"');
    expect(cellsOf(`t / ${cells}`, 0, { dateOrder: "ymd" })[1]).toBe("2024-02-15");
    expect(cellsOf(`t / ${cells}`, 0, { dateOrder: "dmy" })[1]).toBe("2015-02-24");
  },
);

test.each([
  "year / 2008-09 / 2009-10 / 2010-11",
  "week / 2024-01 / 2024-02",
  "born / 15/03/55 / 20/07/72",
])("%j would be wrong dates, and stays text", (text) => {
  expect(cellsOf(text, 0)).toEqual(text.split(" / ").slice(1));
  expectRefusal(() => columnOf(typed(text), 0), "INVALID_INPUT", "calendar date");
});

test.each(["26/03/24 / 27/03/24 / 02/04/24", "15.11.23 / 15.12.23 / 15.01.24"])(
  "%j has the day first",
  (cells) => {
    expect(cellsOf(`t / ${cells}`, 0)).toEqual(cellsOf(`t / ${cells}`, 0, { dateOrder: "dmy" }));
  },
);

test("a closing row may have means beside a sum", () => {
  const text =
    "name,math,art,n / Ann,80,7,3 / Bob,60,9,4 / Cy,70,8,5 / Di,70,8,6 / Overall,70,8,18";
  expect(cellsOf(text, 1)).toEqual([80, 60, 70, 70]);
});

test("a code such as 1001-01 is no month", () => {
  expect(cellsOf("sku,n / 1001-01,1 / 1002-03,2", 0)).toEqual(["1001-01", "1002-03"]);
});

test.each([
  'note,y / ok,1.250 / "1,5",2.375 / bad,3.125',
  "phone,y / 555.123.456,1.250 / 555.123.457,2.375 / 555.123.458,3.125",
])("the text and codes of %j show no decimal mark", (text) => {
  expect(cellsOf(text, 1)).toEqual([1.25, 2.375, 3.125]);
});

test.each([
  "n,v,unit / A,200,EUR / B,310,EUR / C,455,EUR / Total,965,EUR",
  "year,v,who / 2020,200,a / 2020,310,b / 2020,510,Total / 2021,455,a / 2021,455,Total",
  "n,v / A,200 / B,310 / C,455 / Gesamtergebnis,965",
  "n,v / A,200 / B,310 / C,455 / Total*,965",
])("the sums of %j are left out, unless totals is false", (text) => {
  expect(cellsOf(text, 1)).toEqual([200, 310, 455]);
  expect(cellsOf(text, 1, { totals: false }).length).toBeGreaterThan(3);
});

test.each([
  ["n,v / A,200 / B,310 / C,455 / ,700", 4],
  ["kind,year,n / Export,2021,50 / Total,2021,400 / Export,2022,55 / Total,2022,410", 4],
  ["year,area,n / 2000,Urban,28 / 2000,Total,61 / 2010,Urban,35 / 2010,Total,69", 4],
  [
    "area,year,n / Urban,2000,28 / Total,2000,61 / Urban,2010,35 / Total,2010,69 / Urban,2020,43",
    5,
  ],
  ["day,brand,l,back / mo,a,5,0 / mo,b,6,0 / 1,Total,7,0 / tu,a,4,0 / tu,b,9,0 / 2,Total,3,0", 6],
  ["year,sex,v / 1,Total,110 / 1,m,50 / 1,f,60 / 2,Total,110 / 2,m,51 / 2,f,59", 6],
  ["n,v / a,12 / b,13 / Colgate Total,25 / c,9 / d,8 / Colgate Total,4 / e,1", 7],
])("all rows of %j are data", (text, rows) => expect(cellsOf(text, 0)).toHaveLength(rows));

test.each([
  ["Good,45,200 / Poor,12,100 / Average,90,150", 2],
  ["Good,45,1 / Poor,12,3 / Average,28,2", 2],
  ["a,1,4 / b,3,5 / Total,2,1", 2],
  ["Men,12.4, / Women,8.1, / Total,10.9,", 2],
  ["a,1,4 / b,3,5 / Grand total,50,60", 2],
  ["a,200, / b,310, / c,455, / ,965,", 3],
  ["a,50, / Subtotal,55, / b,70,", 1],
  ["a,2,4 / b,3,7 / Total,50,60", 2],
  ["a,3, / b,4, / ,7,", 2],
  ["a,5,100 / b,7,120 / c,6,90 / ,4,310", 3],
  ["Total,50,60 / a,2,4 / b,3,7", 0],
  ["a,1, / b,3, / North total,4, / c,9, / d,2,", 2],
  ["a,10, / b,5, / Subtotal,40, / d,2,", 2],
])("the option totals settles %j", (rows, place) => {
  const text = `n,x,y / ${rows}`;
  const all = rows.split(" / ").map((row) => Number(row.split(",")[1]));
  expectRefusal(() => cellsOf(text, 1), "INVALID_INPUT", `Line ${place + 2}`, "option totals");
  expect(cellsOf(text, 1, { totals: false })).toEqual(all);
  expect(cellsOf(text, 1, { totals: true })).toEqual(all.filter((_, row) => row !== place));
});

test.each(["Sales report, Berlin", "# station 12, lat 51.5, lon 0.1"])(
  "the title %j is no header, though it has separators",
  (title) => {
    const text = "year,v\n2000,1.5\n2001,1.7\n2002,1.9";
    expect(readTable(`${title}\n${text}`).rows).toEqual(readTable(text).rows);
  },
);

test.each(['"x" "y" / "1" 1.5 2 / "2" 2.5 4', "     x  y / 0  1.5  2 / 1  2.5  4"])(
  "the rows of %j are numbered under no name",
  (text) => {
    expect(readTable(typed(text)).rows).toMatchObject([
      { x: 1.5, y: 2 },
      { x: 2.5, y: 4 },
    ]);
  },
);

test.each([
  ["x,y / <5,<1 / 6,2 / 7,3", ["<5", 6, 7]],
  ["size,price / S,ask / 38,4 / 40,5", ["S", 38, 40]],
  ["x,y / 6,2 / 7,3 /  / >9,>5", [6, 7, ">9"]],
  ["name,score / Ann,1 / Bob,2 /  / Cy", ["Ann", "Bob", "Cy"]],
])("a row of %j without numbers is neither a header nor a footnote", (text, cells) => {
  expect(cellsOf(text, 0)).toEqual(cells);
});

test("a name with a blank, among blanks, makes no header of its row", () => {
  expectRefusal(
    () => cellsOf("city pop / New York 8 / Oslo 1 / Rome 3", 0),
    "INVALID_INPUT",
    "Line 2",
  );
});

test("a short row is told", () => {
  expect(readTable(typed("n,a,b / Ann,1,2 / Bob,3 / Cy,5,6")).notes).toEqual([
    { line: 3, text: expect.stringContaining("lack their last") },
  ]);
});
