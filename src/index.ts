export {
  Clustering,
  type ClusteringJSON,
  type NearestOptions,
  type PredictOptions,
} from "./clustering/clustering.js";
export type { KCandidate } from "./clustering/k-choice.js";
export { kmeans } from "./clustering/kmeans.js";
export type { KMeansOptions } from "./clustering/kmeans-options.js";
export type { Nearest } from "./clustering/prediction.js";
export {
  type ClusterScore,
  type Silhouette,
  type SilhouetteOptions,
  silhouette,
} from "./clustering/silhouette.js";
export type { RecordOptions } from "./clustering/space-options.js";
export { type Standardized, standardize } from "./clustering/standardize.js";
export { ahp } from "./decision/ahp.js";
export { answer } from "./decision/answer.js";
export { Decision, type NodePriorities, type RobustnessOptions } from "./decision/decision.js";
export { type GroupComparison, priorities } from "./decision/priorities.js";
export { type PrioritiesBatch, prioritiesBatch } from "./decision/priorities-batch.js";
export {
  type InferredJudgment,
  Priorities,
  type Revision,
  type Verdict,
} from "./decision/priorities-result.js";
export { type Question, questions } from "./decision/questions.js";
export type { Robustness } from "./decision/robustness.js";
export { SCALE } from "./decision/scale.js";
export type { Tipping } from "./decision/sensitivity.js";
export type { AhpOptions, MatrixOptions, PrioritiesOptions } from "./decision/settings.js";
export type { DecisionInput, DecisionNode } from "./decision/tree.js";
export type { Baskets } from "./input/baskets.js";
export type { Comparison, Judgment, Matrix } from "./input/comparison.js";
export type { Key } from "./input/dictionary.js";
export { QuernError, type QuernErrorCode } from "./input/error.js";
export type { FlatPoints, Points } from "./input/points.js";
export type { Maybe } from "./input/shapes.js";
export type { DatedTerms } from "./regression/dated-terms.js";
export type { DegreeCandidate } from "./regression/degree-choice.js";
export { type PolyfitOptions, polyfit, type RecordFitOptions } from "./regression/polyfit.js";
export {
  type CurveOptions,
  type CurvePoint,
  type IntervalOptions,
  PolynomialFit,
  type PolynomialFitJSON,
  type SlopeOptions,
  type SolveOptions,
  type XValue,
} from "./regression/polynomial-fit.js";
export type { TimeUnit } from "./regression/time.js";
export { type AprioriOptions, type AprioriResult, apriori } from "./rules/apriori.js";
export { frequentItemsets, type ItemsetOptions } from "./rules/frequent-itemsets.js";
export { type Itemset, Itemsets } from "./rules/itemsets.js";
export type { ExtraMeasure, Measure } from "./rules/measures.js";
export {
  type Recommendation,
  type RecommendOptions,
  type Rule,
  Rules,
  type RulesJSON,
} from "./rules/rules.js";
export { type Configuration, configure } from "./runtime/configure.js";
