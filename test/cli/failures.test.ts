import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "./command.js";

const FILES = {
  "bad.csv": "x,y\n1,2\n2,oops\n3,4",
  "gbk.csv": Buffer.from("c5a3c4cc0a31", "hex"),
  "wide.csv": "a,b,c\n1,2,-3\n4,5,6",
  "zeros.csv": "a,w\n5,0\n0,0\n2,0",
  "long.csv": "order,item\n1,a\n1,b\n2,a",
};

test.each([
  ["fit bad.csv --out out.csv", 1, /Line 3, column "y" is "oops".*--skip-incomplete/],
  ["cluster gbk.csv", 1, /not UTF-8.*--encoding/],
  ["rules long.csv", 1, /--basket.*--item/],
  ["rank none.json", 1, 'Cannot read "none.json": no such file'],
  ["fit wide.csv --x minCount --y b", 1, 'no column "minCount"'],
  ["fit wide.csv --weights c", 1, 'Line 2, column "c" is "-3"'],
  ["cluster melons.csv --model teachers.json", 1, "is not a model"],
  ["cluster melons.csv --out none/out.csv", 1, "Cannot write"],
  ["fit wide.csv", 2, "--x and --y"],
  ["rules baskets.csv --min-support 5", 2, /--min-support is 5.*--min-count/],
  ["rules baskets.csv --consequent tea", 2, "no basket holds"],
  ["cluster melons.csv --k four", 2, "whole number"],
  ["cluster melons.csv --model m.json --k 2", 2, "cannot be used with"],
  [
    "fit melons.csv --degree 1 --out o.csv --plot p.svg --chart candidates",
    2,
    "no candidates chart",
  ],
  ["cluster wide.csv --k 3", 1, /--k is 3, but the table has .* --fewer-points/],
  ["cluster melons.csv --init melons.csv --k 2", 2, "but --init has 30 centres. Leave --k out"],
  ["fit melons.csv --degree 1 --criterion aic", 2, '--criterion are for --degree "auto"'],
  ["rules baskets.csv --limit 2", 1, /is --limit\..* or --consequent, or raise --limit/],
  ["rules baskets.csv --itemsets --limit 2", 1, /--max-length, ask for --kind .* --top/],
  ["rules baskets.csv --measures size", 2, '--measures is "size"'],
  ["fit long.csv --x order --y item", 1, "The column holds text"],
  ["cluster zeros.csv --metric cosine", 1, /Line 3 is all zeros.* --metric/],
  ["cluster zeros.csv --weights w", 1, 'Every weight in column "w" is 0'],
  ["fit melons.csv --degree \x1b[31m", 2, "\\u001b[31m"],
  ["sort melons.csv", 2, "unknown command"],
])("%s ends with status %i, one line and no file", (line, expected, message) => {
  const { run, folder } = folderWith(FILES);
  const before = readdirSync(folder);
  const { status, stdout, stderr } = run(line);
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^quern: .*\n$/);
  expect([status, stdout, readdirSync(folder)]).toEqual([expected, "", before]);
});

test("a file past the limit is refused unread", () => {
  const { run, folder } = folderWith({ "huge.csv": "" });
  truncateSync(join(folder, "huge.csv"), 5e9);
  expect(run("fit huge.csv").stderr).toMatch("the limit is 500,000,000 bytes");
});

test("the help has examples, also with no arguments", () => {
  const { output } = folderWith();
  expect(output("")).toMatch(/Examples:\n {2}quern fit/);
  expect(output("rules --help")).toMatch(/--min-count.*Examples:\n {2}quern rules/s);
});
