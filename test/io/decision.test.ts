import { expect, test } from "vitest";
import { stringify } from "yaml";
import { ahp } from "../../src/index.js";
import { readDecision } from "../../src/io/index.js";
import { teachers } from "../support/data.js";
import { expectNear, expectRefusal } from "../support/expectations.js";

const MATRIX = ",a,b,c\na,1,2,4\nb,1/2,1,2\nc,1/4,1/2,1";

test("JSON and YAML give the same decision", () => {
  const json = JSON.stringify(teachers(), null, "\t");
  const large = json + " ".repeat(600_000);
  for (const text of [json, `\ufeff${json.replaceAll("\n", "\r")}`, large, stringify(teachers())]) {
    expect(readDecision(text)).toEqual(teachers());
  }
});

test("a repeated key is refused in a large file too, and a colon in a name is none", () => {
  const padded = (json) => json + " ".repeat(600_000);
  const scores = (second) => padded(`{ "scores": { "a:": 1, "${second}": 2 } }`);
  expectRefusal(() => readDecision(scores("a:")), "INVALID_INPUT", "key is repeated");
  expect(readDecision(scores("b\\u003a")).scores).toEqual({ "a:": 1, "b:": 2 });
});

test("a file that nests past the stack is refused", () => {
  const text = `${'{ "children": ['.repeat(50_000)}${"]}".repeat(50_000)}`;
  expectRefusal(() => readDecision(text), "LIMIT", "nests far more levels");
});

test.each([
  [MATRIX, "abc"],
  [`Criteria, 2024\n\n${MATRIX.replace(",a", "versus,a")}`, "abc"],
  [";a;b;c\nC;0,25;0,5;1\nA;1;2;4\nB;0,5;1;2", "abc"],
  ["a,b,c\n1,2,4\n,1,2\n,,1", "abc"],
  ["a b c\na 1 2 4\nb 1/2 1 2\nc 1/4 1/2 1", "abc"],
  ["a\t1\t2\t\nb\t½\t1\t2\nc\t\t1 / 2\t1", "abc"],
  ["a,b,c\nb,1/2,1,2\nc,1/4,1/2,1\na,1,2,4", "abc"],
  ["c,b,a,\n4,2,1,a\n2,1,1/2,b\n1,1/2,1/4,c", "abc"],
  [",a,b,c,Remarks\na,1,2,4,sure\nb,1/2,1,2\nc,1/4,1/2,1,guess", "abc"],
  ["1,2,4\n1/2,1,2\n1/4,1/2,1", "123"],
  [",1,2,3\n1,1,2,4\n2,1/2,1,2\n3,1/4,1/2,1", "123"],
  [`${MATRIX}\nSum,1.75,3.5,7`, "abc"],
  [",a,b,c,priority\na,1,2,4,57%\nb,1/2,1,2,29%\nc,1/4,1/2,1,14%\nTotal,1.75,3.5,7,100%", "abc"],
  [",a,b,c\na,x,2,n/a\nb,,x,2\nc,NA,,x", "abc"],
  ["  a b c\na 1 2 4\nb   1 2\nc     1", "abc"],
  ["a - 2 4\nb - 2\nc -", "abc"],
  [MATRIX.replace(/^/gm, ",,"), "abc"],
  [`Criteria weights,,,,\n,,,,\n${MATRIX.replace(/^/gm, ",")}`, "abc"],
  [",1,2,4\n,1/2,1,2\n,1/4,1/2,1", "123"],
  ["Criteria\n\n| |a|b|c|\n|--|:-:|--:|:--|\n|a|1|2|4|\n|b||1|2|\n|c|||1|", "abc"],
  ["| |a|b|c|\n|---|---|---|---|\n|a|1|2|4|\n|b||1|2|\n|c|||1|", "abc"],
  ["[[1, 2, 4], [0.5, 1, 2], [0.25, 0.5, 1]]", "123"],
  ["items: [a, b, c]\njudgments:\n  - [a, b, 2]\n  - [c, b, 1/2]", "abc"],
  ['{ "scores": { "a": 4, "b": 2, "c": 1 }, "better": "higher" }', "abc"],
])("%j is one comparison", (text, names) => {
  const { scores } = ahp(readDecision(text));
  expect(Object.keys(scores).join("")).toBe(names);
  expectNear(Object.values(scores), [4 / 7, 2 / 7, 1 / 7], 1e-9);
});

test.each([
  [MATRIX.replace("b,1/2", "b,02-Jan"), 'Line 3, column "a" is "02-Jan"'],
  [MATRIX.replace("a,1,2", "a,1,-2"), 'Line 2, column "b" is "-2"'],
  [MATRIX.replace("\nc,", "\nd,"), 'Column "c" has no row'],
  [`${MATRIX}\nweight,1.75,3.5,7`, "names 3 items, but 4 rows follow"],
  [",a,b,weight\na,1,2,4\nb,1/2,1,2", "names 3 items, but 2 rows follow"],
  [",a,b\na,1,50%\nb,,1", 'Line 2, column "b" is "50%"'],
  ["1,2,4\n1/2,1,2", "Line 1 has 3 judgments"],
  ['{\n"name": "a",\n"name": "b"\n}', "Line 3 is not valid JSON"],
  ["name: a\n  children: [", "is not valid YAML"],
  ['// mine\n{ "name": "a" }', "Line 1 is a comment"],
  [",a,b,c,d\na,1,3,2,0.25\nb,,1,2,0.25\nc,,,1,0.5", "names 4 items, but 3 rows follow"],
  [",1,5\n,,1\n,,", "Line 1 has 3 judgments"],
  ['{\n"name": "a",\n"name": "\\u003a"\n}', "Line 3 is not valid JSON"],
  ["just words", "no decision"],
])("%j is refused", (text, message) => {
  expectRefusal(() => readDecision(text), "INVALID_INPUT", message);
});

test("a matrix's title, sums and weights are told", () => {
  const notes = [];
  const text = "Cars\n,a,b,Weight\na,1,3,0.75\nb,1/3,1,0.25\nSum,1.33,4,1";
  readDecision(text, { onNote: (note) => notes.push(note) });
  expect(notes).toEqual(["sums", '"Weight"', "title"].map((word) => expect.stringContaining(word)));
});
