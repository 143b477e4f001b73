import { expect, test } from "vitest";
import { ahp } from "../../src/index.js";
import { plotHierarchy, plotRanking } from "../../src/plot/index.js";
import { rankSummary } from "../../src/summaries/rank.js";
import { open } from "../plot/picture.js";
import { reciprocal } from "../support/random.js";

const triad = (ab, ac, bc) => reciprocal(3, (i, j) => [ab, ac, bc][i + j - 1]);
const decide = (fields) => ahp({ name: "G", alternatives: ["a", "b", "c"], ...fields });
const cancelling = { ann: triad(5, 1 / 5, 5), bo: triad(1 / 4, 4, 1 / 4) };

test.each([
  [{ matrix: triad(2, 4, 2) }, /; the judgments are consistent/, "consistent"],
  [{ matrix: triad(2, null, 2) }, /; consistency is not tested yet under G\.$/, "not tested yet"],
  [{ notApplicable: ["c"], judgments: [["a", "b", 2]] }, /is not tested, as/, "too few to test"],
  [{ scores: { a: 1, b: 1, c: 2 }, better: "higher" }, /with 25%\.$/, "measured"],
  [{ judges: cancelling }, /; but judgments disagree under G\.$/, "inconsistent"],
])("the summary of %j tells what is known of its consistency", (fields, sentence, status) => {
  const { verdict, listings } = rankSummary(decide(fields));
  expect(verdict).toMatch(sentence);
  expect(listings[1].rows[0][1]).toBe(status);
});

test("pairs that tie are all named, and none is given a new value", () => {
  expect(rankSummary(decide({ matrix: triad(9, 9, 9) })).details).toEqual([
    "Under G, these fit equally badly, so check each: a:b = 9, a:c = 9, b:c = 9.",
  ]);
});

test("a group's summary has its consensus, and names the judges to go back to", () => {
  const judges = { ...cancelling, cy: triad(2, null, null), di: triad(2, null, 2) };
  const judgeWeights = { ann: 1, bo: 1, cy: 1, di: 1, ed: 1 };
  expect(rankSummary(decide({ judges, judgeWeights })).details.slice(0, 6)).toEqual([
    expect.stringMatching(/^The consensus of 3 judges is [\d.]+%\.$/),
    "Ask again, as their own answers disagree: ann, bo (under G).",
    "Left out, as their answers do not link all the items yet: cy (under G).",
    "No answers yet from ed.",
    "Counted, but not tested yet: di (under G).",
    expect.stringMatching(/^Under G, for ann, /),
  ]);
});

test.each([plotHierarchy, plotRanking])("a picture gives no ratio that would mislead", (plot) => {
  const shown = (fields) => open(plot(decide(fields))).texts.join("|");
  expect(shown({ judges: cancelling })).toMatch(/judgments are inconsistent.*consensus/);
  expect(shown({ matrix: triad(2, null, 2) })).toMatch(/not tested yet/);
  expect(shown({ matrix: triad(2, null, 2) })).not.toMatch(/ratio/);
});
