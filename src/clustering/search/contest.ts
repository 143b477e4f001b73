import type { Lloyd } from "../kmeans/lloyd.js";
import { type ScoredCenters, settle } from "./breathing.js";

/** The best of several runs on one space. */
export class Contest {
  best: ScoredCenters;
  readonly #lloyd: Lloyd;
  readonly #maxIterations: number;
  #holdsBest = true;

  /** The first run goes on until no label changes, unless it may be `rough`. */
  constructor(lloyd: Lloyd, maxIterations: number, start: Float64Array, rough: boolean) {
    this.#lloyd = lloyd;
    this.#maxIterations = maxIterations;
    lloyd.writeCenters(start);
    const inertia = rough
      ? settle(lloyd, maxIterations, lloyd.assign(), true)
      : lloyd.run({ maxIterations, moved: 0, saved: 0 }).inertia;
    this.best = { centers: lloyd.readCenters(), inertia };
  }

  enter(start: Float64Array): void {
    this.#lloyd.writeCenters(start);
    const inertia = settle(this.#lloyd, this.#maxIterations, this.best.inertia);
    this.#holdsBest = inertia < this.best.inertia;
    if (this.#holdsBest) this.best = { centers: this.#lloyd.readCenters(), inertia };
  }

  /** A finished run of the best centres. */
  winner(): Lloyd {
    if (!this.#holdsBest) {
      this.#lloyd.writeCenters(this.best.centers);
      this.#lloyd.assign();
      this.#holdsBest = true;
    }
    return this.#lloyd;
  }
}
