import { expect, test } from "vitest";
import { prepareDecision } from "../../src/decision/ahp.js";
import { readTree } from "../../src/decision/tree/tree.js";
import { solvePanels } from "../../src/decision/weighing/solution.js";
import { forEachRemoval } from "../../src/decision/what-if/removal.js";
import { binary } from "../../src/generated/decision.js";
import { ahp, configure, priorities } from "../../src/index.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { plainEigen } from "../references/eigen.js";
import { scored } from "../support/decisions.js";
import { expectNear } from "../support/expectations.js";
import { draws, reciprocal, times } from "../support/random.js";

const without = (list, item) => list.filter((_, i) => i !== item);
const minorOf = (matrix, item) => without(matrix, item).map((row) => without(row, item));
const lone = (n, comparison) => ({ name: "Goal", alternatives: times(n, String), ...comparison });

/** Checks the weights after each removal from a decision of one node. */
function expectRemovals(decision, expected, options?) {
  const { job } = prepareDecision(decision, options);
  const tree = readTree(decision, false);
  const model = { tree, settings: job.settings, ideal: false, solutions: solvePanels(job) };
  const found = [];
  withWorkspace(binary, (workspace) =>
    forEachRemoval(workspace, model, 0, (_, weights) => found.push(weights)),
  );
  expect(found).toHaveLength(tree.outcomes.length);
  for (const [item, weights] of found.entries())
    expectNear(weights, expected(item).toSpliced(item, 0, 0), 1e-12);
}

// From 12 items they are weighed in tiles of 8 minors and 2 rows.
test.each([2, 3, 11, 12, 15, 16, 17, 33])(
  "the minors of %i items match plain power iteration",
  (n) => {
    const matrix = reciprocal(n, draws(n).judgment);
    expectRemovals(lone(n, { matrix }), (item) => plainEigen(minorOf(matrix, item)).weights);
  },
);

test("minors that settle slowly get their eigenvectors too", () => {
  const cycle = (i, j) => (j === i + 1 && j < 3 ? 1e6 : i === 0 && j === 2 ? 1e-6 : 2);
  const matrix = reciprocal(13, cycle);
  expectRemovals(lone(13, { matrix }), (item) => priorities(minorOf(matrix, item)).weights);
});

test.each([{}, { aggregate: "priorities" }, { method: "geometric" }, { method: "columnMean" }])(
  "a group's removals, with and without gaps, are weighed as %o says",
  (options) => {
    const { judgment } = draws(1);
    for (const gap of [4, null]) {
      const ann = reciprocal(13, judgment);
      const bob = reciprocal(13, (i, j) => (i + j === 5 ? gap : judgment()));
      const judgesWithout = (item) => ({ ann: minorOf(ann, item), bob: minorOf(bob, item) });
      const expected = (item) => priorities({ judges: judgesWithout(item) }, options).weights;
      expectRemovals(lone(13, { judges: { ann, bob } }), expected, options);
    }
  },
);

test("scores keep their proportions", () => {
  const rest = [
    [3 / 7, 4 / 7],
    [1 / 5, 4 / 5],
    [1 / 4, 3 / 4],
  ];
  expectRemovals(lone(3, scored("Goal", { 0: 1, 1: 3, 2: 4 })), (item) => rest[item]);
});

test.each([1, Infinity])(
  "rankReversals finds the one odd item of 140, with threads: %d",
  (threads) => {
    // Only item 5 prefers item 1 to item 0; all other judgments follow the sizes.
    const size = (i) => (i === 1 ? 0.999 : 1 + i);
    const matrix = reciprocal(140, (i, j) => ((i === 1 && j === 5 ? 9 : 1) * size(i)) / size(j));
    configure({ threads });
    expect(ahp(lone(140, { matrix })).rankReversals()).toEqual(["5"]);
  },
);
