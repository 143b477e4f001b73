export { runKMeans } from "../../clustering/kmeans/fitting.js";
export { runSilhouette } from "../../clustering/silhouette/silhouette-scores.js";
export { runStandardize } from "../../clustering/standardize.js";
