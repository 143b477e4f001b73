// Only compiled, by types.test.ts: each line states what TypeScript must infer or refuse.
import { apriori, frequentItemsets, kmeans, polyfit, silhouette } from "../../src/index.js";

declare const names: string[][];
declare const codes: Set<number>[];
declare const records: { size: number; kind: string }[];

apriori(names).rules.toArray()[0].antecedent satisfies string[];
frequentItemsets(codes).toArray()[0].items satisfies number[];
apriori([["a", null]], { ignore: ["bag"] }).rules.recommend(["unknown"])[0].item satisfies string;
silhouette([0, 1, 5], ["a", "a", "b"]).clusters[0].label satisfies string;
polyfit([1, 2], [1, 2]).predict(3) satisfies number;
kmeans(records, { features: ["size"] }).labels satisfies Int32Array;

// @ts-expect-error: a column name is a key of the records
kmeans(records, { features: ["weight"] });
// @ts-expect-error: these items are numbers
frequentItemsets(codes).count(["a"]);
