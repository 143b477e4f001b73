import type { Pointer } from "../../runtime/memory/arena.js";
import type { PointStream } from "../linear/stream.js";
import { type FitColumns, firstFlaw } from "./fit-columns.js";
import type { FitWorkspace } from "./model.js";

/** What one pass tells of the points that count. */
export interface Survey {
  n: number;
  /** Distinct x, counted only as far as needed. Through the origin, x = 0 is not one. */
  distinct: number;
  xMin: number;
  xMax: number;
  yMin: number;
  yMax: number;
  maxWeight: number;
  logWeights: number;
}

/** Checks every value, and finds the extremes and up to `enough` distinct x. */
export function surveyPoints(
  { arena, kernels }: FitWorkspace,
  stream: PointStream,
  points: FitColumns,
  intercept: boolean,
  enough: number,
): Survey {
  const far = Number.POSITIVE_INFINITY;
  const survey = {
    n: 0,
    distinct: 0,
    xMin: far,
    xMax: -far,
    yMin: far,
    yMax: -far,
    maxWeight: 0,
    logWeights: 0,
  };
  const seen = arena.allocate(8 * (enough + 2));
  const known = intercept ? 0 : 1;
  arena.doubles[seen / 8] = 0;
  const fold = (partial: Pointer, range: number): void => {
    survey.xMin = Math.min(survey.xMin, arena.f64At(partial, 0));
    survey.xMax = Math.max(survey.xMax, arena.f64At(partial, 1));
    survey.yMin = Math.min(survey.yMin, arena.f64At(partial, 2));
    survey.yMax = Math.max(survey.yMax, arena.f64At(partial, 3));
    survey.maxWeight = Math.max(survey.maxWeight, arena.f64At(partial, 5));
    survey.logWeights += arena.f64At(partial, 6);
    if (Number.isNaN(survey.xMin) || Number.isNaN(survey.yMin) || !(arena.f64At(partial, 4) >= 0)) {
      throw firstFlaw(points);
    }
    if (range > 0) return;
    const { x, count } = stream.window;
    survey.n += count;
    survey.distinct =
      kernels.collectDistinct(x, count, seen, survey.distinct + known, enough + known) - known;
  };
  stream.forEachPartial(kernels.surveyPoints, 7, fold);
  return survey;
}
