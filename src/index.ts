export type { KCandidate } from "./clustering/choice/k-choice.js";
export {
  Clustering,
  type ClusteringJSON,
  type NearestOptions,
  type PredictOptions,
} from "./clustering/clustering.js";
export type { KMeansOptions, RecordKMeansOptions } from "./clustering/kmeans/kmeans-options.js";
export { kmeans } from "./clustering/kmeans.js";
export type { Nearest } from "./clustering/labelling/prediction.js";
export {
  type ClusterScore,
  type Silhouette,
  type SilhouetteOptions,
  silhouette,
} from "./clustering/silhouette/silhouette.js";
export type { RecordOptions } from "./clustering/space/space-options.js";
export { type Standardized, standardize } from "./clustering/standardize.js";
export { QuernError, type QuernErrorCode } from "./core/error.js";
export type { Maybe } from "./core/shapes.js";
export type { MessagePart, Place } from "./core/words.js";
export type { Key, KeyOf } from "./data/dictionary.js";
export type {
  ArrowVector,
  FlatPoints,
  List,
  Numeric,
  NumericName,
  Picture,
  Points,
  RowOf,
  Tensor,
} from "./data/types.js";
export { ahp } from "./decision/ahp.js";
export { Decision, type NodePriorities, type RobustnessOptions } from "./decision/decision.js";
export { answer } from "./decision/interview/answer.js";
export { type Question, questions } from "./decision/interview/questions.js";
export type { Comparison, Judgment, Matrix } from "./decision/parsing/comparison.js";
export { type GroupComparison, priorities } from "./decision/priorities.js";
export { type PrioritiesBatch, prioritiesBatch } from "./decision/priorities-batch.js";
export {
  type InferredJudgment,
  Priorities,
  type Revision,
  type Verdict,
} from "./decision/priorities-result.js";
export type { DecisionInput, DecisionNode } from "./decision/tree/tree.js";
export { SCALE } from "./decision/weighing/scale.js";
export type { AhpOptions, MatrixOptions, PrioritiesOptions } from "./decision/weighing/settings.js";
export type { Robustness } from "./decision/what-if/robustness.js";
export type { Tipping } from "./decision/what-if/sensitivity.js";
export type { DegreeCandidate } from "./regression/degree/degree-choice.js";
export type { IntervalOptions } from "./regression/linear/inference.js";
export { type PolyfitOptions, polyfit, type RecordFitOptions } from "./regression/polyfit.js";
export type { DatedTerms } from "./regression/polynomial/dated-terms.js";
export type { Form } from "./regression/polynomial/forms.js";
export {
  type CurveOptions,
  type CurvePoint,
  PolynomialFit,
  type PolynomialFitJSON,
  type SlopeOptions,
  type SolveOptions,
  type XValue,
} from "./regression/polynomial/polynomial-fit.js";
export type { TimeUnit } from "./regression/polynomial/time.js";
export { type RecordRegressOptions, type RegressOptions, regress } from "./regression/regress.js";
export {
  Regression,
  type RegressionJSON,
  type RegressionRowOptions,
} from "./regression/several/regression.js";
export type { FeatureName, TextAmong } from "./regression/several/types.js";
export { type AprioriOptions, type AprioriResult, apriori } from "./rules/apriori.js";
export type { Baskets } from "./rules/baskets.js";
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
export type { PartnersJSON } from "./rules/saved-partners.js";
export type {
  AttributeOptions,
  ColumnName,
  ItemIn,
  OrderLineOptions,
} from "./rules/table-baskets.js";
export { type Configuration, configure } from "./runtime/configure.js";
