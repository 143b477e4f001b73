import { expect, test } from "vitest";
import { priorities } from "../../src/index.js";
import { normalized } from "../references/eigen.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { reciprocal, times } from "../support/random.js";

const fromUpper = (n, ...values) => reciprocal(n, () => values.shift());
const FOUR = fromUpper(4, 2, 5, 3, 4, 1 / 2, 1 / 3);
const SCALE_VALUES = times(17, (i) => (i < 8 ? 1 / (9 - i) : i - 7));
const withPair = (matrix, a, b, value) =>
  reciprocal(matrix.length, (i, j) => (i === Number(a) && j === Number(b) ? value : matrix[i][j]));

/** Judgments with gaps, of which a chain keeps all items linked. */
const gappy = ({ judgment, below }, n) =>
  reciprocal(n, (i, j) => (j === i + 1 || below(2) ? judgment() : null));

test.each([
  ["eigenvector", [0.47608, 0.20474, 0.07207, 0.24711]],
  ["geometric", [0.47871, 0.20455, 0.07349, 0.24325]],
  ["columnMean", [0.46952, 0.21188, 0.07297, 0.24564]],
])("the %s method has its own weights and the true eigenvalue", (method, weights) => {
  const found = priorities(FOUR, { method });
  expectNear([...found.weights, found.lambdaMax, found.ci], [...weights, 4.17421, 0.05807], 5e-6);
  expect(found.method).toBe(method);
});

test("one and two items are consistent, but not tested", () => {
  expect(viaJSON(priorities([[1]]))).toMatchObject({
    weights: [1],
    ci: 0,
    cr: 0,
    verdict: "consistent",
  });
  expect(
    viaJSON(
      priorities([
        [1, 3],
        ["1/3", 1],
      ]),
    ),
  ).toEqual({
    items: ["0", "1"],
    method: "eigenvector",
    weights: [0.75, 0.25],
    lambdaMax: 2,
    ci: 0,
    cr: 0,
    randomIndex: 0,
    verdict: "consistent",
    tested: false,
    inferred: [],
    revisions: [],
  });
});

test.each([
  [undefined, 0.58, 0.093, "consistent"],
  ["saaty2005", 0.52, 0.1037, "marginal"],
  ["alonsoLamata", 0.5247, 0.1028, "marginal"],
  [0.4914, 0.4914, 0.1097, "marginal"],
  [[0, 0, 0.25], 0.25, 0.2157, "inconsistent"],
])("the random index %s decides the ratio and the verdict", (randomIndex, used, cr, verdict) => {
  const found = priorities(fromUpper(3, 2, 3, 4), { randomIndex });
  expectNear([found.lambdaMax, found.cr], [3.10785, cr], 5e-5);
  expect([found.randomIndex, found.verdict]).toEqual([used, verdict]);
});

test("a cycle among many items is found inconsistent, also past the table's end", () => {
  const cyclic = (n) => priorities(reciprocal(n, (i, j) => (j > 2 ? 1 : j === i + 1 ? 9 : 1 / 9)));
  expectNear(
    [cyclic(11).lambdaMax, cyclic(11).ci, cyclic(16).lambdaMax, cyclic(16).ci],
    [14.06696, 0.3067, 17.96542, 0.13103],
    5e-6,
  );
  expectNear([cyclic(11).cr, cyclic(16).randomIndex], [0.2018, (1.7699 * 16 - 4.3513) / 15], 5e-5);
  expect(cyclic(11).verdict).toBe("inconsistent");
});

test("a consistent matrix gives back its weights, and so does any spanning tree of it", () => {
  forSeeds(60, ({ uniform, below, pick }) => {
    const n = pick([2, 3, 6, 11, 40]);
    const weights = normalized(times(n, () => 100 ** uniform()));
    const parents = times(n, (j) => pick([j - 1, below(j)]));
    const method = pick(["eigenvector", "geometric", "columnMean"]);
    for (const given of [() => true, (i, j) => parents[j] === i]) {
      const found = priorities(
        reciprocal(n, (i, j) => (given(i, j) ? weights[i] / weights[j] : null)),
        { method },
      );
      expectNear(found.weights, weights, 1e-11);
      expect([found.cr, found.revisions]).toEqual([0, []]);
    }
  });
});

test("reordering the items reorders the weights", () => {
  forSeeds(60, (random) => {
    const matrix = gappy(random, 3 + random.below(7));
    const order = random.shuffled([...matrix.keys()]);
    const { weights } = priorities(matrix);
    expectNear(
      priorities(order.map((i) => order.map((j) => matrix[i][j]))).weights,
      order.map((i) => weights[i]),
      1e-9,
    );
  });
});

test("no other value of an inferred judgment gives a lower eigenvalue", () => {
  forSeeds(40, (random) => {
    const matrix = gappy(random, 3 + random.below(6));
    const { inferred, lambdaMax } = priorities(matrix);
    const filled = inferred.reduce((so, { a, b, value }) => withPair(so, a, b, value), matrix);
    expect(filled.flat()).not.toContain(null);
    expectNear(priorities(filled).lambdaMax, lambdaMax, 1e-11);
    for (const { a, b, value } of inferred) {
      for (const factor of [0.9999, 1.0001]) {
        expect(priorities(withPair(filled, a, b, value * factor)).lambdaMax).toBeGreaterThan(
          lambdaMax - 1e-12,
        );
      }
    }
  });
});

test("a reversed judgment is flagged, not thrown, and is the first revision", () => {
  const found = priorities({
    items: ["a", "b", "c", "d"],
    matrix: fromUpper(4, 2, 4, 1 / 8, 2, 4, 2),
  });
  expectNear(found.lambdaMax, 6.7346, 5e-5);
  expect(found.verdict).toBe("inconsistent");
  expect(found.revisions[0]).toEqual({ a: "a", b: "d", given: 1 / 8, suggested: 8, cr: 0 });
});

test("one planted slip is the first revision", () => {
  forSeeds(60, ({ below, pick }) => {
    const n = pick([4, 5, 7, 12, 60]);
    const weights = times(n, () => pick([1, 2, 4, 8]));
    const a = below(n - 1);
    const b = a + 1 + below(n - 1 - a);
    const right = weights[a] / weights[b];
    const slip = pick(SCALE_VALUES.filter((value) => value !== right));
    const matrix = withPair(
      reciprocal(n, (i, j) => weights[i] / weights[j]),
      a,
      b,
      slip,
    );
    expect(priorities(matrix).revisions[0]).toEqual({
      a: `${a}`,
      b: `${b}`,
      given: slip,
      suggested: right,
      cr: 0,
    });
  });
});

test("each revision is the best value on the scale, and gives the ratio it promises", () => {
  forSeeds(15, (random) => {
    const matrix = random.pick([gappy(random, 6), reciprocal(5, random.judgment)]);
    const { revisions, cr } = priorities(matrix);
    for (const [index, revision] of revisions.entries()) {
      const ratios = SCALE_VALUES.map(
        (value) => priorities(withPair(matrix, revision.a, revision.b, value)).cr,
      );
      expectNear(
        [revision.cr, ratios[SCALE_VALUES.indexOf(revision.suggested)]],
        times(2, () => Math.min(...ratios)),
        1e-10,
      );
      expect(revision.cr).toBeLessThanOrEqual(revisions[index + 1]?.cr ?? cr);
    }
  });
});

test.each([
  [3, 0.33, 3],
  [0.333, 3, 1 / 3],
  [8, 0.13, 8],
  [8, 0.12, 8],
  [0.67, 1.5, 1 / 1.5],
  [3, Math.fround(1 / 3), 3],
  [3, null, 3],
  [null, "1/4", 4],
])("the pair %s and %s is read as %f", (forth, back, ratio) => {
  const { weights } = priorities([
    [1, forth],
    [back, 1],
  ]);
  expectNear(weights[0] / weights[1], ratio);
});

test.each([
  [3, 0.3],
  [3, 0.34],
  [9, 0.1],
  [3, 3],
  [2, "2/3"],
])("the pair %s and %s is refused unless asTyped", (forth, back) => {
  const comparison = {
    items: ["a", "b"],
    matrix: [
      [1, forth],
      [back, 1],
    ],
  };
  expectRefusal(() => priorities(comparison), "INVALID_INPUT", '"a":"b"', '"b":"a"', "asTyped");
  expect(priorities(comparison, { asTyped: true }).weights).toHaveLength(2);
});

test.each([
  [{ better: "higher" }, [1 / 7, 2 / 7, 4 / 7]],
  [{ better: "lower" }, [4 / 7, 2 / 7, 1 / 7]],
  [{ better: "higher", range: [10, 50] }, [0, 0.25, 0.75]],
  [{ better: "lower", range: [50, 0] }, [0.5, 0.375, 0.125]],
])("scores with %j become weights", (rest, weights) => {
  const found = priorities({ scores: { a: 10, b: 20, c: 40 }, ...rest });
  expectNear(found.weights, weights);
  expect([found.items, found.cr]).toEqual([["a", "b", "c"], 0]);
});

test("a group has two aggregations, weights for its judges, and a consensus", () => {
  const judges = {
    first: [
      [1, 4],
      [0.25, 1],
    ],
    second: [
      [1, 1],
      [1, 1],
    ],
  };
  const group = priorities({ judges });
  expectNear(
    [group.weights[0], group.judges.first.weights[0], group.judges.second.cr],
    [2 / 3, 0.8, 0],
  );
  expectNear(group.consensus, 0.8395, 5e-5);
  expectNear(priorities({ judges }, { aggregate: "priorities" }).weights[0], 0.65);
  const judgeWeights = { first: 3, second: 1 };
  expectNear(priorities({ judges, judgeWeights }, { aggregate: "priorities" }).weights[0], 0.725);
  expectNear(priorities({ judges, judgeWeights }).weights[0], 4 ** 0.75 / (1 + 4 ** 0.75));
  expectNear(priorities({ judges: { one: FOUR, other: FOUR } }).consensus, 1);
});

const items = ["a", "b", "c"];
test.each([
  [
    [
      [1, NaN],
      [1, 1],
    ],
    "matrix[0][1]",
    "NaN",
  ],
  [
    [
      [1, 0],
      [1, 1],
    ],
    "matrix[0][1]",
    "above 0",
  ],
  [
    [
      [1, "3"],
      ["1/3", 1],
    ],
    "matrix[0][1]",
    '"3"',
  ],
  [
    [
      [1, "1/0"],
      [1, 1],
    ],
    "matrix[0][1]",
    '"1/0"',
  ],
  [[[1, 2], [0.5]], "matrix[1]", "2 values"],
  [
    [
      [1, 2],
      [0.5, 2],
    ],
    "matrix[1][1]",
    "expected 1",
  ],
  [[], "no items", "at least one"],
  ["x", 'comparison is "x"', "matrix"],
  [{ items, judgments: [["a", "B", 2]] }, 'judgments[0] names "B"', '"a", "b", "c"'],
  [{ items, judgments: [["a", "b", -2]] }, '"a":"b"', "-2"],
  [{ items, judgments: [["a", "a", 2]] }, '"a":"a"', "different"],
  [
    {
      items,
      judgments: [
        ["a", "b", 2],
        ["a", "b", 3],
      ],
    },
    'judgments[1] ("a":"b")',
    "earlier",
  ],
  [
    {
      items,
      judgments: [
        ["a", "b", 2],
        ["b", "a", 2],
      ],
    },
    '"b":"a" is 2',
    "reciprocal",
  ],
  [{ items, judgments: [["a", "c", 2]] }, 'no judgment links "a", "c" with "b"', "Compare"],
  [{ items: ["a", "a"], judgments: [] }, '"a" twice', "Rename"],
  [{ items, judgements: [] }, 'unknown field "judgements"', "judgments"],
  [{ matrix: [[1]], judgments: [] }, "matrix and judgments", "one of"],
  [{ scores: { a: 1 } }, "better is undefined", '"lower"'],
  [{ scores: { a: 1, b: 0 }, better: "lower" }, 'score of "b" is 0', "range"],
  [{ scores: { a: 11 }, better: "higher", range: [0, 10] }, 'score of "a" is 11', "0 to 10"],
  [{ scores: { a: 1 }, better: "lower", range: [0, 10] }, "range is [0, 10]", "best is lower"],
  [{ judges: { one: [[1]] }, judgeWeights: { uno: 1 } }, 'names "one"', '"uno"'],
])(
  "%j is refused with its place and cause, and the next call works",
  (comparison, place, cause) => {
    expectRefusal(() => priorities(comparison), "INVALID_INPUT", place, cause);
    expect(priorities([[1]]).weights).toEqual([1]);
  },
);

test("limits and bad options are refused", () => {
  expectRefusal(() => priorities(new Array(1001)), "LIMIT", "1,000 rows");
  expectRefusal(
    () => priorities(reciprocal(60, (i, j) => (j === i + 1 ? 9 : null))),
    "LIMIT",
    "1e40",
  );
  expectRefusal(() => priorities([[1]], { method: "mean" }), "INVALID_OPTION", '"columnMean"');
  expectRefusal(
    () => priorities([[1]], { randomIndex: "toString" }),
    "INVALID_OPTION",
    "randomIndex",
  );
  expectRefusal(
    () => priorities([[1]], { synthesis: "ideal" }),
    "INVALID_OPTION",
    "unknown option",
  );
});

test("revisions pass over values with which the missing judgments cannot be inferred", () => {
  // The chain spans 1e39.8, and a wrong way round the last three items would stretch it past 1e40.
  const links = [1e12, 1e12, 1e12, 3000, 1, 1];
  const result = priorities(
    reciprocal(7, (i, j) => (j === i + 1 ? links[i] : i === 4 && j === 6 ? 3 : null)),
  );
  expect(viaJSON(result).revisions).toContainEqual(
    expect.objectContaining({ a: "4", b: "6", suggested: 1, cr: expect.closeTo(0, 9) }),
  );
});
