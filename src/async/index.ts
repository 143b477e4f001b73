// The classes, types and `configure` are those of `quern`; the names below take the others' places.
export * from "../index.js";
export type { Progress } from "../runtime/progress.js";
export { kmeans, silhouette, standardize } from "./clustering.js";
export { ahp, answer, priorities, prioritiesBatch, questions } from "./decision.js";
export type { AsyncOptions } from "./offload.js";
export { regress } from "./regress.js";
export { polyfit } from "./regression.js";
export { apriori, frequentItemsets } from "./rules.js";
