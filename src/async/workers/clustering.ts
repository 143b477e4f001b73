export { runKMeans } from "../../clustering/fitting.js";
export { runSilhouette } from "../../clustering/silhouette-scores.js";
export { runStandardize } from "../../clustering/standardize.js";
