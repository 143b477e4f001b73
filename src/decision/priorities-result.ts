import { appraiseJudges, shareOfChecks, type Verdict, verdictAt } from "./verdicts.js";
import type { Panel } from "./weighing/panel.js";
import { type Pair, runRevisions } from "./weighing/revisions.js";
import {
  consistencyIndex,
  consistencyRatio,
  type Method,
  randomIndexOf,
  type Settings,
} from "./weighing/settings.js";
import type { ComparisonWeights, PanelWeights } from "./weighing/solution.js";

export type { Verdict };

/** A change to one judgment, a:b. */
export interface Revision {
  a: string;
  b: string;
  given: number;
  /** The value on the scale from 1/9 to 9 that gives the least `cr`. */
  suggested: number;
  /** The consistency ratio with that value. */
  cr: number;
  /**
   * On the first revision, if there are any: the other judgments that fit just as badly. The numbers
   * then cannot tell which of them is wrong.
   */
  tiedWith?: { a: string; b: string; given: number }[];
}

/** A judgment that was left out, and follows from the others. */
export interface InferredJudgment {
  a: string;
  b: string;
  value: number;
}

/**
 * The result of `priorities`.
 *
 * @example
 * priorities([[1, 3], ["1/3", 1]]).verdict; // "consistent"
 */
export class Priorities {
  /** The items' names; for a bare matrix, the numbers of its rows. */
  readonly items: string[];
  /** How the weights were found. */
  readonly method: Method;
  /** They sum to 1. */
  readonly weights: number[];
  /** The principal eigenvalue, whatever the method. */
  readonly lambdaMax: number;
  /** The consistency index, (λ - n) / (n - 1). */
  readonly ci: number;
  /** The consistency ratio: `ci` over `randomIndex`. */
  readonly cr: number;
  /** The mean consistency index of random matrices of this size. */
  readonly randomIndex: number;
  /** "consistent" below a ratio of 0.1, "marginal" below 0.2. A group's is the worse of `cr` and `typicalCr`. */
  readonly verdict: Verdict;
  /**
   * False if the judgments merely link the items. They cannot disagree then, so the verdict says
   * nothing. A group is tested once the judgments of one judge who counts are.
   */
  readonly tested: boolean;
  /** True if the weights come from scores alone, which need no test and count as `tested`. */
  declare readonly measured?: true;
  /** The missing judgments, filled so that `lambdaMax` is least. A group's are its judges' own. */
  readonly inferred: InferredJudgment[] = [];
  /** For a group: Goepel's measure of how far the judges agree with each other, from 0 to 1. */
  declare readonly consensus?: number;
  /**
   * For a group: the weighted median of its tested judges' ratios, each scaled up for its gaps.
   * Where the weight splits evenly, it is the worse one.
   */
  declare readonly typicalCr?: number;
  /** For a group: the judges for whom that ratio is 0.1 or more, the worst first. */
  declare readonly askAgain?: string[];
  /** For a group: the judges who do not count, as their answers do not link the items yet. */
  declare readonly leftOut?: string[];
  /** For a group: the own result of each judge who is not left out. */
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
    if (members.every(({ comparison }) => comparison.weights)) this.measured = true;
    this.#panel = panel;
    this.#solution = solution;
    this.#settings = settings;
    if (members[0].judge === null) {
      const given = members[0].comparison.matrix as number[];
      solution.matrix?.forEach((value, at) => {
        if (!Number.isNaN(given[at]) || at % n < at / n) return;
        this.inferred.push({ a: items[Math.floor(at / n)], b: items[at % n], value });
      });
      this.tested = this.measured ?? shareOfChecks(n, this.inferred.length) > 0;
      this.verdict = verdictAt(this.cr);
      return;
    }
    const judges = members.map((member, index) => {
      const alone = { items, members: [{ ...member, judge: null }] };
      const own = { ...solution.own[index], own: [], consensus: undefined };
      return [member.judge as string, new Priorities(alone, own, settings, listed)] as const;
    });
    const testedJudges = judges.flatMap(([judge, { tested, measured, cr, inferred }], index) => {
      const { share } = members[index];
      if (!tested || measured || share === 0) return [];
      return { judge, share, ratio: cr / shareOfChecks(n, inferred.length) };
    });
    const { typicalCr, askAgain } = appraiseJudges(testedJudges);
    this.tested = this.measured ?? testedJudges.length > 0;
    this.verdict = verdictAt(Math.max(this.cr, typicalCr));
    this.consensus = solution.consensus;
    this.typicalCr = typicalCr;
    this.askAgain = askAgain;
    this.leftOut = panel.leftOut ?? [];
    this.judges = Object.fromEntries(judges);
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
    const judgmentAt = ({ i, j }: Pair) => ({ a: items[i], b: items[j], given: given[i * n + j] });
    return runRevisions({ given, weights, lambda }).map((revision) => ({
      ...judgmentAt(revision),
      suggested: revision.suggested,
      cr: consistencyRatio(revision.lambda, n, this.#settings.randomIndex),
      ...(revision.tiedWith && { tiedWith: revision.tiedWith.map(judgmentAt) }),
    }));
  }
}
