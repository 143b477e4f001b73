import { expect, test } from "vitest";
import * as promised from "../../src/async/index.js";
import { ahp, answer, priorities, questions } from "../../src/index.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";

const alternatives = ["X", "Y", "Z"];
const half = { judgments: [["X", "Y", 9]] };
const whole = (value) => ({
  judgments: [
    ["X", "Y", value],
    ["Y", "Z", 2],
    ["X", "Z", 3],
  ],
});
const judgeWeights = { ann: 1, bo: 5, cy: 2, di: 3 };

test.each(["judgments", "priorities"])(
  "aggregating %s, unfinished and absent judges are named, and change nothing",
  async (aggregate) => {
    const judges = { ann: whole(2), cy: whole(1 / 4) };
    const decision = { name: "G", alternatives, judgeWeights, judges: { bo: half, ...judges } };
    const found = ahp(decision, { aggregate });
    const without = ahp({ ...decision, judges, judgeWeights: { ann: 1, cy: 2 } }, { aggregate });
    const figures = (result) => [
      ...Object.values(result.scores),
      result.cr,
      result.consensus,
      ...result.robustness({ trials: 20 }).map(({ max }) => max),
    ];
    expectNear(figures(found), figures(without));
    expect(found.rankReversals()).toEqual(without.rankReversals());
    expect([found.leftOut, found.nodes[0].leftOut, without.leftOut]).toEqual([
      ["bo", "di"],
      ["bo"],
      [],
    ]);
    expect(viaJSON(await promised.ahp(decision, { aggregate }))).toEqual(viaJSON(found));
  },
);

test("priorities leaves out the same judges", () => {
  const judges = { bo: { items: alternatives, ...half }, ann: whole(2) };
  const group = priorities({ judges, judgeWeights });
  expect([group.leftOut, Object.keys(group.judges)]).toEqual([["bo", "cy", "di"], ["ann"]]);
  expect(group.weights).toEqual(group.judges.ann.weights);
});

test("a node is refused while no judge who counts has linked its items", () => {
  const decision = {
    name: "G",
    alternatives,
    judges: { ann: whole(2), bo: half },
    judgeWeights: { ann: 0, bo: 1 },
  };
  expectRefusal(() => ahp(decision), "INVALID_INPUT", 'judge "bo": no judgment links');
});

test("a judge who has begun is asked before one who has not", () => {
  const open = questions({ name: "G", alternatives, judgeWeights, judges: { cy: half } });
  expect(open[0]).toMatchObject({ judge: "cy", required: true });
});

test("a panel's interview runs in any order, with a result just when no question is required", () => {
  forSeeds(12, ({ below, pick, judgment }) => {
    let decision = {
      name: "G",
      alternatives,
      judgeWeights: { ann: below(2), bo: 2, cy: 1 },
      children: [
        { name: "cost" },
        { name: "fun", judges: {}, children: [{ name: "sun", judges: {} }] },
      ],
    };
    for (let open = questions(decision); open.length > 0; open = questions(decision)) {
      if (open.some(({ required }) => required))
        expectRefusal(() => ahp(decision), "INVALID_INPUT");
      else expect(ahp(decision).ranking).toHaveLength(3);
      decision = answer(decision, pick(open), judgment());
    }
    expect(ahp(decision)).toMatchObject({ leftOut: [], tested: true });
  });
});
