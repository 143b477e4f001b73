import { badInput, badOption } from "../../core/refusal.js";
import { option, say } from "../../core/words.js";
import type { AprioriOptions, ItemsetOptions, Rules } from "../../index.js";
import { type BasketOptions, readBasketsWithIds } from "../../io/index.js";
import { flag } from "../wording.js";
import type { Answer, Invocation } from "./answer.js";
import { type CommonFlags, pick, splitNames } from "./flags.js";
import { ItemFinder } from "./item-finder.js";
import { adviceAnswer, itemsetsAnswer, rulesAnswer } from "./rules-answers.js";

type Lists = "ignore" | "antecedent" | "consequent" | "measures";

export interface RulesFlags
  extends CommonFlags,
    Omit<AprioriOptions<string>, Lists>,
    Pick<ItemsetOptions<string>, "kind">,
    Pick<BasketOptions, "item" | "quantity" | "layout" | "exactItems">,
    Partial<Record<Lists | "basket" | "recommend", string[]>> {
  itemsets?: boolean;
}

export const MINING = ["minSupport", "minCount", "minLength", "maxLength", "limit"] as const;
export const RULE_LIMITS = ["minConfidence", "minLift", "maxConsequent", "prune"] as const;

/** The items that `--model` suggests for each basket. */
const DEFAULT_ADVICE = 3;

/** With a `model`, its suggestions for the baskets. */
export async function mine(
  { contents, note, analyse }: Invocation,
  flags: RulesFlags,
  model?: Rules<string | number>,
): Promise<Answer> {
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
  if (flags.layout === "rows" && baskets.every((items) => items.length > 1 && items.every(isBit))) {
    throw badInput([
      say`The file is a table of 0 and 1, which ${option("layout")} rows would mine as the items 0 and 1. `,
      say`Give ${option("layout")} one-hot.`,
    ]);
  }
  const finder = new ItemFinder(() => baskets, flags.exactItems);
  const ignore =
    flags.ignore &&
    finder.known(flags.ignore, (name) => note(`No basket holds ${name}, which was to be ignored.`));
  const items = (list: "antecedent" | "consequent" | "recommend"): string[] | undefined =>
    flags[list] &&
    finder.known(flags[list], (name) => {
      throw badOption(say`${flag(list)} names ${name}, which no basket holds.`);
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
  return rulesAnswer(rules, sortBy ?? "leverage", flags, items("recommend"));
}
