/** The outcomes as they stand. */
export interface Standing {
  /** The best first. */
  readonly order: number[];
  readonly totals: Float64Array;
  /** Totals that are further apart are clearly so. */
  readonly tie: number;
}

/** Whether any outcome that was clearly behind another is clearly ahead of it after a removal. */
export function isReordered(
  { order, totals, tie }: Standing,
  removed: number,
  after: (outcome: number) => number,
): boolean {
  let weakestAhead = Number.POSITIVE_INFINITY;
  let ahead = 0;
  return order.some((outcome) => {
    for (; totals[order[ahead]] > totals[outcome] + tie; ahead++) {
      if (order[ahead] !== removed) weakestAhead = Math.min(weakestAhead, after(order[ahead]));
    }
    return outcome !== removed && after(outcome) > weakestAhead + tie;
  });
}

/** Finds outcomes' places in a standing. Its lists hold outcomes, the best first. */
export class ScoreOrder {
  readonly #order: number[];
  readonly #ranks: Int32Array;
  /** For each outcome, the nearest rank that is clearly ahead and behind; off the ladder if none. */
  readonly #ahead: Int32Array;
  readonly #behind: Int32Array;

  constructor({ order, totals, tie }: Standing) {
    this.#order = order;
    this.#ranks = new Int32Array(order.length);
    this.#ahead = new Int32Array(order.length);
    this.#behind = new Int32Array(order.length).fill(order.length);
    let passed = 0;
    order.forEach((outcome, rank) => {
      while (totals[order[passed]] > totals[outcome] + tie) this.#behind[order[passed++]] = rank;
      this.#ahead[outcome] = passed - 1;
      this.#ranks[outcome] = rank;
    });
  }

  merge(lists: number[][]): number[] {
    const ranks = this.#ranks;
    return ([] as number[]).concat(...lists).sort((a, b) => ranks[a] - ranks[b]);
  }

  /** Adds for each member the nearest non-members that are clearly ahead of it and behind it. */
  withNeighbours(members: number[], isMember: (outcome: number) => boolean): number[] {
    const order = this.#order;
    // Each walk ends where the one before began.
    const walk = (list: number[], starts: Int32Array, step: number, end: number): number[] => {
      const found: number[] = [];
      for (const member of list) {
        let rank = starts[member];
        while (rank !== end && isMember(order[rank])) rank += step;
        if (rank !== end) found.push(order[rank]);
        end = starts[member];
      }
      return found;
    };
    const ahead = walk(members, this.#ahead, -1, -1);
    const behind = walk([...members].reverse(), this.#behind, 1, order.length);
    return this.merge([members, ahead, behind.reverse()]);
  }
}

/** The outcomes of a bloc all have their totals multiplied by one factor. */
export const SCALED_BLOC = 0;
export const FIXED_BLOC = 1;
export const NO_BLOC = 2;

/**
 * Leaves out the members of the two blocs that cannot be the first to change places: all but the
 * neighbours of the outcomes in neither, and the closest pair with each bloc in front.
 */
export function thinBlocs(standing: Standing, blocOf: (outcome: number) => number): Standing {
  const { order, totals, tie } = standing;
  const kept = new Set<number>();
  const lastAhead = [-1, -1];
  const followsLoner = [false, false];
  const closest = [0, 1].map(() => ({ factor: Number.POSITIVE_INFINITY, pair: [-1, -1] }));
  let ahead = 0;
  for (const outcome of order) {
    for (; totals[order[ahead]] > totals[outcome] + tie; ahead++) {
      const passed = blocOf(order[ahead]);
      if (passed === NO_BLOC) followsLoner.fill(true);
      else lastAhead[passed] = order[ahead];
    }
    const bloc = blocOf(outcome);
    if (bloc === NO_BLOC) {
      kept.add(outcome).add(lastAhead[SCALED_BLOC]).add(lastAhead[FIXED_BLOC]);
      continue;
    }
    if (followsLoner[bloc]) kept.add(outcome);
    followsLoner[bloc] = false;
    const rival = lastAhead[1 - bloc];
    if (rival < 0) continue;
    // By how much the scaled one must grow, or else shrink, for a clear change of places.
    const factor =
      bloc === SCALED_BLOC
        ? (totals[rival] + tie) / totals[outcome]
        : totals[rival] / Math.max(totals[outcome] - tie, 0);
    if (factor < closest[bloc].factor) closest[bloc] = { factor, pair: [rival, outcome] };
  }
  for (const outcome of closest.flatMap(({ pair }) => pair)) kept.add(outcome);
  return { ...standing, order: order.filter((outcome) => kept.has(outcome)) };
}
