import type { Panel } from "./weighing/panel.js";
import { runRevisions } from "./weighing/revisions.js";
import {
  consistencyIndex,
  consistencyRatio,
  type Method,
  randomIndexOf,
  type Settings,
} from "./weighing/settings.js";
import type { ComparisonWeights, PanelWeights } from "./weighing/solution.js";

/** "consistent" below a `cr` of 0.1, "marginal" below 0.2, else "inconsistent". */
export type Verdict = "consistent" | "marginal" | "inconsistent";

/** A change to one judgment, a:b. */
export interface Revision {
  a: string;
  b: string;
  given: number;
  /** The value on the scale from 1/9 to 9 that gives the least `cr`. */
  suggested: number;
  /** The consistency ratio with that value. */
  cr: number;
}

/** A judgment that was left out, and follows from the others. */
export interface InferredJudgment {
  a: string;
  b: string;
  value: number;
}

const CONSISTENT_BELOW = 0.1;
const MARGINAL_BELOW = 0.2;

/**
 * The result of `priorities`.
 *
 * @example
 * priorities([[1, 3], ["1/3", 1]]).verdict; // "consistent"
 */
export class Priorities {
  /** The items' names; for a bare matrix, the numbers of its rows. */
  readonly items: string[];
  readonly method: Method;
  /** They sum to 1. */
  readonly weights: number[];
  /** The principal eigenvalue, whatever the method. */
  readonly lambdaMax: number;
  /** The consistency index. */
  readonly ci: number;
  /** The consistency ratio: `ci` over `randomIndex`. */
  readonly cr: number;
  readonly randomIndex: number;
  /** "consistent" below a ratio of 0.1, "marginal" below 0.2. */
  readonly verdict: Verdict;
  /** The missing judgments, filled so that `lambdaMax` is least. A group's are its judges' own. */
  readonly inferred: InferredJudgment[] = [];
  /** For a group: its agreement, from 0 to 1. */
  declare readonly consensus?: number;
  /** For a group: each judge's own result. */
  declare readonly judges?: Record<string, Priorities>;
  readonly #panel: Panel;
  readonly #solution: ComparisonWeights;
  readonly #settings: Settings;
  #revisions: Revision[] | undefined;

  /**
   * @internal
   * Any of `listed` that the panel does not compare gets weight 0.
   */
  constructor(panel: Panel, solution: PanelWeights, settings: Settings, listed = panel.items) {
    const { items, members } = panel;
    const n = items.length;
    this.items = [...listed];
    this.method = settings.method;
    let next = 0;
    this.weights = listed.map((item) => (item === items[next] ? solution.weights[next++] : 0));
    this.lambdaMax = solution.lambda;
    this.ci = consistencyIndex(solution.lambda, n);
    this.cr = consistencyRatio(solution.lambda, n, settings.randomIndex);
    this.randomIndex = randomIndexOf(settings.randomIndex, n);
    this.verdict =
      this.cr < CONSISTENT_BELOW
        ? "consistent"
        : this.cr < MARGINAL_BELOW
          ? "marginal"
          : "inconsistent";
    this.#panel = panel;
    this.#solution = solution;
    this.#settings = settings;
    if (members[0].judge === null) {
      const given = members[0].comparison.matrix as number[];
      solution.matrix?.forEach((value, at) => {
        if (!Number.isNaN(given[at]) || at % n < at / n) return;
        this.inferred.push({ a: items[Math.floor(at / n)], b: items[at % n], value });
      });
      return;
    }
    this.consensus = solution.consensus;
    this.judges = Object.fromEntries(
      members.map((member, index) => {
        const alone = { items, members: [{ ...member, judge: null }] };
        const own = { ...solution.own[index], own: [], consensus: undefined };
        return [member.judge, new Priorities(alone, own, settings, listed)];
      }),
    );
  }

  /** Changes to one judgment that would lower `cr`, the most helpful first. Found on first use. */
  get revisions(): Revision[] {
    this.#revisions ??= this.#findRevisions();
    return this.#revisions;
  }

  toJSON(): Omit<this, "toJSON"> {
    return { ...this, revisions: this.revisions };
  }

  #findRevisions(): Revision[] {
    const { items, members } = this.#panel;
    const { weights, lambda, matrix } = this.#solution;
    const given = members.length === 1 ? members[0].comparison.matrix : matrix;
    if (!given) return [];
    const n = items.length;
    return runRevisions({ given, weights, lambda }).map(({ i, j, suggested, lambda }) => ({
      a: items[i],
      b: items[j],
      given: given[i * n + j],
      suggested,
      cr: consistencyRatio(lambda, n, this.#settings.randomIndex),
    }));
  }
}
