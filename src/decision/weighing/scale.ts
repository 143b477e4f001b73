/**
 * The words for the judgments 1 to 9.
 *
 * @example
 * SCALE[3]; // "moderate"
 */
export const SCALE: Readonly<Record<number, string>> = {
  1: "equal",
  2: "equal to moderate",
  3: "moderate",
  4: "moderate to strong",
  5: "strong",
  6: "strong to very strong",
  7: "very strong",
  8: "very strong to extreme",
  9: "extreme",
};

/** The scale runs this many steps to each side of 1. */
export const SCALE_STEPS = 8;

/** The judgment at a step of the scale: -8 is 1/9, 0 is 1, and 8 is 9. */
export function valueAtStep(step: number): number {
  return step < 0 ? 1 / (1 - step) : 1 + step;
}
