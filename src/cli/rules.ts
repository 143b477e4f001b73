import { type Command, Option } from "commander";
import { badInput, badOption } from "../core/refusal.js";
import {
  type AprioriOptions,
  type ExtraMeasure,
  type ItemsetOptions,
  type Measure,
  Rules,
} from "../index.js";
import { type BasketOptions, readBasketsWithIds } from "../io/index.js";
import type { Answer, Invocation } from "./answer.js";
import { choice, collect, pick, splitNames, toCount, toFraction, toNumber } from "./flags.js";
import { readModel } from "./input-file.js";
import { ItemFinder } from "./item-finder.js";
import { adviceAnswer, itemsetsAnswer, rulesAnswer } from "./rules-answers.js";
import { type CommonFlags, finish } from "./subcommand.js";

type Lists = "ignore" | "antecedent" | "consequent" | "measures";

interface RulesFlags
  extends CommonFlags,
    Omit<AprioriOptions<string>, Lists>,
    Pick<ItemsetOptions<string>, "kind">,
    Pick<BasketOptions, "item" | "quantity" | "layout" | "exactItems">,
    Partial<Record<Lists | "basket" | "recommend", string[]>> {
  itemsets?: boolean;
}

const MINING = ["minSupport", "minCount", "minLength", "maxLength", "limit"] as const;
const RULE_LIMITS = ["minConfidence", "minLift", "maxConsequent", "prune"] as const;
const RULES_ONLY = [...RULE_LIMITS, "antecedent", "consequent", "measures"];
const EXTRA_MEASURES: Record<ExtraMeasure, true> = {
  jaccard: true,
  kulczynski: true,
  zhang: true,
  fisher: true,
};

/** The items that `--model` suggests for each basket. */
const DEFAULT_ADVICE = 3;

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
    run: mine,
  });
}

async function mine({ contents, note, analyse }: Invocation, flags: RulesFlags): Promise<Answer> {
  const model =
    flags.model === undefined
      ? undefined
      : await readModel(flags.model, (json) => Rules.fromJSON<string | number>(json));
  const read = readBasketsWithIds(contents, {
    ...pick(flags, "encoding", "separator", "header", "totals", "item", "layout", "skipIncomplete"),
    ...pick(flags, "quantity", "exactItems"),
    missingValues: flags.missingValues,
    basket: flags.basket && splitNames(flags.basket),
    knownItems: model?.items().map(String),
    onNote: note,
  });
  const { baskets } = read;
  if (baskets.length === 0) throw badInput("The file has a header, but no baskets below it.");
  const isBit = (item: string): boolean => item === "0" || item === "1";
  if (flags.layout === "rows" && baskets.every((items) => items.length > 1 && items.every(isBit)))
    throw badInput(
      "The file is a table of 0 and 1, which --layout rows would mine as the items 0 and 1. Give --layout one-hot.",
    );
  const finder = new ItemFinder(() => baskets, flags.exactItems);
  const ignore =
    flags.ignore &&
    finder.known(flags.ignore, (name) => note(`No basket holds ${name}, which was to be ignored.`));
  const items = (flag: "antecedent" | "consequent" | "recommend"): string[] | undefined =>
    flags[flag] &&
    finder.known(flags[flag], (name) => {
      throw badOption(`--${flag} names ${name}, which no basket holds.`);
    });
  const { top, sortBy } = flags;
  if (model) {
    return adviceAnswer(model, read, flags.exactItems, {
      top: top ?? DEFAULT_ADVICE,
      by: sortBy,
      exclude: ignore,
    });
  }
  const mining = { ...pick(flags, ...MINING), top, ignore };
  if (flags.itemsets) {
    const order = (sortBy ?? "count") as ItemsetOptions<string>["sortBy"];
    return itemsetsAnswer(
      await analyse((quern, watch) =>
        quern.frequentItemsets(baskets, { ...mining, ...watch, kind: flags.kind, sortBy: order }),
      ),
      top,
    );
  }
  const options = {
    ...mining,
    ...pick(flags, ...RULE_LIMITS),
    antecedent: items("antecedent"),
    consequent: items("consequent"),
    measures: flags.measures && (splitNames(flags.measures) as AprioriOptions<string>["measures"]),
    sortBy: sortBy ?? "leverage",
  };
  const { rules } = await analyse((quern, watch) =>
    quern.apriori(baskets, { ...options, ...watch }),
  );
  return rulesAnswer(rules, sortBy ?? "leverage", top, items("recommend"));
}
