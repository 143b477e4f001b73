// An error's fields, and its wording for a person who knows the options under other names.
import { expect, test } from "vitest";
import * as offloaded from "../src/async/index.js";
import * as quern from "../src/index.js";
import { NumericRows, readBaskets, readColumns } from "../src/io/index.js";
import { runProgram } from "./support/programs.js";
import { times } from "./support/random.js";

const BASKETS = times(40, (i) =>
  times(6, (item) => item).filter((item) => (i + 1) % (item + 1) < 2),
);
const NOTHING = { scores: { a: 0, b: 1 }, better: "higher", range: [0, 1] };

async function errorOf(call, library = quern) {
  try {
    await call(library);
  } catch (error) {
    if (error instanceof quern.QuernError) return error;
    throw error;
  }
  throw new Error(`${call} was not refused`);
}

const tooManyRules = ({ apriori }) =>
  apriori(BASKETS, { minCount: 1, minConfidence: 0.01, limit: 70 });
const notReciprocal = ({ priorities }) =>
  priorities([
    [1, 2],
    [2, 1],
  ]);

test.each([
  [{ argument: "points", row: 1, column: 0 }, (q) => q.kmeans([[1], ["a"]])],
  [
    { argument: "points", row: 2, column: "b" },
    (q) => q.kmeans({ a: [1, 2, 3], b: Float32Array.of(1, 2, NaN) }, { features: ["a", "b"] }),
  ],
  [{ argument: "points", column: "c" }, (q) => q.standardize([{ a: 1 }], { features: ["c"] })],
  [{ argument: "points", options: ["k", "fewerPoints"] }, (q) => q.kmeans([1, 2], { k: 3 })],
  [
    { argument: "points", row: 1, options: ["metric"] },
    (q) =>
      q.kmeans(
        [
          [1, 1],
          [0, 0],
        ],
        { k: 1, metric: "cosine" },
      ),
  ],
  [{ argument: "y", row: 1, options: ["missing"] }, (q) => q.polyfit([1, 2], [1, null])],
  [
    { argument: "table", row: 0, column: "t" },
    (q) => q.polyfit([{ t: "a", v: 1 }], { x: "t", y: "v" }),
  ],
  [{ argument: "labels", row: 1 }, (q) => q.silhouette([1, 2, 3], [0, null, 1])],
  [{ argument: "baskets", row: 1 }, (q) => q.apriori([["a"], [{}]])],
  [{ argument: "comparison", options: ["asTyped"] }, notReciprocal],
  [{ options: ["measures"] }, (q) => q.apriori(BASKETS, { measures: ["none"] })],
  [
    { line: 3, column: "b", options: ["skipIncomplete"] },
    () => readColumns("a,b\n1,2\n3,\n4,5").values(1),
  ],
  [{ options: ["basket", "item", "layout"] }, () => readBaskets("order,item\n1,a\n1,b\n2,a")],
])("an error has the fields %j, from a worker too", async (fields, call) => {
  const [here, there] = [await errorOf(call), await errorOf(call, offloaded)];
  expect({ ...here }).toStrictEqual({ name: "QuernError", code: here.code, ...fields });
  expect([{ ...there }, there.message]).toStrictEqual([{ ...here }, here.message]);
});

test.each([
  [/^--k is 3, but .* --fewerPoints/, (q) => q.kmeans([1, 2], { k: 3 })],
  [/^--k is 2, but --init has .* Leave --k out/, (q) => q.kmeans([1, 2], { k: 2, init: [1] })],
  [
    /^--maxDegree and --criterion are for --degree "auto", but --degree is/,
    (q) => q.polyfit([1, 2], [1, 2], { degree: 1, maxDegree: 1 }),
  ],
  [/rules, which is --limit\..* or --consequent, or raise --limit/, tooManyRules],
  [
    /itemsets, which is --limit\..* --kind .* a few with --top/,
    (q) => q.frequentItemsets(BASKETS, { minCount: 1, limit: 2 }),
  ],
  [/set --asTyped/, notReciprocal],
  [
    /Set --aggregate to/,
    (q) => q.priorities({ judges: { x: NOTHING, y: { judgments: [["a", "b", 2]] } } }),
  ],
  [
    /no column "the option minCount"/,
    (q) => q.kmeans([{ a: 1 }], { features: ["the option minCount"] }),
  ],
])("with flags for options, a message reads %s", async (expected, call) => {
  expect((await errorOf(call)).messageWith((option) => `--${option}`)).toMatch(expected);
});

test("advice on an option that the reader lacks is left out", async () => {
  const nameOf = (option) =>
    ["minCount", "maxLength", "limit"].includes(option) ? `<${option}>` : undefined;
  expect((await errorOf(tooManyRules)).messageWith(nameOf)).toMatch(
    /<limit>\. .*<minCount> \d+( would fit)?\.$/,
  );
  expect((await errorOf(notReciprocal)).messageWith(nameOf)).toMatch(/Correct one of them\.$/);
});

test("an error on a file's rows names their line", async () => {
  const rows = new NumericRows(readColumns("a,b\n1,2\n3,\n\n0,0"), [0, 1], {
    skipIncomplete: true,
  });
  const options = { features: rows.names, k: 1, metric: "cosine" };
  const error = rows.inFile(await errorOf(({ kmeans }) => kmeans(rows.named(), options)));
  expect([error.line, error.row, error.message.slice(0, 19)]).toEqual([
    5,
    undefined,
    "Line 5 is all zeros",
  ]);
});

test("the errors of the built readers and plots are QuernErrors", () => {
  const program = `import { QuernError } from "quern";
    import { readTable } from "quern/io";
    import { plotFit } from "quern/plot";
    const thrown = (call) => { try { call(); } catch (error) { return error; } };
    console.log([readTable, plotFit, JSON.parse].map((call) => thrown(call) instanceof QuernError).join());`;
  expect(runProgram(program)).toBe("true,true,false");
});
