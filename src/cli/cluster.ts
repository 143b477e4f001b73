import type { Command } from "commander";
import { badInput, countOf } from "../core/refusal.js";
import { Clustering, configure, type FlatPoints, type KMeansOptions } from "../index.js";
import { NumericRows, readColumns } from "../io/index.js";
import {
  applyClusters,
  type ClusterFlags,
  findClusters,
  SEARCH,
} from "../summaries/answers/cluster.js";
import { pick } from "../summaries/answers/flags.js";
import { openFile } from "../summaries/workbook.js";
import { choice, collect, toCount, toCountOrAuto, toNumber } from "./flags.js";
import { readInput, readModel } from "./input-file.js";
import { finish } from "./subcommand.js";

export function addCluster(program: Command): void {
  const command = program
    .command("cluster")
    .description("group the rows of a table with k-means")
    .argument("<file>", "a table, or - for standard input")
    .option("--k <n>", 'the number of clusters, or "auto", the default', toCountOrAuto)
    .option(
      "--columns <a,b,...>",
      "by name or place (default: the numeric ones, less ids)",
      collect,
    )
    .option("--no-standardize", "compare the values as they are, not their z-scores")
    .option("--min-k <n>", "the fewest clusters to try (default: 2)", toCount)
    .option("--max-k <n>", "the most clusters to try", toCount)
    .addOption(
      choice<KMeansOptions["metric"]>(
        "--metric <name>",
        "the first by default, or the last for two columns named lat and lon",
        {
          euclidean: true,
          cosine: true,
          haversine: true,
        },
      ),
    )
    .option("--weights <column>", "a weight for each row")
    .option("--init <file.csv>", "starting centres, one a row")
    .option("--no-refine", "stop at the first local optimum")
    .option("--max-iterations <n>", "of one run (default: 300)", toCount)
    .option("--tolerance <share>", "of the variance, at which a run stops", toNumber)
    .addOption(
      choice<KMeansOptions["fewerPoints"]>(
        "--fewer-points <action>",
        "with fewer distinct rows than k; the first by default",
        { error: true, reduce: true },
      ),
    )
    .option("--sample <n>", "the most rows whose silhouettes are found", toCount)
    .option("--seed <n>", "(default: 0)", toCount)
    .option("--threads <n>", "the most cores to use (default: all)", toCount);
  finish(command, {
    reads: "numbers",
    out: "the rows with their clusters, silhouettes and distances",
    charts: ["clusters", "silhouette", "candidates"],
    training: [...SEARCH, "standardize", "weights", "init", "refine", "sample"],
    examples: [
      "melons.csv",
      "customers.csv --columns income,spending --k 5 --out labelled.csv --save groups.json",
      "new.csv --model groups.json --out labelled.csv",
    ],
    run: async (job, flags: ClusterFlags) => {
      if (flags.threads !== undefined) configure({ threads: flags.threads });
      return flags.model === undefined
        ? findClusters(job, flags, async (names) =>
            flags.init === undefined ? undefined : readCentres(flags.init, names, flags),
          )
        : applyClusters(job, flags, await readModel(flags.model, Clustering.fromJSON));
    },
  });
}

/** A file without a header has each of the named columns at its place. */
async function readCentres(
  path: string,
  names: string[],
  flags: ClusterFlags,
): Promise<FlatPoints> {
  const { contents, ...format } = await openFile(await readInput(path), pick(flags, "decimal"));
  const table = readColumns(contents, { ...format, encoding: flags.encoding });
  if (!table.hasHeader && table.names.length < names.length)
    throw badInput(
      `${path} has ${countOf(table.names.length, "column")}; expected ${names.length}.`,
    );
  const columns = table.hasHeader ? names.map((name) => table.find(name)) : [...table.names.keys()];
  return new NumericRows(table, columns).points();
}
