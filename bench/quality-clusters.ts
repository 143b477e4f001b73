// Whether the default finds the groups, and their number.
import { type Clustering, kmeans } from "../dist/index.js";
import {
  embeddings,
  FINDABLE_SETS,
  findsEveryCluster,
  KNOWN_SETS,
  knownSet,
  labelledSet,
  NOISES,
  TIED,
  tiedSet,
} from "../test/support/clusters.js";
import { dataNumbers, dataText } from "../test/support/data.js";
import { draws, times } from "../test/support/random.js";
import { printHeader, printRow } from "./table.js";

const SEEDS = 10;

export function knownClusters(): void {
  console.log(
    "| Set | Every cluster found | ms | k of auto | clustered | ms |\n| --- | ---: | ---: | ---: | --- | ---: |",
  );
  for (const name of KNOWN_SETS) {
    const { points, centroids } = knownSet(name);
    const [found, ms] = timed(() =>
      times(SEEDS, (seed) => kmeans(points, { k: centroids.length, seed }).centers),
    );
    const [auto, autoMs] = timed(() => kmeans(points));
    const hits = found.filter((centers) => findsEveryCluster(centers, centroids)).length;
    console.log(
      `| ${name}, k ${centroids.length} | ${hits} of ${SEEDS} | ${Math.round(ms / SEEDS)} | ${auto.k} | ${auto.clustered} | ${Math.round(autoMs)} |`,
    );
  }
}

export function breathing(): void {
  const { results } = JSON.parse(dataText("clusters/breathing/results.json"));
  const ratios: number[] = [];
  for (const { problem, file, k, sseBreathing } of results) {
    const points = dataNumbers(`clusters/breathing/${file}`);
    const [inertias, ms] = timed(() => times(3, (seed) => kmeans(points, { k, seed }).inertia));
    ratios.push(inertias.reduce((sum, inertia) => sum + inertia) / 3 / sseBreathing);
    console.log(`${problem}, k ${k}: ${ratios.at(-1)?.toFixed(4)} in ${Math.round(ms / 3)} ms`);
  }
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(
    `Geometric mean inertia over published breathing k-means: ${mean.toFixed(4)}; target 1.003`,
  );
}

export function noise(): void {
  for (const [name, draw] of Object.entries(NOISES)) {
    const verdicts = times(60, (set) => {
      const random = draws(set);
      const points = times([50, 200, 1000, 8000][set % 4], () =>
        times(2 + (set % 5), () => draw(random)),
      );
      return kmeans(points).clustered;
    });
    console.log(
      `${name} noise: not clustered in ${verdicts.filter((clustered) => !clustered).length} of 60 sets`,
    );
  }
}

export function trueK(): void {
  const missed = FINDABLE_SETS.flatMap((path) => {
    const { points, standardize, k } = labelledSet(path);
    const found = kmeans(points, { standardize }).k;
    return found === k ? [] : `${path} (${found}, not ${k})`;
  });
  const { length } = FINDABLE_SETS;
  console.log(
    `The true k on ${length - missed.length} of ${length} sets; target 20. Missed: ${missed.join(", ")}`,
  );
}

export function ties(): void {
  const sets = 60;
  printHeader("Values", "The planted k (90%)", "No groups, and k of 10 at most (90%)");
  for (const kind of Object.keys(TIED) as (keyof typeof TIED)[]) {
    const planted = times(sets, (set) => tiedSet(kind, set, true)).filter(
      ({ points, k }) => kmeans(points).k === k,
    );
    const plain = times(sets, (set) => kmeans(tiedSet(kind, set, false).points)).filter(isPlain);
    printRow(kind, `${planted.length} of ${sets}`, `${plain.length} of ${sets}`);
  }
  const plain = times(sets, (set) =>
    kmeans(times([150, 2000, 9000][set % 3], draws(set).normal)),
  ).filter(isPlain);
  printRow("one continuous column", "", `${plain.length} of ${sets}`);
}

const isPlain = ({ clustered, k }: Clustering): boolean => !clustered && k <= 10;

export function topics(): void {
  printHeader(
    "Embeddings, seed",
    "k of auto (40)",
    "ms",
    "Inertia over the planted, k given",
    "ms",
  );
  for (let seed = 0; seed < 5; seed++) {
    const { points, centers } = embeddings(seed);
    const planted = kmeans(points, { init: centers, metric: "cosine" }).inertia;
    const [auto, autoMs] = timed(() => kmeans(points, { metric: "cosine", seed }));
    const [given, ms] = timed(() => kmeans(points, { metric: "cosine", seed, k: centers.length }));
    printRow(seed, auto.k, autoMs, (given.inertia / planted).toFixed(6), ms);
  }
}

function timed<Result>(call: () => Result): [Result, number] {
  const started = performance.now();
  return [call(), performance.now() - started];
}
