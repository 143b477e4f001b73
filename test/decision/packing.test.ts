import { expect, test } from "vitest";
import * as promised from "../../src/async/index.js";
import { ahp, questions } from "../../src/index.js";
import { randomDecision } from "../support/decisions.js";
import { draws, reciprocal, times } from "../support/random.js";

test.each(times(12, (seed) => seed))(
  "decision %i comes back from a worker as it is here",
  async (seed) => {
    const decision = randomDecision(draws(seed));
    const options = { aggregate: seed % 2 ? "judgments" : "priorities" };
    const [there, here] = [await promised.ahp(decision, options), ahp(decision, options)];
    expect(JSON.stringify(there)).toBe(JSON.stringify(here));
    expect(there.rankReversals()).toEqual(here.rankReversals());
    for (const judge of [undefined, "second", "third"])
      expect(await promised.questions(decision, { judge })).toEqual(questions(decision, { judge }));
  },
);

test("a worker's refusal names the judge and the item", async () => {
  const judges = {
    ann: { items: ["a", "b"], matrix: reciprocal(2, () => 3) },
    bob: { scores: { a: 1, b: 0 }, better: "higher" },
  };
  await expect(promised.priorities({ judges })).rejects.toThrow(
    'comparison, judge "bob": the score of "b" gives it no weight',
  );
});
