// Decisions without alternatives, against plain forms that look at every leaf.
import { expect, test } from "vitest";
import { ahp } from "../../src/index.js";
import { scored } from "../support/decisions.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { reciprocal, times } from "../support/random.js";

/** Of uneven depth, with only children, many equal scores and weights of 0. */
function randomTree({ below, pick, judgment, uniform }) {
  const score = pick([() => 1 + uniform(), () => 1 + below(2), () => below(4)]);
  const node = (name, depth) => {
    if (depth === 0) return { name };
    const children = times(1 + below(4), (i) =>
      node(`${name}.${i}`, below(depth + 1) && depth - 1),
    );
    if (!below(3)) return { name, children, matrix: reciprocal(children.length, judgment) };
    const scores = children.map((child, i) => [child.name, score() || Number(i === 0)]);
    return { ...scored(name, Object.fromEntries(scores)), children };
  };
  return node("root", 1 + below(4));
}

/** The nearest weight towards one end at which the winner is passed, from the scores at the end. */
function plainTipping(result, path, current, end) {
  const [{ name: winner }] = result.ranking;
  const [now, then] = [result.scores, result.scoresAt(path, end)];
  const shares = Object.keys(now)
    .filter((name) => then[name] > then[winner] + 1e-12)
    .map(
      (name) => (now[winner] - now[name]) / (now[winner] - now[name] + then[name] - then[winner]),
    );
  return shares.length > 0 ? [current + Math.min(...shares) * (end - current)] : [];
}

test("sensitivity finds the tipping weights that a search of all leaves does", () => {
  let tippings = 0;
  forSeeds(300, (random) => {
    const result = ahp(randomTree(random));
    const found = result.sensitivity();
    for (const { path: above, items, weights } of result.nodes) {
      items.forEach((item, i) => {
        const path = [...above, item];
        const own = found.filter(({ criterion }) => criterion === item);
        const ends = weights[i] < 1 ? [0, 1] : [];
        const expected = ends.flatMap((end) => plainTipping(result, path, weights[i], end));
        expectNear(
          own.map(({ weight }) => weight),
          expected,
          1e-9,
        );
        for (const { weight, winner } of own) {
          const scores = result.scoresAt(path, weight);
          expectNear(scores[winner], scores[result.ranking[0].name], 1e-9);
          tippings++;
        }
      });
    }
  });
  expect(tippings).toBeGreaterThan(1000);
});

/** The tree without a leaf. A leaf that has all of its node's weight stays. */
function pruned(node, leaf) {
  const at = node.children?.findIndex(({ name }) => name === leaf) ?? -1;
  if (at < 0) return { ...node, children: node.children?.map((child) => pruned(child, leaf)) };
  const cut = (list) => list.filter((_, i) => i !== at);
  const children = cut(node.children);
  if (node.matrix)
    return children.length > 0 ? { ...node, children, matrix: cut(node.matrix).map(cut) } : node;
  const { [leaf]: _, ...scores } = node.scores;
  return Object.values(scores).some(Boolean) ? { ...node, children, scores } : node;
}

test("rankReversals agrees with removing each leaf and comparing every pair", () => {
  const seen = { reversing: 0, harmless: 0 };
  forSeeds(300, (random) => {
    const tree = randomTree(random);
    const result = ahp(tree);
    const before = result.scores;
    const leaves = Object.keys(before);
    const reversing = leaves.filter((removed) => {
      const after = ahp(pruned(tree, removed)).scores;
      const others = leaves.filter((leaf) => leaf !== removed);
      return others.some((a) =>
        others.some((b) => before[a] > before[b] + 1e-12 && after[b] > after[a] + 1e-12),
      );
    });
    expect(result.rankReversals()).toEqual(reversing);
    seen.reversing += reversing.length;
    seen.harmless += leaves.length - reversing.length;
  });
  expect(Math.min(seen.reversing, seen.harmless)).toBeGreaterThan(300);
});

test("both answer for 19,600 level leaves", () => {
  const evenly = (name, children) => ({
    ...scored(name, Object.fromEntries(children.map((child) => [child.name, 1]))),
    children,
  });
  const group = (i) =>
    evenly(
      `${i}`,
      times(140, (j) => ({ name: `${i}.${j}` })),
    );
  const result = ahp(evenly("root", times(140, group)));
  expect(result.rankReversals()).toEqual([]);
  // All are level, so any leaf that gains weight takes the lead.
  expect(result.sensitivity().length).toBeGreaterThan(19_600);
});
