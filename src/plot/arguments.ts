import { type Check, finiteNumber, optional, satisfying } from "../core/options.js";
import { refusal } from "../core/refusal.js";
import { Decision } from "../index.js";

/** What every plot takes. An empty text leaves that line out. */
export interface PlotOptions {
  title?: string;
  xLabel?: string;
  yLabel?: string;
  /** In pixels, from 320 to 4,000. */
  width?: number;
  /** In pixels, from 240 to 4,000. */
  height?: number;
}

const MAX_SIZE = 4000;

const text = optional(satisfying<string>("text", (value) => typeof value === "string"));

function pixels(least: number): Check<number | undefined> {
  const expected = `a number of pixels from ${least} to ${MAX_SIZE}`;
  return optional(finiteNumber(expected, (size) => size >= least && size <= MAX_SIZE));
}

export const PLOT_CHECKS = {
  title: text,
  xLabel: text,
  yLabel: text,
  width: pixels(320),
  height: pixels(240),
};

export function checkDecision(decision: unknown): void {
  if (!(decision instanceof Decision)) throw refusal("decision", decision, "the result of ahp()");
}
