import { type Command, Option } from "commander";
import { type ExtraMeasure, type Measure, Rules } from "../index.js";
import { MINING, mine, RULE_LIMITS, type RulesFlags } from "../summaries/answers/rules.js";
import { choice, collect, toCount, toFraction, toNumber } from "./flags.js";
import { readModel } from "./input-file.js";
import { finish } from "./subcommand.js";

const RULES_ONLY = [...RULE_LIMITS, "antecedent", "consequent", "measures"];
const EXTRA_MEASURES: Record<ExtraMeasure, true> = {
  jaccard: true,
  kulczynski: true,
  zhang: true,
  fisher: true,
};

export function addRules(program: Command): void {
  const notWithItemsets = [...RULES_ONLY, "recommend", "save", "plot"];
  const command = program
    .command("rules")
    .description("find association rules, or frequent itemsets, in baskets")
    .argument("<file>", "a basket on each line, a table, ARFF, or - for standard input")
    .option("--min-count <n>", "the fewest baskets (default: chosen)", toCount)
    .option("--min-support <fraction>", "or their least share, such as 0.01 or 1%", toFraction)
    .option("--min-confidence <fraction>", "how often a rule must hold", toFraction)
    .option("--min-lift <number>", "how many times as often as by chance", toNumber)
    .option("--top <n>", "keep the best n; with --model, the items to suggest", toCount)
    .addOption(
      choice<Measure>("--sort-by <measure>", "leverage by default, or count for itemsets", {
        count: true,
        support: true,
        confidence: true,
        lift: true,
        leverage: true,
        conviction: true,
        ...EXTRA_MEASURES,
      }),
    )
    .option("--min-length <n>", "the fewest items in a rule or itemset", toCount)
    .option("--max-length <n>", "the most items in a rule or itemset", toCount)
    .option("--max-consequent <n>", "the most items on the right", toCount)
    .option("--antecedent <items>", "the only items allowed on the left", collect)
    .option("--consequent <items>", "the only items allowed on the right", collect)
    .option("--ignore <items>", "items to leave out, such as a placeholder", collect)
    .option("--prune", "drop a rule when a shorter one is as confident")
    .option(
      "--measures <names>",
      `more columns: ${Object.keys(EXTRA_MEASURES).join(", ")}`,
      collect,
    )
    .option("--recommend <items>", "suggest what goes with this basket", collect)
    .addOption(
      new Option("--itemsets", "list itemsets in place of rules").conflicts(notWithItemsets),
    )
    .addOption(
      choice<RulesFlags["kind"]>("--kind <name>", "of itemsets; the first by default", {
        all: true,
        closed: true,
        maximal: true,
      }).implies({ itemsets: true }),
    )
    .option("--limit <n>", "refuse more results than this (default: 10000000)", toCount)
    .optionsGroup("Reading:")
    .option(
      "--basket <columns>",
      "with one item a row: the columns that identify a basket",
      collect,
    )
    .option("--item <column>", "the column of items; without --basket, of lists of them")
    .option("--quantity <column>", "with --basket: where 0 or less is no purchase (default: found)")
    .option("--no-quantity", "count every row as a purchase")
    .addOption(
      choice<RulesFlags["layout"]>("--layout <name>", "without --item; found by default", {
        rows: true,
        "one-hot": true,
        attributes: true,
      }),
    )
    .option("--exact-items", "merge no spellings, and take only an empty cell as padding");
  finish(command, {
    reads: "items",
    out: "every rule or itemset; with --model, the suggestions",
    charts: ["rules"],
    training: [...MINING, ...RULES_ONLY, "itemsets", "kind", "recommend"],
    examples: [
      "baskets.csv --min-count 4 --min-confidence 0.4",
      "orders.csv --basket order --item product --top 20 --sort-by lift --save rules.json",
      "baskets.csv --itemsets --kind closed --min-support 1% --out itemsets.csv",
      "carts.csv --model rules.json --out suggestions.csv",
    ],
    run: async (job, flags: RulesFlags) =>
      mine(
        job,
        flags,
        flags.model === undefined
          ? undefined
          : await readModel(flags.model, (json) => Rules.fromJSON<string | number>(json)),
      ),
  });
}
