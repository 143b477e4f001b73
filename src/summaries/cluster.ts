import { countOf } from "../core/refusal.js";
import { say, type Words } from "../core/words.js";
import { type Clustering, QuernError, type Silhouette } from "../index.js";
import type { NumericRows } from "../io/index.js";
import { clusterTraits } from "./cluster-traits.js";
import { fixed, rounded } from "./format.js";
import type { Charts, Listing, Summary } from "./parts.js";
import { advise, flag } from "./wording.js";

const SHOWN_COLUMNS = 8;
const SPACES = {
  euclidean: "the values as they are",
  cosine: "directions",
  haversine: "kilometres over the globe",
};

/** For the summary, the silhouettes of a sample of this size tell as much as all. */
export const SUMMARY_ROWS = 5000;

/** A clustering without its labels. */
export function modelOf(clustering: Clustering): object {
  const { labels: _labels, ...model } = clustering.toJSON();
  return model;
}

export function clusterCharts(result: Clustering, points: object, scores?: Silhouette): Charts {
  return {
    clusters: (plots, size) => plots.plotClusters(result, points, size),
    silhouette: scores && ((plots, size) => plots.plotSilhouette(scores, result.labels, size)),
    candidates: result.candidates && ((plots, size) => plots.plotCandidates(result, size)),
  };
}

/** Catches a refusal to score points that kmeans took: they form one cluster, or one each. */
export function unscorable(error: unknown): undefined {
  if (error instanceof QuernError && error.code === "INVALID_INPUT") return undefined;
  throw error;
}

/** After Kaufman and Rousseeuw's reading of the mean silhouette. */
function separationOf(score: number): string {
  if (score > 0.7) return "well apart";
  if (score > 0.5) return "fairly well apart";
  return score > 0.25 ? "close together" : "hardly distinct";
}

function centreListing(
  centers: number[][],
  names: string[],
  sizes: number[],
  scores?: Silhouette,
  columns = SHOWN_COLUMNS,
): Listing {
  const scoreOf = new Map(scores?.clusters.map(({ label, score }) => [label, score]));
  const cut = { shown: `${columns} of ${names.length} columns`, whole: "--json has all" };
  return {
    title: "Clusters and their centres",
    cut: names.length > columns ? cut : undefined,
    resized: () => centreListing(centers, names, sizes, scores, names.length),
    header: ["cluster", "rows", ...(scores ? ["silhouette"] : []), ...names.slice(0, columns)],
    rows: centers.map((centre, label) => [
      String(label),
      String(sizes[label]),
      ...(scores ? [fixed(scoreOf.get(label))] : []),
      ...centre.slice(0, columns).map((value) => rounded(value, 5)),
    ]),
  };
}

function verdictOf({ k, labels, clustered }: Clustering, scores: Silhouette | undefined): string {
  const [rows, clusters] = [countOf(labels.length, "row"), countOf(k, "cluster")];
  if (!scores) return `${rows} in ${clusters}.`;
  const score = `silhouette ${fixed(scores.score)}`;
  return clustered === false
    ? `${rows} show no real groups: they are split into ${clusters} (${score}), but rows without any groups would score as well.`
    : `${rows} form ${clusters}, which are ${separationOf(scores.score)} (${score}).`;
}

export function clusterSummary(
  result: Clustering,
  rows: NumericRows,
  scores: Silhouette | undefined,
): Summary {
  const { centers, sizes, candidates, sampleSize } = result;
  const listings = [centreListing(centers, rows.names, sizes, scores)];
  if (candidates) {
    const sampled = sampleSize ? `, on a sample of ${countOf(sampleSize, "row")}` : "";
    listings.push({
      title: `Numbers of clusters tried${sampled} (the score is the silhouette, raised at a knee of the inertia)`,
      header: ["k", "silhouette", "inertia", "score", ""],
      rows: candidates.map(({ k, silhouette, inertia, score }) => [
        String(k),
        fixed(silhouette),
        rounded(inertia, 5),
        fixed(score),
        k === result.k ? "chosen" : "",
      ]),
    });
  }
  const space = result.scale ? "z-scores" : SPACES[result.metric];
  const details: Words[] = [
    ...clusterTraits(result, rows),
    `Inertia ${rounded(result.inertia, 6)}, on ${space}.`,
  ];
  if (!result.converged)
    details.push(say`The centres were still moving${advise`; raise ${flag("maxIterations")}`}.`);
  return { verdict: verdictOf(result, scores), details, listings };
}

/** For a saved clustering on new rows. */
export function appliedClusterSummary(
  { k, centers }: Clustering,
  names: string[],
  labels: Int32Array,
): Summary {
  const sizes = centers.map(() => 0);
  for (let row = 0; row < labels.length; row++) sizes[labels[row]]++;
  return {
    verdict: `${countOf(labels.length, "row")} placed in the nearest of ${countOf(k, "saved cluster")}.`,
    details: [],
    listings: [centreListing(centers, names, sizes)],
  };
}
