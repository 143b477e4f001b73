// Only compiled, by types.test.ts: each line states what TypeScript must infer or refuse.
import { tableFromArrays as flechetteTable } from "@uwdata/flechette";
import type { Table as ArrowTable, Float64, Int64, Utf8 } from "apache-arrow";
import {
  apriori,
  type Clustering,
  frequentItemsets,
  kmeans,
  polyfit,
  type Regression,
  regress,
  silhouette,
} from "../../src/index.js";
import { readTable } from "../../src/io/index.js";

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

declare const columns: { size: Float64Array; id: BigInt64Array; kind: string[]; day: Date[] };
declare const arrow: ArrowTable<{ size: Float64; id: Int64; kind: Utf8 }>;
declare const untypedArrow: ArrowTable;
declare const sparse: { size?: number; age: number | null }[];
declare const pixels: ImageData;
const parsed = JSON.parse("[]");
const read = readTable("size\n1").rows;

const model = kmeans(columns, { features: ["size", "id"], weights: "size" });
model satisfies Clustering;
model.predict(arrow);
model.predict(arrow.toArray());
model.predict(untypedArrow);
model.predict(read);
model.predict(parsed);
model.predict([{ size: 1, id: 2n, more: "text" }]);
model.nearest([[1, 2]]);
kmeans(arrow, { features: ["size", "id"] }).predict(columns);
kmeans(sparse, { features: ["size", "age"], missing: "drop" }).predict(sparse);
kmeans(read, { features: ["size"] });
kmeans(parsed, { features: ["size"] });
kmeans(untypedArrow, { features: ["size"] });
kmeans(flechetteTable({ size: [1] }), { features: ["size"] });
kmeans(pixels, { k: 16 }).predict({ data: new Float32Array(3), dims: [1, 3] });
polyfit(columns, { x: "day", y: "size" }).predict(columns.id) satisfies Float64Array;
polyfit(parsed, { x: "day", y: "size" });
polyfit(columns.size, arrow.getChild("id") ?? []).predict(1n) satisfies number;
polyfit(flechetteTable({ size: [1] }).getChild("size"), [true]);
silhouette(arrow, arrow.getChild("kind") ?? [], { features: ["size"] }).clusters[0]
  .label satisfies string;
apriori([[1n, 2n]]).rules.recommend([1n]);
apriori(records, { basket: "size", item: "kind" }).rules.items() satisfies string[];
apriori(columns, { basket: ["id", "day"], item: "size" }).rules.items() satisfies number[];
apriori(arrow, { basket: "id", item: "kind", ignore: ["bag"] }).rules.items() satisfies string[];
apriori(untypedArrow, { basket: "order", item: "product" }).rules.recommend(["tea", 7]);
apriori(parsed, { basket: "order", item: "product", missing: "drop" });
apriori(flechetteTable({ size: [1] }), { attributes: ["size"], consequent: ["size=1"] });
frequentItemsets(records, { attributes: ["size", "kind"] }).toArray()[0].items satisfies string[];
// @ts-expect-error: the item is a column of the table
apriori(records, { basket: "size", item: "product" });
// @ts-expect-error: order lines need both options
frequentItemsets(records, { basket: "size" });

// @ts-expect-error: text is no feature
kmeans(records, { features: ["kind"] });
// @ts-expect-error: nor in columns
kmeans(columns, { features: ["size", "kind"] });
// @ts-expect-error: text is no x
polyfit(arrow, { x: "kind", y: "size" });
// @ts-expect-error: text is no y
polyfit(records, { x: "size", y: "kind" });
// @ts-expect-error: nor as a list
polyfit(columns.kind, columns.size);
// @ts-expect-error: the records have no id
model.predict(records);
// @ts-expect-error: this id is text
model.nearest({ size: [1], id: ["a"] });

const priced = regress(columns, { features: ["kind", "day"], y: "size", weights: "id" });
priced satisfies Regression;
priced.predict(columns) satisfies Float64Array;
priced.predict({ kind: "a", day: new Date() }) satisfies number;
priced.predict([{ kind: "a", day: 0, more: 1 }]) satisfies Float64Array;
priced.interval({ kind: "a", day: 0 }, { level: 0.9 }).lower satisfies number;
priced.interval(read, { missing: "drop" }).lower satisfies Float64Array;
priced.predict(untypedArrow) satisfies Float64Array;
regress(arrow, { features: ["kind", "id"], y: "size" }).predict(arrow) satisfies Float64Array;
regress(read, { features: ["kind"], y: "size" }).predict(records) satisfies Float64Array;
regress(parsed, { features: ["kind"], y: "size" }).predict({ kind: "a" }) satisfies number;
regress(sparse, { features: ["age"], y: "size" }).predict([[1]]) satisfies Float64Array;
regress([[1, 2]], columns.size).predict({ data: columns.size, columns: 2 }) satisfies Float64Array;
polyfit([1, 2], [1, 2], { form: "power" });

// @ts-expect-error: a feature is a key of the records
regress(records, { features: ["weight"], y: "size" });
// @ts-expect-error: text is no y
regress(records, { features: ["size"], y: "kind" });
// @ts-expect-error: the records have no day
priced.predict(records);
// @ts-expect-error: nor has this one
priced.predict({ kind: "a" });
// @ts-expect-error: this day is text
priced.interval({ kind: ["a"], day: ["Monday"] });
// @ts-expect-error: there is no such form
polyfit([1, 2], [1, 2], { form: "logistic" });
