import { advancePhase } from "../../runtime/progress.js";
import { Lloyd } from "../kmeans/lloyd.js";
import type { Searcher } from "../search/searcher.js";
import { meansOf } from "../search/trials.js";
import { condensed } from "../space/condensed.js";
import { distinctRows } from "../space/distinct.js";
import { massOf, type OpenSpace, widened } from "../space/space.js";
import { hasGroups, refine, standsApart } from "./candidate.js";
import { scoreCandidates } from "./candidate-scores.js";
import { Descent, reachOf } from "./descent.js";
import { scoringSample } from "./scoring-sample.js";
import { spreadTies, withoutCopies } from "./ties.js";
import { PROVING_KNEE, SLIGHT_KNEE, scoreOf, verdictOn } from "./verdict.js";

/** One k that was tried. */
export interface KCandidate {
  readonly k: number;
  readonly inertia: number;
  /** With tied values spread over their step. 0 where the clustering only splits off a few stray points. */
  readonly silhouette: number;
  /**
   * What k is chosen by: the silhouette, raised where the inertia has a knee. It is missing in a model
   * that was saved without it.
   */
  readonly score?: number;
}

/** What `k: "auto"` adds to a result. */
export interface KChoice {
  readonly candidates: KCandidate[];
  /** False when data without any groups would score as well. */
  readonly clustered: boolean;
  /** The rows that the candidates were scored on, if not all; their inertias are then estimates. */
  readonly sampleSize: number | null;
}

export interface KRange {
  readonly minK: number;
  readonly maxK: number | undefined;
}

/** Every k is listed up to here, or over a given range that is no longer than the second. */
const SMALL_K = 10;
const LONGEST_DENSE_RANGE = 40;
const LADDER_STEP = 1.6;
const LADDER_TOP = 128;
const ROWS_PER_CLUSTER = 10;
const SMALL_GROUPS = { most: 32, rows: 3 };

/** So many of the sharpest knees join the ladder. */
const KNEES = 4;

/** The space has at least `minK` distinct points. */
export function chooseK(
  searcher: Searcher,
  space: OpenSpace,
  range: KRange,
): KChoice & { centers: Float64Array } {
  const { minK, maxK } = range;
  const { workspace } = searcher;
  return workspace.arena.scoped(() => {
    const leastRows = ROWS_PER_CLUSTER * limitsOf(space.rows, range).listed;
    const { drawn, sample, spread, variance, compact } = samplesOf(
      searcher,
      space,
      minK,
      leastRows,
    );
    const isCondensed = compact !== sample;
    const { listed, judged } = limitsOf(sample === drawn ? space.rows : sample.rows, range);
    // A few more give the last its knee.
    const most = distinctRows(workspace, compact, judged + reachOf(judged)).length;
    const [top, last] = [Math.min(listed, most), Math.min(judged, most)];
    const descent = new Descent(searcher, isCondensed ? compact : space, compact, most, variance);
    advancePhase("choosing k", 0.4);
    const denseTo = maxK !== undefined && top - minK <= LONGEST_DENSE_RANGE ? top : SMALL_K;
    const ladder = [
      ...ladderOf(2, SMALL_K, Math.min(SMALL_K, last)),
      ...ladderOf(minK, denseTo, top),
    ];
    const leastKnee = (k: number): number =>
      k > last ? Number.POSITIVE_INFINITY : k > top ? PROVING_KNEE : SLIGHT_KNEE;
    const { ks, knees } = explore(searcher, descent, ladder, most, leastKnee);

    const lloyd = new Lloyd(workspace, compact, last);
    const tried = ks.map((k) => refine(searcher, lloyd, descent.centersAt(k)));
    advancePhase("choosing k", 0.6);
    const means = scoreCandidates(workspace, isCondensed ? compact : spread, tried);
    const evidence = means.map((mean, at) => {
      const { k, strays } = tried[at];
      const silhouette = k - strays.size > 1 ? mean : 0;
      const knee = knees.get(k) as number;
      return {
        ...tried[at],
        silhouette,
        knee,
        score: scoreOf(silhouette, knee),
        hasStrays: strays.size > 0,
      };
    });
    advancePhase("choosing k", 0.9);
    const smallK = Math.max(SMALL_K, minK);
    const { chosen: best, clustered } = verdictOn(
      evidence,
      smallK,
      (candidate) => standsApart(candidate, variance) || hasGroups(searcher, spread, candidate),
    );
    const allowed = evidence.filter(({ k }) => k >= minK && k <= (maxK ?? k));
    const chosen = allowed.includes(best)
      ? best
      : verdictOn(allowed, smallK, () => clustered).chosen;
    const enlargement = massOf(workspace, space) / massOf(workspace, sample);
    return {
      centers: isCondensed ? meansOf(workspace, sample, chosen) : chosen.centers,
      candidates: allowed.map(({ k, inertia, silhouette, score }) => ({
        k,
        inertia: inertia * enlargement,
        silhouette,
        score,
      })),
      clustered,
      sampleSize: drawn.rows === space.rows ? null : drawn.rows,
    };
  });
}

/**
 * The rows that are `drawn`; the `sample` of those without copies; that with its ties `spread`; and the
 * same in fewer columns, `compact`, where it is the whole space and has far more columns than rows.
 */
function samplesOf(searcher: Searcher, space: OpenSpace, minK: number, leastRows: number) {
  const { workspace, random } = searcher;
  const drawn = widened(workspace, scoringSample(searcher, space, minK, leastRows));
  const sample = withoutCopies(workspace, drawn);
  const { spread, variance } = spreadTies(workspace, sample, space, random);
  const isWhole = spread === sample && drawn.rows === space.rows;
  const compact = isWhole ? condensed(workspace, sample) : sample;
  return { drawn, sample, spread, variance, compact };
}

/**
 * The largest k that is listed in any case, and the largest that is judged. The latter lets small
 * groups prove themselves, and keeps a narrow range from hiding that there are groups.
 */
function limitsOf(rows: number, { minK, maxK }: KRange): { listed: number; judged: number } {
  const open = Math.max(
    SMALL_K,
    2 * minK,
    Math.min(LADDER_TOP, Math.floor(rows / ROWS_PER_CLUSTER)),
  );
  const small = Math.min(SMALL_GROUPS.most, Math.floor(rows / SMALL_GROUPS.rows));
  const beyond = maxK === undefined ? small : Math.min(open, Math.max(SMALL_K, 2 * maxK));
  const within = (k: number): number => Math.max(minK, Math.min(k, rows - 1));
  return { listed: within(maxK ?? open), judged: within(Math.max(maxK ?? open, beyond)) };
}

function ladderOf(minK: number, denseTo: number, top: number): number[] {
  const ks: number[] = [];
  for (let k = minK; k < top; k = k < denseTo ? k + 1 : Math.round(k * LADDER_STEP)) ks.push(k);
  return [...ks, top];
}

/** The ladder with the sharpest knees. Where the descent skips some k, it closes in on those. */
function explore(
  { workspace }: Searcher,
  descent: Descent,
  ladder: number[],
  most: number,
  leastKnee: (k: number) => number,
): { ks: number[]; knees: Map<number, number> } {
  for (let next = [1, ...ladder, most]; ; ) {
    for (const k of next) descent.centersAt(k);
    const knees = descent.knees(workspace.kernels.logarithm);
    const known = descent.ks;
    const sharp = known
      .filter((k) => (knees.get(k) as number) >= leastKnee(k))
      .sort((a, b) => (knees.get(b) as number) - (knees.get(a) as number))
      .slice(0, KNEES);
    next = sharp
      .flatMap((k) => [-1, 1].map((side) => (k + (known[known.indexOf(k) + side] ?? k)) >> 1))
      .filter((k) => !knees.has(k));
    if (next.length === 0)
      return { ks: [...new Set([...ladder, ...sharp])].sort((a, b) => a - b), knees };
  }
}
