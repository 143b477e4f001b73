// x as time: whether it is, and the unit and origin in which people would speak of it.
import type { CurveModel } from "./model.js";

const DAY = 86_400_000;

/** In milliseconds. */
export const TIME_UNITS = {
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: DAY,
  week: 604_800_000,
  month: 2_629_800_000,
  year: 31_557_600_000,
} as const;

/** A year has 365.25 days, and a month a twelfth of that. */
export type TimeUnit = keyof typeof TIME_UNITS;

export const timeUnitNames = (): TimeUnit[] => Object.keys(TIME_UNITS) as TimeUnit[];

export function isTime(milliseconds: number): boolean {
  return !Number.isNaN(new Date(milliseconds).getTime());
}

/** Years, and the Unix times of about 1980 to 2100 in seconds and in milliseconds. */
const TIME_RANGES = [
  [1500, 2200],
  [3e8, 4.2e9],
  [3e11, 4.2e12],
];

export function looksLikeTime(xMin: number, xMax: number): boolean {
  return TIME_RANGES.some(([least, greatest]) => xMin >= least && xMax <= greatest);
}

/** A month is a unit for steps of 28 days, and a day for those of 23 hours. */
const SHORTEST_STEP = 0.9;
const MOST_UNITS = 400;

/** The usual step between points, unless the domain holds very many; from the start of the first. */
export function timeScaleOf({ domain, n }: CurveModel): { unit: TimeUnit; origin: number } {
  const span = domain[1] - domain[0];
  const step = span / (n - 1) || DAY;
  const names = timeUnitNames();
  const ofStep = names.findLast((name) => SHORTEST_STEP * TIME_UNITS[name] <= step) ?? names[0];
  const suits = (name: TimeUnit): boolean =>
    (name === ofStep || (name !== "week" && TIME_UNITS[name] > TIME_UNITS[ofStep])) &&
    span <= MOST_UNITS * TIME_UNITS[name];
  const unit = names.find(suits) ?? "year";
  const whole = Math.min(TIME_UNITS[unit], DAY);
  return { unit, origin: Math.floor(domain[0] / whole) * whole };
}
