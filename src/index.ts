export { Clustering } from "./clustering/clustering.js";
export { type KMeansOptions, kmeans } from "./clustering/kmeans.js";
export {
  type ClusterScore,
  type Silhouette,
  type SilhouetteOptions,
  silhouette,
} from "./clustering/silhouette.js";
export type { RecordOptions } from "./clustering/space-options.js";
export { type Standardized, standardize } from "./clustering/standardize.js";
export { QuernError, type QuernErrorCode } from "./input/error.js";
export type { FlatPoints, Points } from "./input/points.js";
export { type PolyfitOptions, polyfit } from "./regression/polyfit.js";
export { PolynomialFit } from "./regression/polynomial-fit.js";
export { type Configuration, configure } from "./runtime/configure.js";
