import {
  chmodSync,
  chownSync,
  closeSync,
  linkSync,
  lstatSync,
  openSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { times } from "../support/random.js";
import { workbook } from "../support/workbook.js";
import { file, folderWith } from "./command.js";

test.each([
  ["month-names.csv", "", "counted in months"],
  ["month-names.csv", "--x month --y sales", "counted in months"],
  ["quarters.csv", "", "counted in quarters"],
  ["one-column.csv", "", "row's number"],
  ["sentinel.csv", "--missing -99.99 --skip-incomplete", "1 incomplete row"],
])("fit %s %s has a slope of 2, and a note", (name, flags, note) => {
  const { stdout, stderr } = folderWith().run(`fit - ${flags} --json`, { input: file(name) });
  expect(stderr).toMatch(note);
  expect(JSON.parse(stdout).coefficients).toEqual([expect.any(Number), expect.closeTo(2, 1)]);
});

test("a marker is refused with its flag, and a run of whole numbers is an id", () => {
  const { run, json } = folderWith();
  expect(run("fit -", { input: file("sentinel.csv") }).stderr).toMatch(/Line 5.* --missing,/);
  expect(json("cluster -", file("customers.csv")).features).toEqual(["visits", "spend"]);
});

test.each([
  [file("french.csv"), ""],
  [
    'v,v,,note\n-$5,1,-5 kg," a "\n+$7,2,-3 °C,--\n"-$1,200.5",4,-7%,-1e-3 m/s\n$9,3,+1,-\n',
    "--columns 1,2",
  ],
])("--out keeps every cell of %j", (text, flags) => {
  const { output, read } = folderWith({ "in.csv": text });
  output(`cluster in.csv --k 2 --out out.csv ${flags}`);
  const added = text.includes(";") ? /(;[^;\n]*){3}$/gm : /(,[^,\n]*){3}$/gm;
  expect(read("out.csv").replace("\ufeff", "").replace(added, "")).toBe(text);
});

test.skipIf(process.platform === "win32")(
  "--out adds to a log, and keeps a file's mode, owner and names",
  () => {
    const { run, output, read, folder } = folderWith({
      log: "earlier\n",
      "shared.csv": "",
      "twin.csv": "",
    });
    const at = (name: string) => join(folder, name);
    const log = openSync(at("log"), "a");
    run("rank teachers.json --out /dev/stdout", { stdio: ["ignore", log, "pipe"] });
    closeSync(log);
    expect(read("log")).toMatch(/^earlier\nrank,.*ranks first/s);

    chmodSync(at("shared.csv"), 0o666);
    if (process.getuid() === 0) chownSync(at("shared.csv"), 1234, 1234);
    const { mode, uid, gid } = statSync(at("shared.csv"));
    linkSync(at("twin.csv"), at("other.csv"));
    symlinkSync("later.svg", at("link.svg"));
    output("rank teachers.json --out shared.csv --plot link.svg --report twin.csv");
    expect(statSync(at("shared.csv"))).toMatchObject({ mode, uid, gid });
    expect([lstatSync(at("link.svg")).isSymbolicLink(), read("later.svg").slice(0, 4)]).toEqual([
      true,
      "<svg",
    ]);
    expect(read("other.csv")).toMatch("<!doctype");
  },
);

test("a model finds its columns by name in any order, and under a name that is written twice", () => {
  const rows = "\n0,9\n1,8\n9,0\n8,2";
  const { json } = folderWith({ "ab.csv": `a,b${rows}`, "vv.csv": `v,v${rows}` });
  const { labels } = json("cluster ab.csv --k 2 --save m.json");
  expect(json("cluster ab.csv --model m.json --columns b,a")).toEqual({ labels });
  json("cluster vv.csv --k 2 --save m.json");
  expect(json("cluster vv.csv --model m.json")).toEqual({ labels });
  json("fit vv.csv --degree 1 --save m.json");
  expect(json("fit vv.csv --model m.json").predicted[0]).toBeCloseTo(9, 0);
});

test("suggestions keep the ids of their baskets", () => {
  const { output, read } = folderWith({
    "in.csv": "order,item\nA7,tea\nA7,milk\nB2,tea\nB2,milk\nC1,jam\nD4,tea",
  });
  output("rules in.csv --basket order --item item --save m.json");
  output("rules in.csv --basket order --item item --model m.json --out out.csv");
  expect(read("out.csv")).toMatch(/^order,basket,suggestions\nA7,.*\nD4,tea,milk\n$/s);
});

const BOOK = workbook({
  Sales: [
    ["Sales report"],
    [],
    ["day", "sold"],
    ...times(4, (i) => [new Date(Date.UTC(2024, 0, 1 + i, 8, 20)), 1.125 + i * 500]),
  ],
  Carts: [["whole milk", "bun"], ["whole milk", "bun"], ["tea"]],
  Pairs: [
    ["a", "b", "value"],
    ["X", "Y", 3],
  ],
});

test("each subcommand reads a workbook's first sheet, or that of a name or place", () => {
  const { json, output, read } = folderWith({ "in.xlsx": BOOK });
  output("fit in.xlsx --out out.csv");
  expect(read("out.csv")).toMatch(
    /^day,sold,.*\n2024-01-01 08:20:00,1.125,.*\n2024-01-02 08:20:00,501.125,/,
  );
  expect(
    json("rules in.xlsx --sheet carts")
      .rules.flatMap((rule) => rule.antecedent)
      .sort(),
  ).toEqual(["bun", "whole milk"]);
  expect(json("rank in.xlsx --sheet 3").scores.X).toBeCloseTo(0.75, 9);
});

test.each([
  ["fit in.xlsx --sheet May", '--sheet is "May"; expected one of "Sales", "Carts", "Pairs"'],
  ["fit melons.csv --sheet 1", "--sheet is for .xlsx"],
  ["fit cut.xlsx", "no .xlsx workbook that can be read"],
  ["fit far.xlsx", "the limit is 30,000,000 cells"],
  ["fit in.xlsx --out out.xlsx", "not a workbook"],
])("%s is refused", (line, message) => {
  const far = workbook({ Far: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' });
  const { run } = folderWith({ "in.xlsx": BOOK, "cut.xlsx": BOOK.slice(0, 300), "far.xlsx": far });
  expect(run(line).stderr).toMatch(message);
});

test("a cover sheet is refused with the flag that chooses another", () => {
  const Data = [["x", "y"], ...times(4, (i) => [i, 2 * i])];
  const { run, json } = folderWith({
    "in.xlsx": workbook({ About: [["Sales report"], ["Year", 2024]], Data }),
  });
  expect(run("fit in.xlsx").stderr).toMatch('"About", "Data" with --sheet');
  expect(json("fit in.xlsx --sheet data").coefficients[1]).toBeCloseTo(2, 9);
});

test("decimal commas that were typed as text stand beside a workbook's own numbers", () => {
  const Data = [
    ["x", "y"],
    [0.125, "1,25"],
    [1.125, "3,25"],
    [2.125, 5.25],
    [3.125, "7,25"],
  ];
  const { coefficients } = folderWith({ "in.xlsx": workbook({ Data }) }).json("fit in.xlsx");
  expect(coefficients).toEqual([expect.closeTo(1, 9), expect.closeTo(2, 9)]);
});

test("a table of 0 and 1 that is read as rows is refused with the layout to give", () => {
  const { stderr } = folderWith().run("rules - --layout rows", { input: "1,0,1\n0,1,0" });
  expect(stderr).toMatch("--layout one-hot");
});
