// Results' methods, readers and plots, at any scale. It runs in Node and in a page.
import { generators } from "./generators.js";
import { medianMs } from "./timing.js";

/** A call, or a call and the maker of a fresh result for it. Names give the size at scale 1. */
type Job = (() => unknown) | [call: (result) => unknown, fresh: () => unknown];

function makers({ quern, promised, io, plot }, scale: number): Record<string, () => Job> {
  const { below, times, cloud, flat, wave, shop, named, comparison, decision, hierarchy, csv } =
    generators();
  const root = Math.sqrt(scale);
  /** Makes the input once, and times its use. */
  const on =
    <Input>(make: () => Input, use: (input: Input) => unknown) =>
    (): Job => {
      const input = make();
      return () => use(input);
    };

  const fitted = (n: number, options: object = { degree: 4 }) => {
    const [x, y] = wave(n);
    return { x, y, fit: quern.polyfit(x, y, options) };
  };
  const curve = () => fitted(2e5 * scale);
  const clustered = (rows: number[][], features?: string[]) => {
    const points = features ? rows.map(([a, b, c]) => ({ a, b, c })) : flat(rows);
    const options = { k: 12, refine: false, maxIterations: 2, features };
    return { points, result: quern.kmeans(points, options) };
  };
  const groups = () => clustered(cloud(5e4 * scale, 6, 12));
  const records = () => clustered(cloud(2e4 * scale, 3, 12), ["a", "b", "c"]);
  const baskets = (n: number) => named(shop(n));
  const itemsets = () => {
    const all = baskets(2e4);
    return () => quern.frequentItemsets(all, { top: 2e4 * scale });
  };
  const rules = () => {
    const all = baskets(2e4);
    return () => quern.apriori(all, { minCount: 3, maxLength: 3, top: 1e4 * scale }).rules;
  };
  const tree = () => hierarchy(scale);
  const solved = () => quern.ahp(tree());
  const wide = () => quern.ahp(decision([4], 50 * root));
  /** Every third pair of each leaf is still open. */
  const unfinished = () => {
    const open = tree();
    for (const { matrix } of open.children
      .flatMap(({ children }) => children)
      .flatMap(({ children }) => children))
      for (let i = 0; i < 8; i++)
        for (let j = 0; j < 8; j++) if (i !== j && (i + j) % 3 === 0) matrix[i][j] = null;
    return open;
  };
  const question = { path: ["goal", "goal.0", "goal.0.0"], a: "goal.0.0.0", b: "goal.0.0.1" };
  const table = () =>
    csv([
      ["day", "shop", "a", "b", "c"],
      ...cloud(2e4 * scale, 3, 5).map((row, i) => [
        new Date(6e4 * i).toISOString(),
        `shop ${below(40)}`,
        ...row.map((value) => value.toFixed(4)),
      ]),
    ]);
  const repeated = (call: () => unknown) => times(200 * scale, call);

  return {
    "fit.predict, 200k x": on(curve, ({ fit, x }) => fit.predict(x)),
    "fit.slope, 200k x": on(curve, ({ fit, x }) => fit.slope(x)),
    "fit.interval, 200k x": on(curve, ({ fit, x }) => fit.interval(x)),
    "fit.curve, 20k points": on(curve, ({ fit }) => fit.curve({ points: 2e4 * scale })),
    "fit.solve, 200 calls": on(curve, ({ fit }) => repeated(() => fit.solve(below(1e5)))),
    "fit.toString, 200 calls": on(curve, ({ fit }) => repeated(() => String(fit))),
    "fit.toJSON, 200 calls": on(curve, ({ fit }) => repeated(() => fit.toJSON())),
    "PolynomialFit.fromJSON, 200 calls": on(
      () => curve().fit.toJSON(),
      (saved) => repeated(() => quern.PolynomialFit.fromJSON(saved)),
    ),
    "clustering.predict, 50k × 6": on(groups, ({ result, points }) => result.predict(points)),
    "clustering.predict, 20k records": on(records, ({ result, points }) => result.predict(points)),
    "clustering.nearest, 50k × 6, top 3": on(groups, ({ result, points }) =>
      result.nearest(points, { top: 3 }),
    ),
    "clustering.toJSON, 50k labels": on(groups, ({ result }) => result.toJSON()),
    "Clustering.fromJSON, 50k labels": on(
      () => groups().result.toJSON(),
      (saved) => quern.Clustering.fromJSON(saved),
    ),
    "itemsets.toArray, 20k": on(
      () => itemsets()(),
      (found) => found.toArray(),
    ),
    "itemsets.count, each of 20k": () => {
      const mine = itemsets();
      const sets = mine().toArray();
      return [(found) => sets.map(({ items }) => found.count(items)), mine];
    },
    "rules.toArray, 10k": on(
      () => rules()(),
      (found) => found.toArray(),
    ),
    "rules.toJSON, 10k": on(
      () => rules()(),
      (found) => found.toJSON(),
    ),
    "Rules.fromJSON, 10k": on(
      () => rules()().toJSON(),
      (saved) => quern.Rules.fromJSON(saved),
    ),
    "rules.recommend, first call on 10k": () => {
      const saved = rules()().toJSON();
      return [(found) => found.recommend(["sku 0"]), () => quern.Rules.fromJSON(saved)];
    },
    "rules.recommend, 1k baskets on 10k": on(
      () => ({ found: rules()(), carts: baskets(1e3) }),
      ({ found, carts }) => carts.map((cart) => found.recommend(cart, { top: 5 })),
    ),
    "priorities.revisions, 20 × 20": () => {
      const matrix = comparison(20 * root);
      return [(result) => result.revisions, () => quern.priorities(matrix)];
    },
    "decision.sensitivity, 100 leaves": on(solved, (result) => result.sensitivity()),
    "decision.scoresAt, 100 leaves": on(solved, (result) =>
      result.scoresAt([...question.path, question.a], 0.5),
    ),
    "decision.robustness, 100 leaves, 200 trials": on(solved, (result) =>
      result.robustness({ trials: 200 }),
    ),
    "decision.rankReversals, 100 leaves": on(solved, (result) => result.rankReversals()),
    "decision.rankReversals, 50 × 50": on(wide, (result) => result.rankReversals()),
    "decision as JSON, 100 leaves": () => [JSON.stringify, solved],
    "questions, 100 leaves": on(unfinished, (open) => quern.questions(open)),
    "questions, async": on(unfinished, (open) => promised.questions(open)),
    "answer, 100 leaves": on(unfinished, (open) => quern.answer(open, question, 3)),
    "answer, async": on(unfinished, (open) => promised.answer(open, question, 3)),
    "readTable, 20k rows": on(table, (text) => io.readTable(text)),
    "readColumns, 20k rows": on(table, (text) => {
      const columns = io.readColumns(text);
      return io.featureColumns(columns).map((column) => columns.values(column));
    }),
    "readColumns, 20k names like totals": on(
      () =>
        csv([["shop", "n"], ...times(2e4 * scale, (i) => [`Total Wine ${i % 50}`, below(100)])]),
      (text) => io.readColumns(text).values(1),
    ),
    "readDecision, YAML of 2k keys": on(
      () => `scores:\n${times(2e3 * scale, (i) => ` k${i}: 1`).join("\n")}`,
      (text) => io.readDecision(text),
    ),
    "readBaskets, 5k lines": on(
      () => csv(baskets(5e3 * scale)),
      (text) => io.readBaskets(text),
    ),
    "readBaskets, 5k orders, an item a row": on(
      () =>
        csv([
          ["order", "item"],
          ...baskets(5e3 * scale).flatMap((items, i) => items.map((item) => [i, item])),
        ]),
      (text) => io.readBaskets(text, { basket: "order", item: "item" }),
    ),
    "readDecision, JSON of 100 leaves": on(
      () => JSON.stringify(tree()),
      (text) => io.readDecision(text),
    ),
    "readDecision, YAML of 16 leaves": on(
      () => `---\n${JSON.stringify(decision([4 * root, 4 * root], 8))}`,
      (text) => io.readDecision(text),
    ),
    "readDecision, CSV of 100 × 100": on(
      () => csv(comparison(100 * root)),
      (text) => io.readDecision(text),
    ),
    "plotFit, 200k points": on(curve, ({ fit, x, y }) => plot.plotFit(fit, { x, y })),
    "plotCandidates, 200k points": on(
      () => fitted(2e5 * scale, {}),
      ({ fit }) => plot.plotCandidates(fit),
    ),
    "plotClusters, 50k × 6": on(groups, ({ result, points }) => plot.plotClusters(result, points)),
    "plotClusters, 20k records": on(records, ({ result, points }) =>
      plot.plotClusters(result, points),
    ),
    "plotSilhouette, 50k points": on(
      () => {
        const {
          points,
          result: { labels },
        } = groups();
        return [quern.silhouette(points, labels, { metric: "sqeuclidean" }), labels];
      },
      ([scores, labels]) => plot.plotSilhouette(scores, labels),
    ),
    "plotRules, 10k": on(
      () => rules()(),
      (found) => plot.plotRules(found),
    ),
    "plotHierarchy, 100 leaves": on(solved, (result) => plot.plotHierarchy(result)),
    "plotRanking, 100 leaves": on(solved, (result) => plot.plotRanking(result)),
    "plotSensitivity, 100 leaves": on(solved, (result) => plot.plotSensitivity(result)),
  };
}

export const jobNames = (): string[] => Object.keys(makers({}, 1));

/** The time of a job at each scale, on one thread. */
export async function timeJob(load, name: string, scales: number[]): Promise<number[]> {
  const [quern, promised, io, plot] = await Promise.all(["index", "async", "io", "plot"].map(load));
  quern.configure({ threads: 1 });
  const times: number[] = [];
  for (const scale of scales) {
    const [call, fresh] = [makers({ quern, promised, io, plot }, scale)[name]()].flat();
    times.push(await medianMs(call, 300, fresh));
  }
  return times;
}
