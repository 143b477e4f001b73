import { expect, test } from "vitest";
import { runProgram } from "../support/programs.js";

const PRELUDE = `
  import * as quern from "quern";
  const { ahp, apriori, frequentItemsets, kmeans, polyfit, priorities, silhouette } = quern;
  const VALUES = 2 ** 27;
  const times = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));
  const names = (length) => times(length, String);
  const counting = (length) => new Int32Array(length).map((_, i) => i);
  const leaves = (prefix, length) => times(length, (i) => ({ name: prefix + i }));
  const chain = (length, ratio) => ({
    items: names(length),
    judgments: times(length - 1, (i) => [String(i), String(i + 1), ratio]),
  });
  const nested = (levels) => ({ name: "n", children: levels > 1 ? [nested(levels - 1)] : [] });
  function* endless(value) { for (;;) yield value; }`;

/** Makes a call in a process with a capped heap. Gives its error, and the result of a next call. */
function outcomeOf(call: string, heapMegabytes: number) {
  const program = `${PRELUDE}
    let refusal;
    try { ${call}; } catch (error) { refusal = error; }
    const { name, code, message } = refusal ?? {};
    console.log(JSON.stringify({ name, code, message, next: kmeans([0, 1, 9], { k: 2 }).sizes }));`;
  return JSON.parse(runProgram(program, [`--max-old-space-size=${heapMegabytes}`]));
}

const PAST_THE_LIMITS: [call: string, code: string, says: string, heapMegabytes?: number][] = [
  ["kmeans(new Uint8Array(VALUES + 1), { k: 2 })", "LIMIT", "134,217,728"],
  ["kmeans(Array(2 ** 14).fill(times(2 ** 13 + 1)), { k: 2 })", "LIMIT", "134,217,728"],
  ["frequentItemsets([new Uint8Array(VALUES)])", "LIMIT", "134,217,728"],
  ["polyfit([0, 1], [0, 1]).predict(new Uint8Array(VALUES + 1))", "LIMIT", "134,217,728"],
  ["kmeans([0, 1], { k: 2 }).predict(new Uint8Array(VALUES + 1))", "LIMIT", "134,217,728"],
  ['polyfit(Array(VALUES + 1), Array(VALUES + 1), { missing: "drop" })', "LIMIT", "134,217,728"],
  ["polyfit(times(200), times(200), { degree: 101 })", "INVALID_OPTION", "0 to 100"],
  ["kmeans([times(100_001)], { k: 1 })", "LIMIT", "100,000 columns"],
  ["kmeans(times(70_000), { k: 65_537 })", "INVALID_OPTION", "1 to 65536"],
  ["kmeans(times(70_000), { init: times(65_537) })", "LIMIT", "65,536"],
  ["kmeans([0, 1, 2], { k: 2, weights: [1, 1, 0.9e-100] })", "LIMIT", "1e-100"],
  ["frequentItemsets([counting(16_000_001)])", "LIMIT", "16,000,000 distinct items", 1536],
  ["silhouette(new Uint8Array(16_000_001), counting(16_000_001))", "LIMIT", "16,000,000", 1536],
  ['frequentItemsets([endless("a")])', "LIMIT", "16,000,000 values", 512],
  ['frequentItemsets([["a"]]).count(endless("a"))', "LIMIT", "16,000,000 values", 512],
  ["frequentItemsets([times(24)], { minCount: 1 })", "LIMIT", "10,000,000 itemsets"],
  ["apriori([times(15)], { minCount: 1, minConfidence: 0 })", "LIMIT", "10,000,000 rules"],
  ["frequentItemsets([times(27)], { minCount: 1, limit: 1e8 })", "LIMIT", "100,000,000"],
  ["frequentItemsets([[1]], { limit: 1e8 + 1 })", "INVALID_OPTION", "1 to 100000000"],
  ["priorities(chain(1001, 1))", "LIMIT", "1,000 items"],
  ["priorities(chain(2, 1.01e12))", "LIMIT", "1e-12 to 1e12"],
  ["priorities(chain(2, 0.99e-12))", "LIMIT", "1e-12 to 1e12"],
  ["priorities(chain(5, 1.01e10))", "LIMIT", "1e40"],
  ['ahp({ ...nested(1001), alternatives: ["a"] })', "LIMIT", "1,000 levels"],
  [
    'ahp({ name: "n", children: times(200, (i) => ({ name: "c" + i, children: leaves(i + ".", 99) })) })',
    "LIMIT",
    "20,000 nodes",
  ],
  [
    'ahp({ name: "n", alternatives: names(1000), children: leaves("c", 16) })',
    "LIMIT",
    "16,000,000 matrix cells",
  ],
  [
    "priorities({ judges: Object.fromEntries(times(17, (i) => [i, chain(1000, 1)])) })",
    "LIMIT",
    "16,000,000 matrix cells",
  ],
];

test.each(PAST_THE_LIMITS)("%s is refused", (call, code, says, heapMegabytes = 256) => {
  expect(outcomeOf(call, heapMegabytes)).toEqual({
    name: "QuernError",
    code,
    message: expect.stringContaining(says),
    next: [2, 1],
  });
});
