import type { SavedFields } from "../../core/saved.js";
import { type LinearModel, triangleLength } from "./equations.js";

/** The part of a saved fit that every kind has. */
export function readLinearModel(saved: SavedFields, terms: number): LinearModel {
  const state = saved.record("state");
  return {
    n: saved.whole("n", terms),
    dropped: saved.whole("dropped", 0),
    factors: state.numbers("factors", 2 * terms),
    inverse: state.numbers("inverse", triangleLength(terms)),
    mss: state.number("mss", 0),
    rss: state.number("rss", 0),
    logWeights: state.number("logWeights"),
  };
}
