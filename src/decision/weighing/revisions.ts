import { binary } from "../../generated/decision.js";
import { withWorkspace } from "../../runtime/call.js";
import type { DecisionWorkspace } from "./batch.js";
import { complete } from "./completion.js";
import { hasGaps } from "./panel.js";
import { SCALE_STEPS, valueAtStep } from "./scale.js";
import { repeat, weigh } from "./weighing.js";

/** Judgments to be improved: `given` has NaN where one is missing. */
export interface RevisionJob {
  readonly given: number[];
  readonly weights: number[];
  readonly lambda: number;
}

/** The judgment i:j. */
export interface Pair {
  readonly i: number;
  readonly j: number;
}

export interface FlatRevision extends Pair {
  readonly suggested: number;
  readonly lambda: number;
  /** On the first revision: the other pairs that fit just as badly. */
  tiedWith?: Pair[];
}

/** Other values for i:j and j:i. */
interface Trial extends Pair {
  readonly forth: number;
  readonly back: number;
}

/** Pairs are tried until pairs · n² reaches this: all of them up to 37 items. */
const WORK = 1_000_000;
const COST_OF_INFERRING = 16;
const LEAST_TRIED = 3;

/** Eigenvalues that are relatively nearer than this differ by rounding. */
const ROUNDING = 1e-10;

/** For each doubtful pair, the value on the scale that gives the least eigenvalue; the best first. */
export function runRevisions(job: RevisionJob): FlatRevision[] {
  const n = job.weights.length;
  if (job.lambda <= n) return [];
  const pairs = doubtfulPairs(job);
  return withWorkspace(binary, (workspace) => {
    // The eigenvalue is convex in a judgment's logarithm, so comparing neighbours bisects the scale.
    const spans = pairs.map(({ i, j }) => ({
      i,
      j,
      low: -SCALE_STEPS,
      high: SCALE_STEPS,
      lambda: 0,
    }));
    for (let open = spans; open.length > 0; open = open.filter(({ low, high }) => low < high)) {
      const middles = open.map(({ low, high }) => Math.floor((low + high) / 2));
      const trials: Trial[] = [];
      open.forEach(({ i, j }, s) => {
        for (const step of [middles[s], middles[s] + 1])
          trials.push({ i, j, forth: valueAtStep(step), back: valueAtStep(-step) });
      });
      const lambdas = workspace.arena.scoped(() => tryValues(workspace, job, trials));
      open.forEach((span, s) => {
        span.lambda = Math.min(lambdas[2 * s], lambdas[2 * s + 1]);
        if (span.lambda === lambdas[2 * s]) span.high = middles[s];
        else span.low = middles[s] + 1;
      });
    }
    const tried: FlatRevision[] = spans
      .map(({ i, j, low, lambda }) => ({ i, j, suggested: valueAtStep(low), lambda }))
      .sort((a, b) => a.lambda - b.lambda);
    const revisions = tried.filter((revision) => helps(job, revision));
    const ties = revisions.length > 0 ? tiesOf(workspace, job, tried) : [];
    if (ties.length > 0) revisions[0].tiedWith = ties;
    return revisions;
  });
}

function helps(job: RevisionJob, { lambda }: FlatRevision): boolean {
  return lambda < job.lambda * (1 - ROUNDING);
}

/**
 * The pairs whose own revision helps as much as the best one, or that help as much when they change
 * by its factor. So it is with all the pairs of a lone cycle, such as three items form: only the
 * steps and ends of the scale set their revisions apart.
 */
function tiesOf(
  workspace: DecisionWorkspace,
  job: RevisionJob,
  [best, ...others]: FlatRevision[],
): Pair[] {
  const { given } = job;
  const n = job.weights.length;
  const factorOf = ({ i, j, suggested }: FlatRevision): number => suggested / given[i * n + j];
  const factor = factorOf(best);
  const scaled = (pair: FlatRevision, by: number): Trial & { pair: FlatRevision } => {
    const { i, j } = pair;
    return { pair, i, j, forth: given[i * n + j] * by, back: given[j * n + i] / by };
  };
  // A pair that has a revision can only help by moving that way.
  const trials = others.flatMap((pair) =>
    [factor, 1 / factor]
      .filter((by) => !helps(job, pair) || by > 1 === factorOf(pair) > 1)
      .map((by) => scaled(pair, by)),
  );
  const [reached, ...lambdas] = tryValues(workspace, job, [scaled(best, factor), ...trials]);
  const areLevel = (a: number, b: number): boolean => Math.abs(a / b - 1) <= ROUNDING;
  const ties = new Set([
    ...others.filter(({ lambda }) => areLevel(lambda, best.lambda)),
    ...trials.filter((_, t) => areLevel(lambdas[t], reached)).map(({ pair }) => pair),
  ]);
  return [...ties].sort((a, b) => a.i - b.i || a.j - b.j);
}

/** The given pairs that are furthest from the ratio of their weights. */
function doubtfulPairs({ given, weights }: RevisionJob): Pair[] {
  const n = weights.length;
  const pairs: { i: number; j: number; doubt: number }[] = [];
  for (let i = 0; i < n; i++) {
    for (let j = i + 1; j < n; j++) {
      const error = (given[i * n + j] * weights[j]) / weights[i];
      if (!Number.isNaN(error)) pairs.push({ i, j, doubt: Math.max(error, 1 / error) });
    }
  }
  const cost = n * n * (hasGaps(given) ? COST_OF_INFERRING : 1);
  return pairs.sort((a, b) => b.doubt - a.doubt).slice(0, Math.max(LEAST_TRIED, WORK / cost));
}

/** The eigenvalue with each trial's value; infinite if the missing judgments cannot then be inferred. */
function tryValues(
  workspace: DecisionWorkspace,
  { given, weights }: RevisionJob,
  trials: Trial[],
): number[] {
  const { arena } = workspace;
  const n = weights.length;
  const batch = { matrices: repeat(workspace, given, trials.length), count: trials.length, n };
  const entries = arena.f64(batch.matrices, trials.length * n * n);
  trials.forEach(({ i, j, forth, back }, m) => {
    entries[(m * n + i) * n + j] = forth;
    entries[(m * n + j) * n + i] = back;
  });
  const failed: number[] = [];
  if (hasGaps(given)) complete(workspace, batch, (m) => failed.push(m));
  for (const m of failed) arena.f64(batch.matrices + 8 * m * n * n, n * n).fill(1);
  const lambdas = arena.numbers(weigh(workspace, batch, "eigenvector").lambdas, trials.length);
  for (const m of failed) lambdas[m] = Number.POSITIVE_INFINITY;
  return lambdas;
}
