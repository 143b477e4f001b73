import { expect, test } from "vitest";
import { stringify } from "yaml";
import { ahp, answer, priorities, prioritiesBatch, questions } from "../../src/index.js";
import { readDecision } from "../../src/io/index.js";
import { randomDecision } from "../support/decisions.js";
import { reciprocal, times } from "../support/random.js";
import { mutateText, someOf } from "./mutation.js";
import { expectShares, expectWithin, fuzz } from "./outcome.js";

const ITEMS = ["a", "__proto__", "constructor", "d"];

function drawComparison({ pick, below, judgment, uniform }) {
  const ratio = pick([judgment, judgment, () => pick([1e12, 1e-12, 1])]);
  const scores = Object.fromEntries(ITEMS.map((item) => [item, 1 + uniform()]));
  return pick([
    { items: ITEMS, matrix: reciprocal(4, (i, j) => (j > i + 1 && below(2) ? null : ratio())) },
    { items: ITEMS, judgments: times(3, (i) => [ITEMS[i], ITEMS[i + 1], ratio()]) },
    { scores, better: pick(["higher", "lower"]) },
    { scores, better: "higher", range: [0, 3] },
  ]);
}

const drawGroup = (random) => ({
  judges: { ann: drawComparison(random), bo: drawComparison(random) },
  judgeWeights: { ann: 1, bo: 2 },
});

function drawDecision(random) {
  if (random.below(4) === 0) return randomDecision(random);
  const root = { name: "root", ...random.pick([drawComparison, drawGroup])(random) };
  if (random.below(3) === 0) return { ...root, children: ITEMS.map((name) => ({ name })) };
  const children = ITEMS.map((name) => ({ name, ...drawComparison(random) }));
  return { ...root, version: 1, description: "text", alternatives: ITEMS, children };
}

function drawOptions(random, more = {}) {
  const method = random.pick(["geometric", "columnMean"]);
  const randomIndex = random.pick(["saaty2005", 0.9, [0, 0, 0.5, 0.9]]);
  return someOf({ method, randomIndex, asTyped: true, ...more }, random);
}

test("priorities and prioritiesBatch answer or refuse", () => {
  fuzz(1000, (random, tryCall) => {
    const matrix = reciprocal(3, random.judgment);
    const comparison = random.pick([drawComparison, drawGroup, () => matrix])(random);
    const options = drawOptions(random, { aggregate: "priorities" });
    tryCall(priorities, [comparison, options], ({ weights, consensus }) => {
      expectShares(weights);
      expectWithin([consensus ?? 0], 0, 1);
    });
    tryCall(prioritiesBatch, [matrix.flat(), 3, drawOptions(random)], ({ weights }, _data, n) => {
      for (let at = 0; at < weights.length; at += n) expectShares(weights.subarray(at, at + n));
    });
  });
});

test("ahp and the methods of its decision answer or refuse", () => {
  fuzz(500, (random, tryCall) => {
    const options = drawOptions(random, { aggregate: "priorities", synthesis: "ideal" });
    tryCall(ahp, [drawDecision(random), options], (decision) => {
      expectShares(Object.values(decision.scores));
      tryCall(
        () => decision.sensitivity(),
        [0],
        (tippings) =>
          expectWithin(
            tippings.map(({ weight }) => weight),
            0,
            1,
          ),
      );
      tryCall(() => decision.rankReversals(), [0]);
      tryCall(
        (path, weight) => decision.scoresAt(path, weight),
        [["root", decision.nodes[0].items[0]], 0.5],
        (scores) => expectShares(Object.values(scores)),
      );
      // Without options it would rightly run all its 10,000 trials.
      tryCall((trials, seed) => decision.robustness({ trials: trials ?? null, seed }), [4, 1]);
    });
  });
});

test("questions and answer give a decision that can be read again, or refuse", () => {
  fuzz(600, (random, tryCall) => {
    const blank = { name: "root", alternatives: ITEMS, children: [{ name: "a" }, { name: "b" }] };
    const decision = random.below(3) ? drawDecision(random) : blank;
    const asked = someOf({ judge: "ann" }, random);
    tryCall(questions, [decision, asked], (open) => {
      for (const { a, b } of open) expect(a).not.toBe(b);
    });
    const question = random.pick(questions(decision)) ?? { path: ["root"], a: "a", b: "d" };
    tryCall(answer, [decision, question, random.pick([3, "1/5", null])], (answered, given) => {
      expect(answered.name).toBe(given.name);
      expect(Object.keys(answered.judgeWeights ?? {})).toEqual(
        Object.keys(given.judgeWeights ?? {}),
      );
    });
  });
});

test("a spoilt decision file is refused, or ranks", () => {
  fuzz(300, (random, tryCall) => {
    const csv = () => ",a,b,c\na,1,3,5\nb,1/3,1,2\nc,0.2,0.5,1\n";
    const text = random.pick([JSON.stringify, stringify, csv])(drawDecision(random));
    const check = ({ scores }) => expectShares(Object.values(scores));
    tryCall((text) => ahp(readDecision(text)), [text], check, mutateText);
  });
});
