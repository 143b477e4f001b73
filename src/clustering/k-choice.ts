import { advancePhase } from "../runtime/progress.js";
import { type Labelling, scoreCandidates } from "./candidate-scores.js";
import { Descent, reachOf } from "./descent.js";
import { inertiaOf } from "./description.js";
import { distinctRows } from "./distinct.js";
import { Lloyd } from "./lloyd.js";
import { beatsReferences } from "./references.js";
import { fewOf, scoringSample } from "./scoring-sample.js";
import type { Searcher } from "./search.js";
import { massOf, type OpenSpace, type Space, subspace, widened } from "./space.js";
import { spreadTies } from "./ties.js";
import { SLIGHT_KNEE, scoreOf, verdictOn } from "./verdict.js";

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

interface Candidate extends Labelling {
  readonly inertia: number;
  readonly centers: Float64Array;
  /** The clusters that hold only a few far rows. */
  readonly strays: Set<number>;
}

/** Every k is listed up to here, or over a given range that is no longer than the second. */
const SMALL_K = 10;
const LONGEST_DENSE_RANGE = 40;
const LADDER_STEP = 1.6;
const LADDER_TOP = 128;
const ROWS_PER_CLUSTER = 10;

/** So many of the sharpest knees join the ladder. */
const KNEES = 4;

/** A cluster of strays is at least this many times lighter than the heaviest. */
const STRAY_RATIO = 5;

/** A candidate's run stops once an iteration gains this share of the inertia. */
const PRECISION = 1e-4;

/** The space has at least `minK` distinct points. */
export function chooseK(
  searcher: Searcher,
  space: OpenSpace,
  { minK, maxK }: KRange,
): KChoice & { centers: Float64Array } {
  const { workspace, random } = searcher;
  return workspace.arena.scoped(() => {
    const open = Math.max(
      SMALL_K,
      2 * minK,
      Math.min(LADDER_TOP, Math.floor(space.rows / ROWS_PER_CLUSTER)),
    );
    const wanted = Math.max(minK, Math.min(maxK ?? open, space.rows - 1));
    const sample = widened(
      workspace,
      scoringSample(searcher, space, minK, ROWS_PER_CLUSTER * wanted),
    );
    const { spread, variance } = spreadTies(workspace, sample, space, random);
    // A few more on each side give the ends their knees.
    const most = distinctRows(workspace, sample, wanted + reachOf(wanted)).length;
    const top = Math.min(wanted, most);
    const descent = new Descent(searcher, space, sample, Math.max(1, minK - 1), most, variance);
    advancePhase("choosing k", 0.4);
    const denseTo = maxK !== undefined && top - minK <= LONGEST_DENSE_RANGE ? top : SMALL_K;
    const { ks, knees } = explore(searcher, descent, ladderOf(minK, denseTo, top), most);

    const lloyd = new Lloyd(workspace, sample, top);
    const tried = ks.map((k) => refine(searcher, lloyd, descent.centersAt(k)));
    advancePhase("choosing k", 0.6);
    const evidence = scoreCandidates(workspace, spread, tried).map((mean, at) => {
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
    const { chosen, clustered } = verdictOn(evidence, Math.max(SMALL_K, minK), (candidate) =>
      hasGroups(searcher, spread, candidate),
    );
    const enlargement = massOf(workspace, space) / massOf(workspace, sample);
    return {
      centers: chosen.centers,
      candidates: evidence.map(({ k, inertia, silhouette, score }) => ({
        k,
        inertia: inertia * enlargement,
        silhouette,
        score,
      })),
      clustered,
      sampleSize: sample.rows === space.rows ? null : sample.rows,
    };
  });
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
): { ks: number[]; knees: Map<number, number> } {
  const [first, last] = [ladder[0], ladder[ladder.length - 1]];
  for (let next = [Math.max(1, first - 1), ...ladder, most]; ; ) {
    for (const k of next) descent.centersAt(k);
    const knees = descent.knees(workspace.kernels.logarithm);
    const known = descent.ks;
    const sharp = known
      .filter((k) => k >= first && k <= last && (knees.get(k) as number) >= SLIGHT_KNEE)
      .sort((a, b) => (knees.get(b) as number) - (knees.get(a) as number))
      .slice(0, KNEES);
    next = sharp
      .flatMap((k) => [-1, 1].map((side) => (k + (known[known.indexOf(k) + side] ?? k)) >> 1))
      .filter((k) => !knees.has(k));
    if (next.length === 0)
      return { ks: [...new Set([...ladder, ...sharp])].sort((a, b) => a - b), knees };
  }
}

function refine(
  { workspace, maxIterations }: Searcher,
  lloyd: Lloyd,
  start: Float64Array,
): Candidate {
  const { arena } = workspace;
  const { rows } = lloyd.space;
  lloyd.writeCenters(start);
  lloyd.run({ maxIterations, moved: 0, saved: PRECISION * lloyd.assign() }, true);
  return {
    k: lloyd.k,
    inertia: inertiaOf(workspace, lloyd),
    centers: start,
    labels: arena.i32(lloyd.labels, rows).slice(),
    strays: strayClusters(arena.numbers(lloyd.masses, lloyd.k), rows),
  };
}

/** The lightest clusters, as far as they are far below the rest and together only a few rows. */
function strayClusters(masses: number[], rows: number): Set<number> {
  const total = masses.reduce((sum, mass) => sum + mass);
  const strays = new Set<number>();
  let taken = 0;
  for (const cluster of [...masses.keys()].sort((a, b) => masses[a] - masses[b]).slice(0, -1)) {
    taken += masses[cluster];
    if (taken * rows > fewOf(rows) * total || masses[cluster] * STRAY_RATIO > Math.max(...masses))
      break;
    strays.add(cluster);
  }
  return strays;
}

/** Strays are left out, as they would give the references a far group too. */
function hasGroups(searcher: Searcher, sample: Space, { k, labels, strays }: Candidate): boolean {
  if (k - strays.size < 2) return false;
  const { workspace } = searcher;
  const rows = Int32Array.from(labels.keys()).filter((row) => !strays.has(labels[row]));
  return workspace.arena.scoped(() =>
    beatsReferences(searcher, subspace(workspace, sample, rows), k - strays.size),
  );
}
