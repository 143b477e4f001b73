// Itemsets and rules by brute force, over the items 0 to 15 as bits of a mask.

export const maskOf = (items: number[]) => items.reduce((mask, item) => mask | (1 << item), 0);
export const itemsOf = (mask: number) => [...Array(16).keys()].filter((item) => mask & (1 << item));
const isSubset = (part: number, whole: number) => (part & whole) === part;

/** The count of every set, by its mask. */
export function countAll(baskets: number[][], items: number): number[] {
  const masks = baskets.map(maskOf);
  return Array.from(
    { length: 1 << items },
    (_, set) => masks.filter((basket) => isSubset(set, basket)).length,
  );
}

export function plainItemsets(
  counts: number[],
  { minCount, kind = "all", minLength = 1, maxLength = 16, ignore = [] },
) {
  const allowed = (set: number) => set > 0 && (set & maskOf(ignore)) === 0;
  const supersets = (set: number) =>
    itemsOf((counts.length - 1) & ~set)
      .map((item) => set | (1 << item))
      .filter(allowed);
  const rival = (set: number) => ({ all: Infinity, closed: counts[set], maximal: minCount })[kind];
  return [...counts.keys()]
    .filter((set) => allowed(set) && counts[set] >= minCount)
    .filter((set) => itemsOf(set).length >= minLength && itemsOf(set).length <= maxLength)
    .filter((set) => supersets(set).every((superset) => counts[superset] < rival(set)))
    .map((set) => ({ items: itemsOf(set), count: counts[set], support: counts[set] / counts[0] }));
}

function properSubsets(set: number): number[] {
  const subsets: number[] = [];
  for (let part = (set - 1) & set; part > 0; part = (part - 1) & set) subsets.push(part);
  return subsets;
}

function choose(n: number, k: number): number {
  return k < 0 || k > n
    ? 0
    : Array.from({ length: k }).reduce<number>((c, _, i) => (c * (n - i)) / (i + 1), 1);
}

function fisher(both: number, left: number, right: number, total: number): number {
  let chance = 0;
  for (let x = both; x <= right; x++) chance += choose(left, x) * choose(total - left, right - x);
  return chance / choose(total, right);
}

export function plainRules(counts: number[], options) {
  const {
    minConfidence = 0,
    minLift = 0,
    maxConsequent = 16,
    antecedent,
    consequent,
    prune,
  } = options;
  const total = counts[0];
  return plainItemsets(counts, options).flatMap(({ items, count }) =>
    properSubsets(maskOf(items)).flatMap((left) => {
      const right = maskOf(items) & ~left;
      const confidence = count / counts[left];
      const lift = (count * total) / (counts[left] * counts[right]);
      const fits =
        confidence >= minConfidence &&
        lift >= minLift &&
        itemsOf(right).length <= maxConsequent &&
        (!antecedent || isSubset(left, maskOf(antecedent))) &&
        (!consequent || isSubset(right, maskOf(consequent))) &&
        !(
          prune &&
          properSubsets(left).some((part) => counts[part | right] / counts[part] >= confidence)
        );
      if (!fits) return [];
      const [s, a, c] = [count / total, counts[left] / total, counts[right] / total];
      const zhangDivisor = Math.max(s * (1 - a), a * (c - s));
      return {
        antecedent: itemsOf(left),
        consequent: itemsOf(right),
        count,
        support: s,
        confidence,
        lift,
        leverage: s - a * c,
        conviction: confidence === 1 ? Infinity : (1 - c) / (1 - confidence),
        jaccard: s / (a + c - s),
        kulczynski: (s / a + s / c) / 2,
        zhang: zhangDivisor === 0 ? 0 : (s - a * c) / zhangDivisor,
        fisher: fisher(count, counts[left], counts[right], total),
      };
    }),
  );
}
