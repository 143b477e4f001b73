import { expect, test } from "vitest";
import { ahp } from "../../src/index.js";
import { plotHierarchy, plotRanking, plotSensitivity } from "../../src/plot/index.js";
import { flatten, outlineOf, treeOf } from "../../src/plot/outline.js";
import { teachers } from "../support/data.js";
import { randomDecision, scored } from "../support/decisions.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";
import { times } from "../support/random.js";
import { open } from "./picture.js";

const best = ahp(teachers());

/** A tree without alternatives, with so many children at each level. */
function evenTree([width, ...below]: number[], name = "n") {
  if (!width) return { name };
  const children = times(width, (i) => evenTree(below, `${name}.${i}`));
  const scores = Object.fromEntries(children.map((child, i) => [child.name, i + 1]));
  return { ...scored(name, scores), children };
}

test("the hierarchy gives every criterion's weight and every alternative's score", () => {
  const shown = open(plotHierarchy(best)).texts.join("|");
  for (const { name, globalWeight } of best.nodes.slice(1))
    expect(shown).toContain(`${name}|${(100 * globalWeight).toFixed(1)}%`);
  for (const { name, score } of best.ranking)
    expect(shown).toContain(`${name}|${(100 * score).toFixed(1)}%`);
});

test("an inconsistent comparison is marked", () => {
  const judgments = [
    ["a", "b", 5],
    ["b", "c", 5],
    ["c", "a", 5],
  ];
  const cyclic = ahp({ name: "Goal", alternatives: ["a", "b", "c"], judgments });
  expect(open(plotHierarchy(cyclic)).legend).toContain("Consistency ratio from 0.1");
});

test("an outline fits its rows and levels, and loses no criterion and no weight", () => {
  forSeeds(50, (draws) => {
    const tree = treeOf(ahp(randomDecision(draws)));
    const [rows, levels] = [3 + draws.below(8), 2 + draws.below(3)];
    const branches = flatten(outlineOf(tree, rows, levels));
    const leaves = branches.filter(({ children }) => children.length === 0);
    expect(leaves.length).toBeLessThanOrEqual(rows);
    expect(Math.max(...leaves.map(({ depth }) => depth))).toBeLessThan(levels);
    expectNear(
      leaves.reduce((sum, { weight }) => sum + weight, 0),
      1,
    );
    const names = [...branches, ...leaves.flatMap(({ folded }) => folded)].map(({ name }) => name);
    expect(names.filter((name) => !name.endsWith(" more")).sort()).toEqual(
      flatten(tree)
        .map(({ name }) => name)
        .sort(),
    );
  });
});

test.each([[[8, 8, 8]], [[500]], [[2, ...times(300, () => 1)]]])(
  "large tree %# gives small pictures, whose boxes do not overlap",
  (widths) => {
    const decision = ahp(evenTree(widths));
    for (const draw of [plotHierarchy, plotRanking, plotSensitivity]) {
      const svg = draw(decision);
      expect(svg.length).toBeLessThan(80_000);
      expect(Number(open(svg).root.getAttribute("height"))).toBeLessThan(1200);
    }
    const { numbers, notes } = open(plotHierarchy(decision));
    expect(notes).toContain("folded");
    const boxes = numbers('rect[rx="4"]', "x", "y", "height");
    for (const [x, y, height] of boxes)
      expect(boxes.filter((box) => box[0] === x && Math.abs(box[1] - y) < height)).toHaveLength(1);
  },
);

test("the ranking's segments are the contributions, the best on top", () => {
  const { numbers, valueAt, ticks, legend } = open(plotRanking(best));
  const names = best.ranking.map(({ name }) => name);
  expect(ticks("y").reverse()).toEqual(names);
  expect(legend).toEqual(best.nodes[0].items);
  expectNear(
    numbers('[aria-label="rect"] rect', "x", "width").map(
      ([x, width]) => valueAt("x", x + width) - valueAt("x", x),
    ),
    names.flatMap((name) => Object.values(best.contributions[name]).filter((part) => part > 0)),
    0.001,
  );
});

test("a long ranking shows the best, and more of them in a taller picture", () => {
  const decision = ahp(evenTree([14, 4]));
  const { notes, legend } = open(plotRanking(decision));
  expect(notes).toContain("The best 25 of 56");
  expect(legend.length).toBeLessThanOrEqual(11);
  expect(open(plotRanking(decision, { height: 1200 })).ticks("y")).toHaveLength(56);
});

test("sensitivity marks the weight and the score at which the winner changes", () => {
  const { numbers, valueAt, all } = open(plotSensitivity(best, { criterion: "Research" }));
  const { path, weight, winner } = best
    .sensitivity()
    .find(({ criterion }) => criterion === "Research");
  const [[x, y]] = numbers('[aria-label="dot"] circle', "cx", "cy");
  expectNear(
    [valueAt("x", x) / 100, valueAt("y", y)],
    [weight, best.scoresAt(path, weight)[winner]],
    0.002,
  );
  expect(all('[aria-label="line"]')).toHaveLength(5);
  expect(plotSensitivity(best, { criterion: path })).toBe(
    plotSensitivity(best, { criterion: "Research" }),
  );
  expect(open(plotSensitivity(best)).all('[aria-label="line"]')).toHaveLength(15);
});

test("sensitivity needs a criterion with siblings", () => {
  expectRefusal(() => plotSensitivity(best, { criterion: "P1" }), "INVALID_OPTION", '"P1"');
  const flat = ahp({ ...scored("Goal", { a: 1, b: 2 }), alternatives: ["a", "b"] });
  expectRefusal(() => plotSensitivity(flat), "INVALID_INPUT", "plotRanking");
  expect(open(plotRanking(flat)).legend).toEqual(["Goal"]);
});
