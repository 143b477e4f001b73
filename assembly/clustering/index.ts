export { powerOfTwoScale } from "../common/exponent";
export { largestIn } from "../common/extremes";
export { logarithm } from "../common/logarithm";
export { addScaled, scale } from "../common/vectors";
export { takeRoots } from "./arcs";
export { assign, assignScratchBytes, sumUtilities } from "./assign";
export { blockBytes, fillBlocks } from "./blocks";
export { candidateScratchBytes, scoreCandidates } from "./candidates";
export { adoptCenters, anyTie, moveCenters, nearestCenter, weighClusters } from "./centers";
export {
  anchorColumns,
  findColumnExtremes,
  sumColumns,
  sumDeviations,
} from "./columns";
export { distinctScratchBytes, findDistinct } from "./distinct";
export {
  drawRow,
  measureGaps,
  narrowGaps,
  sumErrors,
  tryCandidates,
} from "./gaps";
export { chooseGrid, fillGrid, gridScratchBytes } from "./grid";
export { drawByImportance } from "./importance";
export { addRun, placeCuts, sortLine, sortScratchBytes } from "./line";
export { lloydBytes, openLloyd } from "./lloyd-state";
export { fillTable } from "./panel";
export { strideOf } from "./partition";
export { profileClusters, profileLength } from "./profile";
export { rankDirectly, rankScratchBytes, rankScreened } from "./ranking";
export {
  openScoring,
  scoreRows,
  scoringBytes,
  silhouetteScratchBytes,
  sumWithin,
} from "./silhouette";
export {
  copyPoint,
  decodeRows,
  gatherRows,
  leaveGlobe,
  openSource,
  setTransform,
  sourceBytes,
} from "./source";
export { tallyBytes } from "./tally";
export { transferRows } from "./transfers";
export { resultBytes, runTrials, trialScratchBytes } from "./trials";
