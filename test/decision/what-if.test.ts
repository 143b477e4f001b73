import { expect, test } from "vitest";
import { ahp } from "../../src/index.js";
import { teachers } from "../support/data.js";
import { randomDecision, scored } from "../support/decisions.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";

/** The same decision with one criterion's weight set, and its siblings in proportion. */
function reweighted(decision, result, path, weight) {
  const parentPath = path.slice(0, -1);
  const { items, weights } = result.nodes.find((node) => String(node.path) === String(parentPath));
  const current = weights[items.indexOf(path.at(-1))];
  const scores = Object.fromEntries(
    items.map((item, i) => [
      item,
      item === path.at(-1) ? weight : (weights[i] * (1 - weight)) / (1 - current),
    ]),
  );
  const rebuild = (node) =>
    node.name === parentPath.at(-1)
      ? { ...scored(node.name, scores), children: node.children }
      : { ...node, children: node.children?.map(rebuild) };
  return { ...rebuild(decision), alternatives: decision.alternatives };
}

const mirrored = {
  ...scored("Goal", { first: 0.6, second: 0.4 }),
  alternatives: ["X", "Y"],
  children: [scored("first", { X: 0.7, Y: 0.3 }), scored("second", { X: 0.3, Y: 0.7 })],
};

test("two mirrored criteria tie at a weight of 0.5", () => {
  const decision = ahp(mirrored);
  expectNear([decision.scores.X, decision.scores.Y], [0.54, 0.46]);
  expect(decision.sensitivity()).toMatchObject([
    { criterion: "first", weight: expect.closeTo(0.5, 12), winner: "Y" },
    { criterion: "second", weight: expect.closeTo(0.5, 12), winner: "Y" },
  ]);
});

test("at a reported weight the two tie; before it, and where none is reported, the winner stays", () => {
  let tippings = 0;
  forSeeds(60, (random) => {
    const decision = randomDecision(random);
    const options = { synthesis: random.pick(["ideal", "distributive"]) };
    const result = ahp(decision, options);
    const winner = result.ranking[0].name;
    const at = (path, weight) => ahp(reweighted(decision, result, path, weight), options);
    const reported = result.sensitivity();
    for (const { path, weight, current, winner: next } of reported) {
      const { scores, ranking } = at(path, weight);
      expectNear([scores[next], scores[winner]], [ranking[0].score, ranking[0].score], 1e-10);
      expect(at(path, weight + 1e-7 * (weight - current)).ranking[0].name).toBe(next);
      tippings++;
    }
    for (const { path } of result.nodes.slice(1)) {
      if (reported.some((tipping) => String(tipping.path) === String(path))) continue;
      for (const end of [1e-6, 1 - 1e-6])
        expectNear(at(path, end).scores[winner], at(path, end).ranking[0].score);
    }
  });
  expect(tippings).toBeGreaterThan(100);
});

test.each([
  [2, [5 / 6, 1 / 2, 3 / 4]],
  [1, [1 / 2, 1 / 3, 2 / 3]],
  [9, [1, 8 / 9, 9 / 10]],
])(
  "robustness moves the judgment %i by a step of the scale, and shares ties",
  (value, [wins, min, max]) => {
    const [x] = ahp({
      name: "G",
      alternatives: ["X", "Y"],
      judgments: [["X", "Y", value]],
    }).robustness({ trials: 30_000 });
    expectNear(x.wins, wins, 0.01);
    expectNear([x.min, x.max], [min, max]);
  },
);

test("robustness infers missing judgments anew in each trial", () => {
  const chain = {
    name: "G",
    alternatives: ["a", "b", "c"],
    judgments: [
      ["a", "b", 2],
      ["b", "c", 2],
    ],
  };
  const [a] = ahp(chain).robustness({ trials: 500 });
  expectNear([a.min, a.max], [1 / 3, 9 / 13]);
});

test("robustness follows its seed, and its ranges hold the scores", () => {
  const decision = ahp(teachers());
  expect(decision.robustness({ trials: 999 })).toEqual(
    decision.robustness({ trials: 999, seed: 0 }),
  );
  expect(decision.robustness({ trials: 999 })).not.toEqual(
    decision.robustness({ trials: 999, seed: 1 }),
  );
  expectRefusal(() => decision.robustness({ trials: 0 }), "INVALID_OPTION", "trials");
  forSeeds(20, (random) => {
    const result = ahp(randomDecision(random), {
      aggregate: random.pick(["judgments", "priorities"]),
    });
    const trials = result.robustness({ trials: 400 });
    expectNear(
      trials.reduce((sum, { wins }) => sum + wins, 0),
      1,
    );
    expect(
      trials.every(
        ({ name, min, max }) =>
          min - 1e-12 <= result.scores[name] && result.scores[name] <= max + 1e-12,
      ),
    ).toBe(true);
  });
});

test("rankReversals finds the copy in Belton and Gear's example, which ideal synthesis survives", () => {
  const decision = {
    ...scored("G", { a: 1, b: 1, c: 1 }),
    alternatives: ["A", "B", "C", "D"],
    children: [
      scored("a", { A: 1, B: 9, C: 1, D: 9 }),
      scored("b", { A: 9, B: 1, C: 1, D: 1 }),
      scored("c", { A: 8, B: 9, C: 1, D: 9 }),
    ],
  };
  expect(ahp(decision).rankReversals()).toEqual(["B", "D"]);
  expect(ahp(decision, { synthesis: "ideal" }).rankReversals()).toEqual([]);
});

test("rankReversals agrees with removing each teacher by hand", () => {
  const order = (decision) => ahp(decision).ranking.map(({ name }) => name);
  const { alternatives, children, ...root } = teachers();
  const reversing = alternatives.filter((removed) => {
    const rest = children.map(({ name, matrix, notApplicable = [] }) => {
      const gone = alternatives.filter((item) => !notApplicable.includes(item)).indexOf(removed);
      const cut = (list) => list.filter((_, i) => i !== gone);
      return {
        name,
        matrix: cut(matrix).map(cut),
        notApplicable: [...new Set([...notApplicable, removed])],
      };
    });
    const others = (names) => String(names.filter((name) => name !== removed));
    return others(order({ ...root, alternatives, children: rest })) !== others(order(teachers()));
  });
  expect(reversing.length).toBeGreaterThan(0);
  expect(ahp(teachers()).rankReversals()).toEqual(reversing);
});

test("scoresAt gives the scores of the decision with that weight", () => {
  forSeeds(40, (draws) => {
    const decision = randomDecision(draws);
    const options = { synthesis: draws.pick(["distributive", "ideal"]) };
    const result = ahp(decision, options);
    const node = draws.pick(result.nodes.filter((node) => !node.ratesAlternatives));
    const path = [...node.path, draws.pick(node.items)];
    const weight = 0.05 + 0.9 * draws.uniform();
    const { scores } = ahp(reweighted(decision, result, path, weight), options);
    expectNear(Object.values(result.scoresAt(path, weight)), Object.values(scores), 1e-9);
  });
});

test("scoresAt refuses what is not a criterion or a weight", () => {
  const result = ahp(teachers());
  for (const path of [["Best teacher"], ["Best teacher", "Research", "P2"], "Research", null])
    expectRefusal(() => result.scoresAt(path, 0.5), "INVALID_INPUT", "path");
  expectRefusal(() => result.scoresAt(["Best teacher", "Research"], 2), "INVALID_INPUT", "0 to 1");
});
