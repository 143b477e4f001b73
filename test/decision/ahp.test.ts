import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import schema from "../../schema/decision.schema.json" with { type: "json" };
import { ahp } from "../../src/index.js";
import { teachers } from "../support/data.js";
import { randomDecision, scored } from "../support/decisions.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const scoresOf = (decision, options) => Object.values(ahp(decision, options).scores);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const fitsSchema = new Ajv().compile(schema);

function changed(change) {
  const decision = teachers();
  change(decision, ...decision.children);
  return decision;
}

const published = changed((_, scholarship, research) => {
  scholarship.matrix[0][1] = 2;
  scholarship.matrix[1][0] = "1/2";
  research.matrix[0][2] = "2/3";
});

const nested = {
  name: "Buy",
  alternatives: ["X", "Y"],
  judgments: [["cost", "quality", 3]],
  children: [
    {
      name: "cost",
      judgments: [["price", "upkeep", 1]],
      children: [
        { name: "price", judgments: [["X", "Y", 4]] },
        { name: "upkeep", judgments: [["X", "Y", 1]] },
      ],
    },
    { name: "quality", judgments: [["X", "Y", "1/4"]] },
  ],
};

test("the teachers get their known scores and ratios", () => {
  const decision = ahp(teachers());
  expectNear(
    Object.values(decision.scores),
    [0.148758917935, 0.157470514972, 0.374413045429, 0.124503054674, 0.19485446699],
    5e-13,
  );
  expectNear(
    scoresOf(teachers(), { method: "columnMean" }),
    [0.149692626052, 0.159223396345, 0.371371847505, 0.126142121532, 0.193570008566],
    5e-13,
  );
  expectNear(
    decision.nodes.map(({ cr }) => cr),
    [0.033199, 0.017672, 0.025384, 0],
    5e-7,
  );
  expect(decision.ranking.map(({ name }) => name)).toEqual(["P3", "P5", "P2", "P1", "P4"]);
  expect([decision.nodes[2].items[0], decision.nodes[2].weights[0]]).toEqual(["P1", 0]);
});

test("the published version is refused for its slip, and reproduced asTyped", () => {
  expectRefusal(() => ahp(published), "INVALID_INPUT", '"Best teacher" > "Research"', '"P2":"P4"');
  expectNear(
    scoresOf(published, { method: "columnMean", asTyped: true }),
    [0.146688349486, 0.166932274028, 0.36861996336, 0.125860598595, 0.19189881453],
    5e-13,
  );
});

test("branches may differ in depth", () => {
  const { scores, nodes, contributions } = ahp(nested);
  expectNear([scores.X, scores.Y], [0.5375, 0.4625]);
  expectNear(
    nodes.map(({ globalWeight }) => globalWeight),
    [1, 0.75, 0.375, 0.375, 0.25],
  );
  expect(nodes[3].path).toEqual(["Buy", "cost", "upkeep"]);
  expectNear([contributions.X.cost, contributions.X.quality], [0.4875, 0.05]);
});

test("ideal synthesis rates against the best under each criterion", () => {
  const [x, y] = [0.375 + 0.375 + 0.25 / 4, 0.375 / 4 + 0.375 + 0.25];
  expectNear(scoresOf(nested, { synthesis: "ideal" }), [x / (x + y), y / (x + y)]);
});

test("the hierarchy's ratio counts each node by its global weight", () => {
  const { nodes, cr } = ahp(teachers());
  const shares = [1, ...nodes[0].weights];
  expectNear(
    cr,
    sum(nodes.map(({ ci }, i) => shares[i] * ci)) /
      sum([0.58, 1.12, 0.9, 0.9].map((index, i) => shares[i] * index)),
  );
});

test("without alternatives the leaves are ranked", () => {
  const cost = {
    name: "cost",
    judgments: [["price", "upkeep", 2]],
    children: [{ name: "price" }, { name: "upkeep" }],
  };
  const { scores } = ahp({
    name: "Buy",
    judgments: [["cost", "quality", 3]],
    children: [cost, { name: "quality" }],
  });
  expect(Object.keys(scores)).toEqual(["price", "upkeep", "quality"]);
  expectNear(Object.values(scores), [0.5, 0.25, 0.25]);
});

test("a matrix may name its own order, and any name is safe", () => {
  const decision = ahp({
    name: "G",
    alternatives: ["__proto__", "b"],
    items: ["b", "__proto__"],
    matrix: [
      [1, 3],
      [null, 1],
    ],
  });
  expect(Object.entries(decision.scores)).toEqual([
    ["__proto__", 0.25],
    ["b", 0.75],
  ]);
});

test("a tree may be 1,000 levels deep, and no deeper", () => {
  const chain = (depth) =>
    depth === 1
      ? scored("leaf", { X: 3, Y: 1 })
      : { name: `level ${depth}`, children: [chain(depth - 1)] };
  const decision = ahp({ ...chain(1000), alternatives: ["X", "Y"] });
  expect([decision.scores.X, decision.sensitivity()]).toEqual([0.75, []]);
  expectRefusal(() => ahp({ ...chain(1001), alternatives: ["X", "Y"] }), "LIMIT", "1,000 levels");
});

test("scores sum to 1 and contributions to each score; the input fits the schema and is not changed", () => {
  forSeeds(60, (random) => {
    const decision = randomDecision(random);
    const before = viaJSON(decision);
    const result = ahp(decision, {
      synthesis: random.pick(["ideal", "distributive"]),
      aggregate: random.pick(["judgments", "priorities"]),
    });
    expectNear(sum(Object.values(result.scores)), 1);
    for (const { name, score } of result.ranking)
      expectNear(sum(Object.values(result.contributions[name])), score);
    expect(viaJSON(result).nodes[0]).toMatchObject({ name: "root", revisions: expect.any(Array) });
    expect(viaJSON(decision)).toEqual(before);
    expect(fitsSchema(before), JSON.stringify(fitsSchema.errors)).toBe(true);
  });
});

test.each([
  [
    "a misspelt criterion",
    (root) => root.judgments[0].fill("Reserch", 0, 1),
    '"Best teacher": judgments[0] names "Reserch"',
  ],
  [
    "a repeated criterion",
    (_, a, b) => Object.assign(b, { name: a.name }),
    'children names "Scholarship" twice',
  ],
  [
    "a repeated alternative",
    (root) => root.alternatives.fill("P1", 1, 2),
    'alternatives names "P1" twice',
  ],
  [
    "conflicting judgments",
    (root) => root.judgments.push(["Teaching", "Research", 2]),
    '"Teaching":"Research" is 2',
  ],
  [
    "unlinked items",
    (root) => root.judgments.splice(1),
    'links "Scholarship", "Research" with "Teaching"',
  ],
  ["a zero", (_, a) => a.matrix[0].fill(0, 1, 2), '"Scholarship": matrix[0][1] ("P1":"P2") is 0'],
  [
    "a forgotten notApplicable",
    (_, _a, b) => delete b.notApplicable,
    '"Research": matrix has 4 rows; expected 5',
  ],
  [
    "a misspelt notApplicable",
    (_, _a, b) => b.notApplicable.fill("p1"),
    '"Research": notApplicable names "p1"',
  ],
  ["a criterion with no comparison", (_, a) => delete a.matrix, '"Scholarship": no judgment links'],
  [
    "a missing score",
    (root) => root.children.fill(scored("Scholarship", { P1: 1 }), 0, 1),
    'scores leaves out "P2"',
  ],
  [
    "a cycle",
    (root, a) => Object.assign(a, { matrix: undefined, children: [a] }) && root,
    '"Scholarship" > "Scholarship" is its own descendant',
  ],
  [
    "a cycle through the root",
    (root, a) => Object.assign(a, { matrix: undefined, children: [root] }),
    '"Scholarship" > "Best teacher" is its own descendant',
  ],
  ["a later format", (root) => Object.assign(root, { version: 2 }), "decision.version is 2"],
])("%s is named by its path", (_, spoil, message) => {
  expectRefusal(() => ahp(changed(spoil)), "INVALID_INPUT", message);
});

test.each([
  ["an unknown field", (_, a) => Object.assign(a, { weight: 1 })],
  ["two comparisons", (_, a) => Object.assign(a, { judgments: [] })],
  ["judges beside a matrix", (_, a) => Object.assign(a, { judges: {} })],
  ["a number as text", (root) => root.judgments[0].fill("5", 2)],
  ["a description that is no text", (_, a) => Object.assign(a, { description: {} })],
  ["no name", (_, a) => delete a.name],
  ["a later format", (root) => Object.assign(root, { version: 2 })],
])("the schema and ahp both refuse %s", (_, spoil) => {
  expect(fitsSchema({ ...teachers(), version: 1, $schema: "decision.schema.json" })).toBe(true);
  expect(fitsSchema(changed(spoil))).toBe(false);
  expectRefusal(() => ahp(changed(spoil)), "INVALID_INPUT");
});

test("the comparisons of a decision share the work that extreme judgments may take", () => {
  const { below, uniform } = draws(1);
  const alternatives = times(40, String);
  const links = new Set(times(78, (k) => `${1 + (k >> 1)} ${below(1 + (k >> 1))}`));
  const judgments = [...links].map((link) => [...link.split(" "), 1e6 ** (2 * uniform() - 1)]);
  const decisionOf = (count) => ({
    ...scored("Goal", Object.fromEntries(times(count, (i) => [`c${i}`, 1]))),
    alternatives,
    children: times(count, (i) => ({ name: `c${i}`, judgments })),
  });
  expectNear(sum(scoresOf(decisionOf(2))), 1);
  expectRefusal(() => ahp(decisionOf(1000)), "LIMIT", "too long to settle");
});
