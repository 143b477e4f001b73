// npm run bench:budgets -- [FILTER]: the targets that need no peer. Each runs in a fresh process.
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import * as promised from "../dist/async.js";
import * as quern from "../dist/index.js";
import { dataCells, dataText, noData, root } from "../test/support/data.js";
import { publishedDecision } from "../test/support/decisions.js";
import { draws, times } from "../test/support/random.js";
import { shop } from "./cases/rules.js";
import { generators } from "./generators.js";
import { peakBytes, settleMemory } from "./memory.js";

const { ahp, apriori, configure, frequentItemsets, kmeans, polyfit, regress } = quern;

function medianMs(call: () => unknown, runs = 7): number {
  const durations = times(runs, () => {
    const started = performance.now();
    call();
    return performance.now() - started;
  });
  return durations.sort((a, b) => a - b)[runs >> 1];
}

async function timeAndMemory(call: () => unknown): Promise<string> {
  const resting = await settleMemory();
  const ms = medianMs(call, 1);
  return `${ms.toFixed(0)} ms, ${((peakBytes() - resting) / 1e6).toFixed(0)} MB`;
}

function explosion(
  mine: typeof apriori | typeof frequentItemsets,
  items: number,
  options = {},
): Promise<string> {
  const baskets = times(3, () => times(items, (item) => item));
  return timeAndMemory(() => {
    try {
      mine(baskets, { minCount: 2, ...options });
    } catch (error) {
      if ((error as { code: string }).code === "LIMIT") return;
    }
    throw new Error("expected a LIMIT error");
  });
}

function wave(n: number): Float64Array[] {
  const { uniform } = draws(1);
  const x = new Float64Array(n).map(uniform);
  return [x, x.map((v) => v * v + uniform())];
}

function onePoint(columns: number, k: number): string {
  const [point, ...centers] = draws(1).blobs(k + 1, columns, 1, 0);
  const model = kmeans(centers, { init: centers });
  const loop = (): number[] => {
    let [label, least] = [0, Number.POSITIVE_INFINITY];
    for (let c = 0; c < k; c++) {
      const center = centers[c];
      let sum = 0;
      for (let j = 0; j < columns; j++) sum += (point[j] - center[j]) ** 2;
      if (sum < least) [label, least] = [c, sum];
    }
    return [label, Math.sqrt(least)];
  };
  const [ours, plain] = [() => model.nearest([point]), loop].map((call) =>
    medianMs(() => times(1000, call), 41),
  );
  return `${columns} columns, k ${k}: ${ours.toFixed(1)} and ${plain.toFixed(1)} µs`;
}

function bundleSizes(entry: string): string {
  const sizes = ["polyfit", "regress", "kmeans", "apriori", "ahp"].map((name) => {
    const stdin = { contents: `export { ${name} } from "${entry}";`, resolveDir: root };
    const [file] = buildSync({
      stdin,
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    }).outputFiles;
    return `${name} ${(gzipSync(file.contents).length / 1000).toFixed(1)}`;
  });
  return `${sizes.join(", ")} kB`;
}

/** Sync and async calls of all sizes, of which a fifth fail and a tenth are cancelled. */
async function mixedCalls(): Promise<string> {
  configure({ threads: Infinity });
  const { blobs, below, pick } = draws(1);
  const [x, y] = wave(1e6);
  const points = blobs(6000, 8, 5, 2);
  const baskets = shop(3000);
  const calls = [
    (api, options) => api.polyfit(x.subarray(0, 1 << below(20)), y.subarray(0, 0), options),
    (api, options, n = 2 << below(19)) => api.polyfit(x.subarray(0, n), y.subarray(0, n), options),
    (api, options) =>
      api.kmeans(points.slice(0, pick([20, 6000])), { k: 5, refine: false, ...options }),
    (api, options) => api.apriori(baskets.slice(0, pick([20, 3000])), options),
    (api, options) =>
      api.priorities(
        [
          [1, 2],
          [0.5, 1],
        ],
        options,
      ),
  ];
  const megabytes = async () => Math.round((await settleMemory()) / 1e6);
  const readings: number[] = [];
  for (let call = 1; call <= 10_000; call++) {
    const [controller, cancels] = [new AbortController(), call % 10 === 0];
    const outcome = (async () =>
      call % 2 ? pick(calls)(quern, {}) : pick(calls)(promised, { signal: controller.signal }))();
    if (cancels) controller.abort();
    await outcome.catch((error) => {
      if (error.code !== "INVALID_INPUT" && error.name !== "AbortError") throw error;
    });
    if (call % 2500 === 0) readings.push(await megabytes());
  }
  await setTimeout(3000);
  return `${readings.join(", ")} and ${await megabytes()} MB`;
}

const BUDGETS: Record<
  string,
  { target: string; needsData?: boolean; measure(): string | Promise<string> }
> = {
  "Import and a first small call, over bare node": {
    target: "40 ms",
    measure() {
      const run = (code: string) =>
        medianMs(() => execFileSync(process.execPath, ["--input-type=module", "--eval", code]), 21);
      const calls = [
        "polyfit([1, 2, 3, 4], [1, 3, 4, 8])",
        "regress([[0, 0], [1, 0], [0, 1]], [1, 3, 4])",
        "kmeans([0, 1, 5, 6], { k: 2 })",
        "apriori([[1, 2], [1, 2]])",
        "priorities([[1]])",
      ];
      const extra = (call: string) =>
        run(`import * as quern from "quern"; quern.${call}`) - run("");
      return calls.map((call) => `${call.split("(")[0]} ${extra(call).toFixed(0)} ms`).join(", ");
    },
  },
  "Automatic degree over degree 10, 1M points": {
    target: "1.5×",
    measure() {
      const [x, y] = wave(1e6);
      return `${(medianMs(() => polyfit(x, y), 41) / medianMs(() => polyfit(x, y, { degree: 10 }), 41)).toFixed(2)}×`;
    },
  },
  "Fit of 100M points, beyond the input": {
    target: "64 MB",
    measure() {
      const [x, y] = wave(1e8);
      return timeAndMemory(() => polyfit(x, y));
    },
  },
  "regress of 10M × 10 (880 MB), beyond the input": {
    target: "32 MB",
    measure() {
      const { uniform } = draws(1);
      const [data, y] = [1e8, 1e7].map((length) => new Float64Array(length).map(uniform));
      return timeAndMemory(() => regress({ data, columns: 10 }, y));
    },
  },
  "k-means of 20M numbers (160 MB), k 10": {
    target: "512 MB",
    measure() {
      const [x] = wave(2e7);
      return timeAndMemory(() => kmeans(x, { k: 10 }));
    },
  },
  "k-means of 40k × 2, k 16,384": {
    target: "",
    measure() {
      const points = draws(1).blobs(4e4, 2, 20, 3);
      return timeAndMemory(() => kmeans(points, { k: 16_384 }));
    },
  },
  "A bundle of one analysis, minified and gzipped": {
    target: "50 kB",
    measure: () => bundleSizes("quern"),
  },
  "The same from quern/async": { target: "70 kB", measure: () => bundleSizes("quern/async") },
  "nearest of one point, and a plain loop": {
    target: "no slower",
    measure: () => [onePoint(384, 40), onePoint(384, 8), onePoint(8, 5)].join("; "),
  },
  "From abort to the rejection, and to the next call's result": {
    target: "100 ms",
    async measure() {
      configure({ threads: Infinity });
      const points = draws(1).blobs(1e5, 16, 10, 1);
      const controller = new AbortController();
      const call = promised.kmeans(points, { k: 500, signal: controller.signal }).catch(() => {});
      await setTimeout(400);
      const started = performance.now();
      controller.abort();
      await call;
      const rejected = performance.now() - started;
      configure({ threads: 1 });
      await promised.kmeans([1, 2], { k: 1 });
      return `${rejected.toFixed(1)} and ${(performance.now() - started).toFixed(1)} ms`;
    },
  },
  "Resident memory after each 2,500 of 10,000 mixed calls, and when idle": {
    target: "flat",
    measure: mixedCalls,
  },
  "Itemsets of 1M baskets over 100k": {
    target: "12×",
    measure() {
      const [small, large] = [1e5, 1e6]
        .map(shop)
        .map((baskets) => medianMs(() => frequentItemsets(baskets, { minSupport: 0.001 })));
      return `${(large / small).toFixed(1)}× (${small.toFixed(0)} and ${large.toFixed(0)} ms)`;
    },
  },
  "Refusing 2^60 itemsets": { target: "3 s, 1 GB", measure: () => explosion(frequentItemsets, 60) },
  "Refusing 3^20 rules": { target: "3 s, 1 GB", measure: () => explosion(apriori, 20) },
  "Refusing 3^18 confident rules": {
    target: "3 s, 1 GB",
    measure: () => explosion(apriori, 18, { minConfidence: 0.5 }),
  },
  "recommend, top 3, from the rules of groceries.csv at 0.1%": {
    target: "",
    needsData: true,
    measure() {
      const baskets = dataCells("baskets/groceries.csv");
      const { rules } = apriori(baskets, { minSupport: 0.001, minConfidence: 0.2 });
      const ms = medianMs(() => baskets.map((basket) => rules.recommend(basket, { top: 3 })));
      return `${((1000 * ms) / baskets.length).toFixed(1)} µs a basket, ${rules.length} rules`;
    },
  },
  "rankReversals of one matrix of 1,000 items; of 300 by the geometric mean": {
    target: "",
    measure() {
      const durations = [[1000, "eigenvector"] as const, [300, "geometric"] as const].map(
        ([n, method]) => {
          const matrix = generators().comparison(n);
          const decision = ahp(
            { name: "Goal", alternatives: Object.keys(matrix), matrix },
            { method },
          );
          return medianMs(() => decision.rankReversals(), 1).toFixed(0);
        },
      );
      return `${durations.join("; ")} ms`;
    },
  },
  "100,000 trials of robustness on car.json": {
    target: "1 s",
    needsData: true,
    measure() {
      const decision = ahp(publishedDecision(JSON.parse(dataText("ahp/car.json"))));
      return `${medianMs(() => decision.robustness({ trials: 1e5 }), 3).toFixed(0)} ms`;
    },
  },
};

const [filter = ""] = process.argv.slice(2);
if (filter in BUDGETS) {
  configure({ threads: 1 });
  console.log(await BUDGETS[filter].measure());
} else {
  console.log("| Job | Measured | Target |\n| --- | --- | --- |");
  for (const [name, { target, needsData }] of Object.entries(BUDGETS)) {
    if (!new RegExp(filter, "i").test(name)) continue;
    const program = ["--import", "tsx", "--expose-gc", "bench/budgets.ts", name];
    const measured =
      needsData && noData
        ? "skipped: no data"
        : execFileSync(process.execPath, program).toString().trim();
    console.log(`| ${name} | ${measured} | ${target} |`);
  }
}
