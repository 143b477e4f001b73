import { type Cells, layOutBins } from "../errors/bins.js";
import { canJudge, ErrorGrid, RESOLUTION, scatterWithin } from "../errors/error-grid.js";
import { type FitWorkspace, inBasisUnits, lineTermsOf } from "../polynomial/model.js";
import type { Survey } from "../polynomial/survey.js";
import { scoreWithCorrelation } from "./correlated-choice.js";
import { bestByBicc, type Ladder, type Scoring } from "./degree-choice.js";
import { withoutOddBin, withoutSwings, withSpareTimes } from "./safeguards.js";
import { isShape } from "./shape.js";

/** What the default choice knows beyond the sums of squares. */
export interface Circumstances {
  readonly survey: Survey;
  readonly cells: Cells;
  /** Whether the errors are to be taken as correlated without a test. */
  readonly assumed: boolean;
  readonly time: boolean;
}

/** Revises the scores of "bicc", which trust every point, the gaps between them and their independence. */
export function reviseScoring(
  workspace: FitWorkspace,
  textbook: Scoring,
  ladder: Ladder,
  circumstances: Circumstances,
): Scoring {
  const { arena, kernels } = workspace;
  const { n, basis, curve, inverse, effects } = ladder;
  const { survey, cells, assumed, time } = circumstances;
  const terms = { basis: arena.copyInF64(inBasisUnits(basis)), inverse, count: curve.terms };
  const bins = layOutBins(workspace, cells.binsAbout(curve, basis), terms);
  const all = { scores: textbook.scores, rss: ladder.squares.map(({ rss }) => rss) };
  let scored = withoutOddBin(workspace, all, ladder, bins);
  const hasOdd = scored !== all;
  let best = bestByBicc(workspace, scored, ladder);
  if (best > lineTermsOf(basis)) {
    scored = withoutSwings(workspace, scored, ladder, survey, terms, bins);
    if (time) scored = withSpareTimes(scored, ladder, bins);
    best = bestByBicc(workspace, scored, ladder);
  }
  const { scores, rss } = scored;
  const curved = best > lineTermsOf(basis);
  const standing = { criterion: textbook.criterion, scores, terms: best };
  if (!curved && !hasOdd) return standing;

  // A later test would see the odd point, and at an end take it for a jump of wandering errors.
  const settled = (correlated: boolean): Scoring =>
    hasOdd && !assumed
      ? { ...standing, errors: correlated ? "correlated" : "independent" }
      : standing;
  const exact = rss[best - 1] <= RESOLUTION * all.rss[0];
  if (exact || !canJudge(n, bins.count, best + 1, assumed)) return settled(false);

  const scatter = scatterWithin(bins, n, all.rss[curve.terms - 1]);
  for (let k = best; k < curve.terms; k++) {
    const term = kernels.rowP(bins.block, k);
    kernels.addScaled(kernels.rowV(bins.block), term, arena.f64At(effects, k), bins.count);
  }
  const favourite = { n, terms: best, rss, bins, scatter, time };
  if (!hasOdd && isShape(workspace, favourite, best - 1, false)) return standing;

  const grid = new ErrorGrid(workspace, bins, best);
  const challenge = Object.assign(favourite, { scores, grid, assumed });
  const lower = curved ? scoreWithCorrelation(workspace, challenge, ladder, terms) : undefined;
  return lower ?? settled(hasOdd && grid.findsCorrelation(best, scatter));
}
