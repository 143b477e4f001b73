// npm run bench:budgets -- [FILTER]: the targets that need no peer. Each runs in a fresh process.
import { execFileSync } from "node:child_process";
import {
  ahp,
  apriori,
  configure,
  frequentItemsets,
  kmeans,
  polyfit,
  silhouette,
} from "../dist/index.js";
import { dataCells, dataText, noData } from "../test/support/data.js";
import { publishedDecision } from "../test/support/decisions.js";
import { draws, times } from "../test/support/random.js";
import { shop } from "./cases/rules.js";
import { peakBytes, settleMemory } from "./memory.js";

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

const BUDGETS: Record<
  string,
  { target: string; needsData?: boolean; measure(): string | Promise<string> }
> = {
  "Import and a first small call, over bare node": {
    target: "30 ms",
    measure() {
      const run = (code: string) =>
        medianMs(() => execFileSync(process.execPath, ["--input-type=module", "--eval", code]), 21);
      const calls = [
        "polyfit([1, 2, 3, 4], [1, 3, 4, 8])",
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
  "Silhouette of 20k × 16, two threads over one": {
    target: "",
    measure() {
      const points = draws(1).blobs(2e4, 16, 10, 2);
      const { labels } = kmeans(points, { k: 10 });
      const [one, two] = [1, 2].map((threads) => {
        configure({ threads });
        return medianMs(() => silhouette(points, labels));
      });
      return `${(one / two).toFixed(2)}×`;
    },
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
