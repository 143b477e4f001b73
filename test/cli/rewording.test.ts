// Rewording goes by the library's words, so these fail when a message changes under it.
import { expect, test } from "vitest";
import {
  apriori,
  frequentItemsets,
  kmeans,
  polyfit,
  priorities,
  QuernError,
} from "../../src/index.js";
import { readBaskets } from "../../src/io/index.js";
import {
  COMMAND_REMEDIES,
  mentions,
  PHRASES,
  reworded,
  withoutCommandRemedies,
} from "../../src/summaries/rewording.js";
import { runProgram } from "../support/programs.js";
import { times } from "../support/random.js";

const BASKETS = times(40, (i) =>
  times(6, (item) => item).filter((item) => (i + 1) % (item + 1) < 2),
);
const OPTIONS =
  "k init fewerPoints degree maxDegree criterion minSupport minCount maxLength maxConsequent consequent limit kind top randomIndex asTyped aggregate basket item layout";
const FLAGS = new Map(OPTIONS.split(" ").map((name) => [name, `--${name}`]));

function messageOf(call: () => unknown): string {
  try {
    call();
  } catch (error) {
    if (error instanceof QuernError) return error.message;
  }
  throw new Error(`${call} was not refused`);
}

const tooManyRules = () => apriori(BASKETS, { minCount: 1, minConfidence: 0.01, limit: 70 });
const notReciprocal = () =>
  priorities([
    [1, 2],
    [2, 1],
  ]);
const longTable = () => readBaskets("order,item\n1,a\n1,b\n2,a");
const scoresOfNothing = { scores: { a: 0, b: 1 }, better: "higher", range: [0, 1] };

const CASES: [RegExp, () => unknown][] = [
  [/^--k is 3, but the table has .* --fewerPoints/, () => kmeans([1, 2], { k: 3 })],
  [/^--init has .* like the table/, () => kmeans([1, 2], { init: [[1, 2]] })],
  [/^--k is 2, but --init has .* Leave --k out/, () => kmeans([1, 2], { k: 2, init: [1] })],
  [
    /--maxDegree and --criterion are for --degree "auto", but --degree is/,
    () => polyfit([1, 2], [1, 2], { degree: 1, maxDegree: 1 }),
  ],
  [/rules, which is --limit\..* or --consequent, or raise --limit/, tooManyRules],
  [
    /itemsets, which is --limit\..* --kind .* a few with --top/,
    () => frequentItemsets(BASKETS, { minCount: 1, limit: 2 }),
  ],
  [/^--randomIndex is .* a list of them/, () => priorities([[1]], { randomIndex: "none" })],
  [/set --asTyped/, notReciprocal],
  [
    /Set --aggregate to/,
    () => priorities({ judges: { x: scoresOfNothing, y: { judgments: [["a", "b", 2]] } } }),
  ],
  [/with --basket, .* with --item\..* set --layout/, longTable],
];

test.each(CASES)("the library's message becomes %s", (expected, call) => {
  expect(reworded(messageOf(call), FLAGS)).toMatch(expected);
});

test("every phrase and remedy that is matched stands in a message of the library", () => {
  const messages = CASES.map(([, call]) => messageOf(call)).join("\n");
  for (const words of [...PHRASES.keys(), ...COMMAND_REMEDIES]) expect(messages).toMatch(words);
});

test("the playground is told of no option that it lacks", () => {
  for (const call of [tooManyRules, notReciprocal]) {
    const message = withoutCommandRemedies(messageOf(call));
    expect(mentions(message, "minSupport", "maxConsequent", "consequent", "asTyped"), message).toBe(
      false,
    );
  }
  expect(mentions(messageOf(longTable), "basket")).toBe(true);
});

test("a user's text is never reworded", () => {
  const message = 'The file has no column "points has the option minCount".';
  expect([reworded(message, FLAGS), mentions(message, "minCount")]).toEqual([message, false]);
});

test("the errors of the built readers and plots are QuernErrors", () => {
  const program = `import { QuernError } from "quern";
    import { readTable } from "quern/io";
    import { plotFit } from "quern/plot";
    const thrown = (call) => { try { call(); } catch (error) { return error; } };
    console.log([readTable, plotFit, JSON.parse].map((call) => thrown(call) instanceof QuernError).join());`;
  expect(runProgram(program)).toBe("true,true,false");
});
