import { describe, expect, test } from "vitest";
import { ahp, answer, priorities } from "../../src/index.js";
import { dataText, noData } from "../support/data.js";
import { publishedDecision } from "../support/decisions.js";
import { expectNear } from "../support/expectations.js";
import { reciprocal } from "../support/random.js";

const read = (name) => JSON.parse(dataText(`ahp/${name}.json`));

/** A published table as the option takes it: from n = 1, as far as it has no gaps. */
function indexOption(randomIndex) {
  if (typeof randomIndex !== "string") return randomIndex;
  const { values } = read("random-index").tables[randomIndex];
  return [0, 0, ...Object.values(values).slice(0, 13)];
}

/** Harker's repair: the value for a pair that equals the ratio of the weights that it leads to. */
function harkerValue(decision, { a, b }) {
  let value = 1;
  for (let step = 0; step < 60; step++) {
    const { scores } = ahp(answer(decision, { path: ["Goal"], a, b }, value));
    value = scores[a] / scores[b];
  }
  return value;
}

function measure(file, { quantity, of, member, randomIndex, value }) {
  const decision = publishedDecision(member ? file.members[member] : file);
  const options = { randomIndex: indexOption(randomIndex), aggregate: "priorities" };
  const result = ahp(decision, options);
  const node = result.nodes.find(({ name }) => name === of);
  const oriented = (found, ratio, [a]) => (found.a === a ? ratio : 1 / ratio);
  const samePair = (found, [a, b]) => [found.a, found.b].sort().join() === [a, b].sort().join();
  switch (quantity) {
    case "totals":
      return Object.keys(value).map((name) => result.scores[name]);
    case "weights":
      return Object.keys(value).map((name) => node.weights[node.items.indexOf(name)]);
    case "consistencyRatio":
      return node.cr;
    case "completedJudgments":
      return value.map((pair) => {
        const found = node.inferred.find((inferred) => samePair(inferred, pair));
        return oriented(found, found.value, pair);
      });
    case "repairedJudgments":
      expect(samePair(node.revisions[0], value[0])).toBe(true);
      return oriented(node.revisions[0], harkerValue(decision, node.revisions[0]), value[0]);
    case "consistencyRatioAfterRepair": {
      const [worst] = node.revisions;
      return ahp(
        answer(decision, { path: ["Goal"], ...worst }, harkerValue(decision, worst)),
        options,
      ).cr;
    }
  }
}

describe.skipIf(noData)("on published examples", () => {
  const EXAMPLES = [
    "drinks",
    "leader",
    "car",
    "city-choice",
    "house",
    "repair-harker",
    "incomplete-4x4",
    "incomplete-8x8",
    "group-vacation",
  ];

  test.each(EXAMPLES)("%s has the verdicts of its consistency ratios", (name) => {
    const { nodes } = ahp(publishedDecision(read(name)), { aggregate: "priorities" });
    for (const { cr, verdict } of nodes)
      expect(verdict).toBe(cr < 0.1 ? "consistent" : cr < 0.2 ? "marginal" : "inconsistent");
  });

  test.each(EXAMPLES)("every expected value of %s holds to its decimals", (name) => {
    const file = read(name);
    expect(file.expected.length).toBeGreaterThan(0);
    for (const expected of file.expected) {
      const { value, decimals, quantity } = expected;
      // The source of leader.json rounds at each level, which moves its totals by one unit.
      const units = name === "leader" && quantity === "totals" ? 1 : 0.5;
      const wanted = Array.isArray(value)
        ? value.map((pair) => pair[2])
        : typeof value === "object"
          ? Object.values(value)
          : value;
      expectNear(measure(file, expected), wanted, units * 10 ** -decimals + 1e-12);
    }
  });

  test.each([
    ["saaty2005", "saaty2005", 3, 15],
    ["alonsoLamata", "alonsoLamata2006", 3, 15],
    ["saaty", "saaty1980", 3, 10],
    ["saaty", "saaty2005", 11, 15],
  ])("the random index %s is the table %s from %i to %i", (randomIndex, table, first, last) => {
    const { values } = read("random-index").tables[table];
    for (let n = first; n <= last; n++) {
      expect(
        priorities(
          reciprocal(n, () => 1),
          { randomIndex },
        ).randomIndex,
      ).toBe(values[n]);
    }
  });
});
