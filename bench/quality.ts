// npm run bench:quality -- [FILTER]: how good the default fits, clusters and suggestions are.
import { noData } from "../test/support/data.js";
import { breathing, knownClusters, noise, ties, topics, trueK } from "./quality-clusters.js";
import { recommending } from "./quality-recommending.js";
import { searchOnGroups, searchOnTables } from "./quality-search.js";
import { realTrends, simulatedTrends } from "./quality-trends.js";

const GENERATED = [simulatedTrends, noise, ties, topics, searchOnGroups];
const REAL = [realTrends, trueK, knownClusters, breathing, searchOnTables, recommending];

for (const report of [...REAL, ...GENERATED]) {
  if (!new RegExp(process.argv[2] ?? "", "i").test(report.name)) continue;
  console.log();
  if (noData && REAL.includes(report))
    console.log(`${report.name}: skipped, as there is no data folder`);
  else report();
}
