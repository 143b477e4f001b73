import { advancePhase } from "../runtime/progress.js";
import type { Solution } from "./breathing.js";
import { distinctRows } from "./distinct.js";
import { referenceMaker } from "./reference-data.js";
import { fewOf, scoringSample } from "./scoring-sample.js";
import { type Effort, lloydFor, type Searcher, search } from "./search.js";
import { scoreRows } from "./silhouette-scores.js";
import { massOf, normalizeRows, type Space, scaleRows, subspace } from "./space.js";

/** One k that was tried. */
export interface KCandidate {
  readonly k: number;
  readonly inertia: number;
  /** 0 where the clustering only splits off a few stray points. */
  readonly silhouette: number;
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

interface Trial extends KCandidate, Solution {
  /** The mean of the scores, even where they only tell of strays. */
  readonly mean: number;
  /** The rows and the number of the clusters that are more than strays, and the mean of those rows. */
  readonly core: { rows: number[]; k: number; mean: number };
}

/** Every k is tried up to here, or over a given range that is no longer than the second. */
const DENSE_UP_TO = 10;
const LONGEST_DENSE_RANGE = 40;
const LADDER_STEP = 1.4;
const LADDER_TOP = 128;
const ROWS_PER_CLUSTER = 10;

/** A sample with under half as many rows in a cluster cannot tell its k from the next. */
const SAMPLE_ROWS_PER_CLUSTER = 80;

/** The search closes in on this many peaks, where they are within this share of the best. */
const PEAKS = 3;
const NEAR_BEST = 0.85;

/** A coarse split may be no better than chance where a finer one, nearly as good, is far better. */
const TESTED_PEAKS = 2;
const REFERENCES = 5;

/**
 * The data must beat their references by a lead that matters, plus what the best of many k gains by
 * chance: this much over the root of the rows, or this many of the references' deviations.
 */
const LEAST_LEAD = 0.025;
const CHANCE_LEAD = 0.35;
const DEVIATIONS = 2;

/** A cluster of strays is at least this many times lighter than the heaviest. */
const STRAY_RATIO = 5;

/** Enough for the optimum on tiny inputs, and for a full round of breaths on a sample. */
const EFFORT: Effort = { budget: 1.5e8, patience: 0, restarts: 1e7 };

/** Chooses k by the silhouette. The space has at least `minK` distinct points. */
export function chooseK(searcher: Searcher, space: Space, range: KRange): KChoice & Solution {
  const first = chooseOnSample(searcher, space, range, 0);
  const needed = (SAMPLE_ROWS_PER_CLUSTER * first.centers.length) / space.columns;
  const thin = first.clustered && first.sampleSize !== null && 2 * first.sampleSize < needed;
  return thin ? chooseOnSample(searcher, space, range, needed) : first;
}

function chooseOnSample(
  searcher: Searcher,
  space: Space,
  { minK, maxK }: KRange,
  leastRows: number,
): KChoice & Solution {
  const { workspace } = searcher;
  return workspace.arena.scoped(() => {
    const open = Math.max(
      DENSE_UP_TO,
      2 * minK,
      Math.min(LADDER_TOP, Math.floor(space.rows / ROWS_PER_CLUSTER)),
    );
    const wanted = Math.max(minK, Math.min(maxK ?? open, space.rows - 1));
    const sample = scoringSample(
      searcher,
      space,
      minK,
      Math.max(leastRows, ROWS_PER_CLUSTER * wanted),
    );
    const top = distinctRows(workspace, sample, wanted).length;
    const denseTo = maxK !== undefined && top - minK <= LONGEST_DENSE_RANGE ? top : DENSE_UP_TO;

    const trials: Trial[] = [];
    for (let next = firstKs(minK, denseTo, top); next.length > 0; next = besidePeaks(trials)) {
      const planned = trials.length + next.length + PEAKS + REFERENCES;
      for (const k of next)
        advancePhase("choosing k", trials.push(tryK(searcher, sample, k)) / planned);
      trials.sort((a, b) => a.k - b.k);
    }
    const best = trials.reduce((best, trial) =>
      trial.silhouette > best.silhouette ? trial : best,
    );
    const enlargement = massOf(workspace, space) / massOf(workspace, sample);
    return {
      centers: best.centers,
      inertia: best.inertia,
      candidates: trials.map(({ k, inertia, silhouette }) => ({
        k,
        inertia: inertia * enlargement,
        silhouette,
      })),
      clustered: peaksOf(trials)
        .slice(0, TESTED_PEAKS)
        .some((at) => beatsReferences(searcher, sample, trials[at])),
      sampleSize: sample === space ? null : sample.rows,
    };
  });
}

function firstKs(minK: number, denseTo: number, top: number): number[] {
  const ks: number[] = [];
  for (let k = minK; k < top; k = k < denseTo ? k + 1 : Math.round(k * LADDER_STEP)) ks.push(k);
  return [...ks, top];
}

/** The places of the highest peaks of the silhouette, the highest first. */
function peaksOf(trials: Trial[]): number[] {
  const scoreAt = (at: number): number => trials[at]?.silhouette ?? -1;
  const peaks = [...trials.keys()]
    .filter((at) => scoreAt(at) > scoreAt(at - 1) && scoreAt(at) >= scoreAt(at + 1))
    .sort((a, b) => scoreAt(b) - scoreAt(a))
    .slice(0, PEAKS);
  return peaks.filter((at) => scoreAt(at) >= NEAR_BEST * scoreAt(peaks[0]));
}

/** The untried k halfway to each neighbour of the peaks. */
function besidePeaks(trials: Trial[]): number[] {
  return peaksOf(trials)
    .flatMap((at) => [at - 1, at])
    .filter((at) => trials[at] && trials[at + 1] && trials[at + 1].k - trials[at].k > 1)
    .map((at) => (trials[at].k + trials[at + 1].k) >> 1);
}

function tryK(searcher: Searcher, sample: Space, k: number): Trial {
  const { workspace, maxIterations } = searcher;
  const { arena } = workspace;
  return arena.scoped(() => {
    const lloyd = lloydFor(workspace, sample, k);
    lloyd.writeCenters(search(searcher, lloyd, k, EFFORT));
    const { inertia } = lloyd.run({ maxIterations, moved: 0, saved: 0 });
    const labels = arena.i32(lloyd.labels, sample.rows).slice();
    const scores =
      k > 1
        ? scoreRows(workspace, sample, {
            labels,
            k,
            metric: sample.spherical ? "cosine" : "euclidean",
          })
        : [0];
    const weights = sample.weights ? arena.numbers(sample.weights, sample.rows) : undefined;
    const meanOver = (rows: number[]): number => {
      let [sum, mass] = [0, 0];
      for (const row of rows) {
        sum += (weights?.[row] ?? 1) * (scores[row] ?? 0);
        mass += weights?.[row] ?? 1;
      }
      return sum / mass;
    };
    const strays = strayClusters(arena.numbers(lloyd.masses, k), sample.rows);
    const all = [...labels.keys()];
    const rows = all.filter((row) => !strays.has(labels[row]));
    const mean = meanOver(all);
    const core = { rows, k: k - strays.size, mean: meanOver(rows) };
    return {
      k,
      inertia,
      mean,
      core,
      silhouette: core.k > 1 ? mean : 0,
      centers: lloyd.readCenters(),
    };
  });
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
function beatsReferences(searcher: Searcher, whole: Space, { core }: Trial): boolean {
  const { k, mean: silhouette } = core;
  if (k < 2 || silhouette <= LEAST_LEAD) return false;
  const { workspace, random } = searcher;
  const { arena } = workspace;
  const sample = core.rows.length < whole.rows ? subspace(workspace, whole, core.rows) : whole;
  const makeReference = referenceMaker(
    arena.f64(sample.points, sample.rows * sample.columns).slice(),
    sample.columns,
  );
  const scores = Array.from({ length: REFERENCES }, () =>
    arena.scoped(() => {
      const reference = { ...sample, points: arena.copyInF64(makeReference(random)) };
      if (sample.spherical) {
        normalizeRows(workspace, reference);
        scaleRows(workspace, reference, sample.unit);
      }
      return tryK(searcher, reference, distinctRows(workspace, reference, k).length).mean;
    }),
  );
  const mean = scores.reduce((sum, score) => sum + score) / REFERENCES;
  const variance =
    scores.reduce((sum, score) => sum + (score - mean) * (score - mean), 0) / (REFERENCES - 1);
  return (
    silhouette - mean >
    LEAST_LEAD + Math.max(CHANCE_LEAD / Math.sqrt(sample.rows), DEVIATIONS * Math.sqrt(variance))
  );
}
