import { QuernError } from "../../core/error.js";
import { refusal } from "../../core/refusal.js";
import { numberIn, placeIn, valueIn } from "../../data/column.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { FitWorkspace } from "./model.js";
import { columnsOf, type FitColumns, type PointStream } from "./stream.js";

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
      throw firstFlaw(points, stream.window.from);
    }
    if (range > 0) return;
    const { x, count } = stream.window;
    survey.n += count;
    survey.distinct =
      kernels.collectDistinct(x, count, seen, survey.distinct + known, enough + known) - known;
  };
  try {
    stream.forEachPartial(kernels.surveyPoints, 7, fold);
  } catch (error) {
    // A value of the wrong type is met as its column is copied, which may be after another flaw.
    const wrongType = error instanceof QuernError && error.code === "INVALID_INPUT";
    throw wrongType ? firstFlaw(points, stream.window.from) : error;
  }
  return survey;
}

export function isUsable(value: number, weighs: boolean, dropMissing: boolean): boolean {
  return Number.isNaN(value) ? dropMissing : Number.isFinite(value) && (!weighs || value >= 0);
}

/** The error for the first invalid value from a point on, given that there is one. */
export function firstFlaw(points: FitColumns, from: number): Error {
  const { x, weights, dropMissing } = points;
  const columns = columnsOf(points);
  for (let i = from; i < x.list.length; i++) {
    for (const column of columns) {
      const value = numberIn(column, i);
      if (isUsable(value, column === weights, dropMissing)) continue;
      const missing = Number.isNaN(value);
      const expected = column === weights ? "a finite number from 0 up" : "a finite number";
      const remedy = missing ? 'Replace it, or set missing to "drop"' : "Remove or replace it";
      return refusal(placeIn(column, i), valueIn(column, i), `${expected}. ${remedy}`);
    }
  }
  return new Error("the points changed while they were read");
}
