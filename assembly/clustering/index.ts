export { powerOfTwoScale } from "../common/exponent";
export { findExtremes } from "../common/extremes";
export { assign, assignScratchBytes, sumUtilities } from "./assign";
export { blockBytes, fillBlocks } from "./blocks";
export { adoptCenters, anyTie, moveCenters, nearestCenter, weighClusters } from "./centers";
export {
  anchorColumns,
  findColumnExtremes,
  normalizeRows,
  scaleRows,
  sumColumns,
  transformRows,
} from "./columns";
export { drawRow, measureGaps, narrowGaps, sumErrors, tryCandidates } from "./gaps";
export { chooseGrid, fillGrid, gridScratchBytes } from "./grid";
export { addRun, placeCuts, sortLine, sortScratchBytes } from "./line";
export { lloydBytes, openLloyd } from "./lloyd-state";
export { profileClusters, profileLength } from "./profile";
export {
  openScoring,
  scoreRows,
  scoringBytes,
  silhouetteScratchBytes,
  sumWithin,
} from "./silhouette";
export { tallyBytes } from "./tally";
export { transferRows } from "./transfers";
