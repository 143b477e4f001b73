import { describe, expect, test } from "vitest";
import { ahp, priorities } from "../../src/index.js";
import { judgedMatrix, panelDecision, panelOf, scored, soundJudge } from "../support/decisions.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, reciprocal, times } from "../support/random.js";

const triad = (ab, ac, bc) => reciprocal(3, (i, j) => [ab, ac, bc][i + j - 1]);
const [SOUND, CYCLE, REVERSED_CYCLE, CHAIN] = [
  triad(2, 4, 2),
  triad(5, 1 / 5, 5),
  triad(1 / 5, 5, 1 / 5),
  triad(2, null, 2),
];

/** The shares of some 400 nodes, and of their hierarchies, that are called consistent. */
function consistentShares(n, panel, aggregate) {
  const results = times(Math.ceil(400 / (n + 1)), () =>
    ahp(panelDecision(n, panel), { aggregate }),
  );
  const shareOf = (list) =>
    list.filter(({ verdict }) => verdict === "consistent").length / list.length;
  return [shareOf(results.flatMap(({ nodes }) => nodes)), shareOf(results)];
}

describe.each(["judgments", "priorities"])("aggregating %s", (aggregate) => {
  test.each([
    [12, 3, "all"],
    [12, 4, "all"],
    [12, 7, "all"],
    [30, 3, "all"],
    [2, 4, "all"],
    [3, 4, "all"],
    [5, 5, "all"],
    [12, 5, 2],
  ])(
    "%i random judges of %i items, with %s spare pairs, pass in under 3 of 100 panels",
    (size, n, spare) => {
      const random = draws(100 * size + n);
      const panel = () =>
        panelOf(size, () =>
          judgedMatrix(random, n, random.judgment, spare === "all" ? undefined : spare),
        );
      for (const share of consistentShares(n, panel, aggregate)) expect(share).toBeLessThan(0.03);
    },
  );

  test.each([
    [3, 4],
    [5, 3],
    [12, 3],
    [12, 7],
  ])("%i sound judges of %i items stay consistent, though their opinions differ", (size, n) => {
    const random = draws(100 * size + n);
    const panel = () => panelOf(size, () => judgedMatrix(random, n, soundJudge(random, n)));
    for (const share of consistentShares(n, panel, aggregate)) expect(share).toBeGreaterThan(0.95);
  });
});

test("errors that cancel leave the ratio at 0, but not the verdict", () => {
  const group = priorities({ judges: { ann: CYCLE, bo: REVERSED_CYCLE } });
  expectNear([group.cr, group.typicalCr], [0, priorities(CYCLE).cr]);
  expect([group.verdict, group.askAgain.toSorted()]).toEqual(["inconsistent", ["ann", "bo"]]);
});

test.each([
  [{ ann: 1, bo: 1, cy: 1 }, "consistent", ["cy"]],
  [{ ann: 0.1, bo: 0.2, cy: 0.3 }, "marginal", ["cy"]],
  [{ ann: 1, bo: 1, cy: 3 }, "marginal", ["cy"]],
  [{ ann: 1, bo: 1, cy: 0 }, "consistent", []],
])(
  "with the weights %j, one careless judge leaves a group %s",
  (judgeWeights, verdict, askAgain) => {
    const judges = { ann: SOUND, bo: SOUND, cy: triad(2, 1, 2) };
    expect(priorities({ judges, judgeWeights })).toMatchObject({ verdict, askAgain });
  },
);

test("judges who are not tested, or give scores, do not vouch for a group", () => {
  const scores = { scores: { 0: 1, 1: 2, 2: 3 }, better: "higher" };
  const judges = { ann: CHAIN, bo: CHAIN, cy: scores, di: scores };
  expect(priorities({ judges }).tested).toBe(false);
  expect(priorities({ judges: { ...judges, ed: CYCLE } })).toMatchObject({
    tested: true,
    verdict: "inconsistent",
  });
});

test("it takes one judgment more than the links to test a comparison", () => {
  forSeeds(20, (random) => {
    const n = 3 + random.below(6);
    const tested = (spare) => priorities(judgedMatrix(random, n, random.judgment, spare)).tested;
    expect([tested(0), tested(1), tested(undefined)]).toEqual([false, true, true]);
  });
  expect(priorities({ scores: { a: 1, b: 2 }, better: "lower" })).toMatchObject({
    tested: true,
    measured: true,
  });
});

test.each([
  [{ matrix: SOUND }, "consistent", true],
  [{ matrix: CYCLE }, "inconsistent", true],
  [{ matrix: CHAIN }, "consistent", false],
  [scored("light", { X: 1, Y: 2, Z: 3 }), "consistent", true],
])("a hierarchy with a light criterion of %j is %s, and tested is %s", (light, verdict, tested) => {
  const decision = ahp({
    name: "Goal",
    alternatives: ["X", "Y", "Z"],
    judgments: [["heavy", "light", 99]],
    children: [
      { name: "heavy", matrix: SOUND },
      { name: "light", ...light },
    ],
  });
  expect(decision.cr).toBeLessThan(0.1);
  expect(decision).toMatchObject({ verdict, tested });
});

test("all the pairs of a lone cycle tie, and no pair outside it", () => {
  forSeeds(150, ({ below, judgment }) => {
    const cycle = 3 + below(4);
    const matrix = reciprocal(cycle + below(3), (i, j) =>
      j === i + 1 || (i === 0 && j === cycle - 1) ? judgment() : null,
    );
    const { cr, revisions } = priorities(matrix);
    if (cr < 0.01) return;
    const tied = [revisions[0], ...revisions[0].tiedWith];
    const pairs = [...times(cycle - 1, (i) => `${i}:${i + 1}`), `0:${cycle - 1}`];
    expect(tied.map(({ a, b }) => `${a}:${b}`).sort()).toEqual(pairs.sort());
    for (const { a, b, given } of tied) expect(given).toBe(matrix[a][b]);
  });
});

test.each([
  ["one is at the end of the scale", triad(9, 9, 9)],
  [
    "they are not reciprocal",
    [
      [1, 3, 0.5],
      [0.3, 1, 4],
      [2, 0.2, 1],
    ],
  ],
])("the pairs of three items tie though %s", (_, matrix) => {
  expect(priorities(matrix, { asTyped: true }).revisions[0].tiedWith).toHaveLength(2);
});

test("a cycle among many items that are otherwise equal is a tie of its three pairs", () => {
  const matrix = reciprocal(8, (i, j) => (j < 3 ? CYCLE[i][j] : 1));
  const [first] = priorities(matrix).revisions;
  expect([first, ...first.tiedWith].map(({ a, b }) => a + b).sort()).toEqual(["01", "02", "12"]);
});
