import { expect, test } from "vitest";
import { ahp, answer, questions, SCALE } from "../../src/index.js";
import { teachers } from "../support/data.js";
import { expectNear, expectRefusal } from "../support/expectations.js";

const blank = Object.freeze({
  name: "Trip",
  alternatives: ["sea", "hills", "city", "lake"],
  children: [{ name: "cost" }, { name: "fun", notApplicable: ["lake"] }],
});
const truth = { cost: 3, fun: 1, sea: 1, hills: 2, city: 4, lake: 8 };
const answerAll = (decision, list) =>
  list.reduce(
    (so, question) => answer(so, question, truth[question.a] / truth[question.b]),
    decision,
  );
const required = (decision, options) =>
  questions(decision, options).filter((question) => question.required);

test("the required questions come first, and are just enough for a result", () => {
  expect(questions(blank).map((question) => question.required)).toEqual([
    ...Array(6).fill(true),
    ...Array(4).fill(false),
  ]);
  expectRefusal(
    () => ahp(answerAll(blank, required(blank).slice(1))),
    "INVALID_INPUT",
    "no judgment links",
  );
  expectNear(ahp(answerAll(blank, required(blank))).scores.lake, (0.75 * 8) / 15);
  expect(questions(answerAll(blank, questions(blank)))).toEqual([]);
  expect(questions(teachers())).toEqual([]);
});

test("next come the pairs that are furthest apart, under the weightiest criterion", () => {
  const open = questions(answerAll(blank, required(blank)));
  expect(open[0]).toEqual({
    path: ["Trip", "cost"],
    judge: null,
    a: "sea",
    b: "lake",
    required: false,
  });
  expect(open.at(-1).path).toEqual(["Trip", "fun"]);
});

test("an answer replaces an earlier one, null withdraws it, and the input stays as it was", () => {
  const decision = teachers();
  for (const question of [
    { path: ["Best teacher"], a: "Scholarship", b: "Research" },
    { path: ["Best teacher", "Research"], a: "P2", b: "P5" },
  ]) {
    const withdrawn = answer(decision, question, null);
    expect(questions(withdrawn)).toMatchObject([question]);
    expectNear(
      Object.values(ahp(answer(withdrawn, question, "1/5")).scores),
      Object.values(ahp(decision).scores),
    );
  }
  expect(decision).toEqual(teachers());
});

test("a revision can be applied as an answer", () => {
  const { path, revisions } = ahp(teachers()).nodes[1];
  const revised = answer(teachers(), { path, ...revisions[0] }, revisions[0].suggested);
  expectNear(ahp(revised).nodes[1].cr, revisions[0].cr);
});

test("each judge is asked their own questions", () => {
  const first = answerAll(blank, required(blank, { judge: "parent" }));
  expect(required(first)).toEqual([]);
  const childs = questions(first, { judge: "child" });
  expect(childs.map(({ judge, required }) => [judge, required])).toEqual(
    Array(10).fill(["child", false]),
  );
  const weighted = { ...first, judgeWeights: { parent: 2, child: 1 } };
  expect(questions(weighted).slice(0, 6)).toEqual(childs.slice(0, 6));
  const { nodes, consensus } = ahp(answerAll(weighted, childs));
  expect(Object.keys(nodes[0].judges)).toEqual(["parent", "child"]);
  expectNear(consensus, 1);
});

test("a node with an empty list of judges is still to be answered", () => {
  const decision = { name: "G", alternatives: ["sea", "hills"], judges: {} };
  expectNear(ahp(answerAll(decision, required(decision))).scores.sea, 1 / 3);
});

test("criteria that share one object are answered apart", () => {
  const shared = [];
  const decision = {
    ...blank,
    children: [
      { name: "cost", judgments: shared },
      { name: "fun", judgments: shared },
    ],
  };
  const { children } = answer(decision, { path: ["Trip", "cost"], a: "sea", b: "city" }, 2);
  expect(children.map(({ judgments }) => judgments.length)).toEqual([1, 0]);
});

test("a wrong question or value is refused", () => {
  const [question] = questions(blank);
  expectRefusal(
    () => answer(blank, { ...question, path: ["Tour"] }, 2),
    "INVALID_INPUT",
    "question.path",
  );
  expectRefusal(
    () => answer(blank, { ...question, a: "price" }, 2),
    "INVALID_INPUT",
    'question.a names "price"',
  );
  expectRefusal(() => answer(blank, question, 0), "INVALID_INPUT", "value is 0");
  expectRefusal(
    () =>
      answer(
        teachers(),
        { path: ["Best teacher"], judge: "dean", a: "Teaching", b: "Research" },
        2,
      ),
    "INVALID_INPUT",
    "both judges and judgments",
  );
});

test("SCALE has Saaty's words", () => {
  expect([1, 3, 5, 7, 9].map((value) => SCALE[value])).toEqual([
    "equal",
    "moderate",
    "strong",
    "very strong",
    "extreme",
  ]);
});

test("questions refuses a group whose answers would pass the limit of cells, but not one judge", () => {
  const names = (length) => Array.from({ length }, (_, i) => `n${i}`);
  const decision = {
    name: "Goal",
    alternatives: names(100),
    judgeWeights: Object.fromEntries(names(1601).map((judge) => [judge, 1])),
  };
  expectRefusal(() => questions(decision), "LIMIT", "16,000,000");
  expect(questions(decision, { judge: "n7" })).toHaveLength(4950);
});
