// The inertia of the default search with k given, beside scikit-learn's ten starts.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { kmeans, standardize } from "../dist/index.js";
import { labelledSet } from "../test/support/clusters.js";
import { dataFolder, dataMeasures } from "../test/support/data.js";
import { draws, times } from "../test/support/random.js";
import { askPython } from "./processes.js";
import { printHeader, printRow } from "./table.js";

interface Problem {
  readonly name: string;
  readonly points: number[][];
  readonly ks: number[];
}

const SEEDS = 4;
const FILES = ["CC_GENERAL.csv", "mpg.csv", "penguins.csv"];

export function searchOnTables(): void {
  const suite = readdirSync(join(dataFolder, "suite"))
    .filter((file) => file.endsWith(".labels.txt"))
    .map((file) => `suite/${file.replace(".labels.txt", "")}`)
    .map((name) => {
      const { points, k } = labelledSet(name);
      return { name, points, ks: [k, 2 * k + 1] };
    });
  const files = FILES.map((name) => ({
    name,
    points: dataMeasures(`files/${name}`),
    ks: [3, 5, 8, 20],
  }));
  report(
    "Real tables",
    [...suite, ...files].flatMap((problem) => [problem, standardised(problem)]),
  );
}

function standardised({ name, points, ks }: Problem): Problem {
  const { data, columns } = standardize(points);
  const rows = points.map((_, i) => [...data.subarray(i * columns, (i + 1) * columns)]);
  return { name: `${name}, standardised`, points: rows, ks };
}

export function searchOnGroups(): void {
  const problems = [2, 8, 30, 80].flatMap((columns) =>
    [6, 20, 48].flatMap((groups) =>
      [1, 4].map((spread) => ({
        name: `${groups} groups in ${columns} columns, ${spread} apart`,
        points: draws(columns + groups).blobs(8000, columns, groups, spread),
        ks: [0.4, 0.8, 1, 1.5].map((share) => Math.round(share * groups)),
      })),
    ),
  );
  report("Generated groups", problems);
}

function report(title: string, problems: Problem[]): void {
  const theirs: number[][] = JSON.parse(String(askPython("ten_starts.py", problems)));
  const runs = problems.flatMap(({ name, points, ks }, p) =>
    ks.flatMap((k, at) =>
      times(SEEDS, (seed) => {
        const [ours, plain] = [true, false].map(
          (refine) => kmeans(points, { k, seed, refine }).inertia,
        );
        return { name: `${name}, k ${k}`, overTen: ours / theirs[p][at], overPlain: ours / plain };
      }),
    ),
  );
  const [worst] = runs.sort((a, b) => b.overTen - a.overTen);
  const close = runs.filter(({ overTen }) => overTen <= 1.0005).length;
  printHeader(
    "Inputs",
    "Runs",
    "Within 0.05% of ten starts (95%)",
    "Mean",
    "Worst (1.005)",
    "Above refine: false (0)",
  );
  printRow(
    title,
    String(runs.length),
    `${((100 * close) / runs.length).toFixed(1)}%`,
    (runs.reduce((sum, { overTen }) => sum + overTen, 0) / runs.length).toFixed(4),
    `${worst.overTen.toFixed(4)}, ${worst.name}`,
    runs.filter(({ overPlain }) => overPlain > 1 + 1e-12).length,
  );
}
