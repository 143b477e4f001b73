// npm run bench:quality -- [FILTER]: how good the default fits and clusters are.
import { kmeans } from "../dist/index.js";
import { findsEveryCluster, KNOWN_SETS, knownSet, NOISES } from "../test/support/clusters.js";
import { dataNumbers, dataText, noData } from "../test/support/data.js";
import { draws, times } from "../test/support/random.js";
import { realTrends, simulatedTrends } from "./quality-trends.js";

const SEEDS = 10;

function knownClusters(): void {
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

function breathing(): void {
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

function noise(): void {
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

function timed<Result>(call: () => Result): [Result, number] {
  const started = performance.now();
  return [call(), performance.now() - started];
}

const GENERATED = [simulatedTrends, noise];

for (const report of [realTrends, simulatedTrends, knownClusters, breathing, noise]) {
  if (!new RegExp(process.argv[2] ?? "", "i").test(report.name)) continue;
  console.log();
  if (noData && !GENERATED.includes(report))
    console.log(`${report.name}: skipped, as there is no data folder`);
  else report();
}
