import { apriori, frequentItemsets } from "../../dist/index.js";
import { dataCells, dataNumbers, shopBaskets } from "../../test/support/data.js";
import { draws, times } from "../../test/support/random.js";
import { type Case, contender, defineCase, type Entrant, within } from "../case.js";

type Item = number | string;
type Mining = { baskets: Item[][]; minCount: number; kind: "all" | "closed" | "maximal" | "rules" };

const MIN_CONFIDENCE = 0.8;
const PRIME = 1_000_003;

/** The number of results and a checksum of all their items and counts; mining.py has its twin. */
function digest(results: Iterable<[items: Item[], count: number]>): number[] {
  const codes = new Map<Item, number>();
  const codeOf = (item: Item): number => {
    if (!codes.has(item))
      codes.set(
        item,
        [...String(item)].reduce(
          (code, letter) => (code * 131 + (letter.codePointAt(0) as number)) % PRIME,
          7,
        ),
      );
    return codes.get(item) as number;
  };
  let [length, sum] = [0, 0];
  for (const [items, count] of results) {
    length++;
    sum += items.reduce<number>((product, item) => (product * codeOf(item)) % PRIME, count);
  }
  return [length, sum];
}

const digestItemsets = (itemsets: Iterable<{ items: Item[]; count: number }>): number[] =>
  digest(Array.from(itemsets, ({ items, count }) => [items, count]));

/** PyFIM gives rules with one item on the right. The checksum takes that item twice. */
function miner(withObjects: boolean): Entrant<Mining> {
  return ({ baskets, minCount, kind }) => {
    if (kind !== "rules") {
      const call = () => frequentItemsets(baskets, { minCount, kind });
      return contender(withObjects ? () => call().toArray() : call, digestItemsets);
    }
    return contender(
      () => apriori(baskets, { minCount, minConfidence: MIN_CONFIDENCE, maxConsequent: 1 }).rules,
      (rules) =>
        digest(
          Array.from(rules, ({ antecedent, consequent, count }) => [
            [...antecedent, ...consequent, ...consequent],
            count,
          ]),
        ),
    );
  };
}

const npmMiners: Record<string, Entrant<Mining>> = {
  async "node-fpgrowth"({ baskets, minCount }) {
    const { FPGrowth } = await import("node-fpgrowth");
    const call = () => new FPGrowth((minCount - 0.5) / baskets.length).exec(baskets);
    return contender(call, (found) => digest(found.map(({ items, support }) => [items, support])));
  },
};

/** A shop: a few popular items, a long tail, and bundles that are bought together. */
export function shop(count: number): number[][] {
  const { uniform, below, pick } = draws(1);
  const item = () => Math.floor(5000 * uniform() ** 3);
  const bundles = times(500, () => times(2 + below(4), item));
  return times(count, () => [...new Set([...pick(bundles), ...times(below(12), item)])]);
}

/** A survey: each of 24 questions has a usual answer and some rare ones. */
function survey(): number[][] {
  const { uniform, below } = draws(1);
  return times(8000, () =>
    times(24, (question) => 4 * question + (uniform() < 0.55 + question / 60 ? 0 : 1 + below(3))),
  );
}

interface Variant {
  readonly kind?: Mining["kind"];
  readonly strings?: boolean;
  readonly objects?: boolean;
}

const GENERATED: Record<string, () => Item[][]> = { shop: () => shop(100_000), survey };

function miningCase(
  source: string,
  support: number,
  targets: Case["targets"],
  { kind = "all", strings, objects }: Variant = {},
): Case {
  const file = source in GENERATED ? undefined : `baskets/${source}`;
  const read =
    GENERATED[source] ??
    (() => (source.endsWith(".csv") ? dataCells : dataNumbers)(file as string));
  const what = { all: "itemsets", closed: "closed", maximal: "maximal", rules: "rules" }[kind];
  return defineCase<Mining>({
    name: `${what}, ${source.replace(".dat", "")} ${Number((100 * support).toPrecision(3))}%${strings ? ", strings" : ""}${objects ? ", toArray" : ""}`,
    file,
    input() {
      // Split from a line, so that each string is its own, as it is when read from a file.
      const baskets = strings
        ? read().map((basket) =>
            basket
              .map((item) => `item ${item}`)
              .join()
              .split(","),
          )
        : read();
      return { baskets, minCount: Math.ceil(support * baskets.length), kind };
    },
    quern: miner(objects ?? false),
    npm: targets.npm ? npmMiners : undefined,
    native: ["mining.pyfim_eclat", "mining.pyfim_fpgrowth"],
    counters:
      kind === "rules" || objects
        ? undefined
        : ["mining.pyfim_eclat_engine", "mining.pyfim_fpgrowth_engine"],
    targets,
    compare: within(0),
  });
}

const DENSE: [string, number, number][] = [
  ["chess.dat", 0.6, 0.5],
  ["mushroom.dat", 0.1, 0.2],
  ["survey", 0.25, 0.35],
];
const SPARSE: [string, number, number][] = [
  ["T10I4D100K.dat", 0.001, 0.0003],
  ["retail.dat", 0.0005, 0.0001],
  ["BMS2.dat", 0.0005, 0.002],
  ["shop", 0.0005, 0.0001],
];
const ALL = [...DENSE, ...SPARSE];
const targetOf = (source: string): number => (DENSE.some(([name]) => name === source) ? 4 : 2);

export const rulesCases: Case[] = [
  ...ALL.flatMap(([source, support, other]) => [
    miningCase(source, support, { native: targetOf(source), npm: 50 }),
    miningCase(source, other, { native: targetOf(source) }),
    miningCase(source, support, { native: targetOf(source) }, { strings: true }),
    miningCase(source, support, { native: targetOf(source) === 4 ? 1 : 2 }, { objects: true }),
  ]),
  miningCase("connect.dat", 0.85, { native: 4 }),
  miningCase("BMS1.dat", 0.001, { native: 2 }),
  miningCase("groceries.csv", 0.001, { native: 2, npm: 50 }),
  ...[...ALL, ["connect.dat", 0.85] as const].flatMap(([source, support]) =>
    (["closed", "rules"] as const).map((kind) =>
      miningCase(source, support, { native: 2 }, { kind }),
    ),
  ),
  miningCase("mushroom.dat", 0.05, {}, { kind: "maximal" }),
  miningCase("retail.dat", 0.0005, {}, { kind: "maximal" }),
  defineCase<Mining>({
    name: "itemsets, 9 baskets",
    input: () => ({
      baskets: shopBaskets().map((basket) => basket.filter(Boolean)),
      minCount: 2,
      kind: "all",
    }),
    quern: miner(true),
    npm: npmMiners,
    targets: { npm: 1 },
    compare: within(0),
  }),
];
