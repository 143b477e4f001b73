export { powerOfTwoScale } from "../common/exponent";
export { largestIn } from "../common/extremes";
export { logarithm } from "../common/logarithm";
export { addScaled, dot, scale } from "../common/vectors";
export { takeRoots } from "./arcs";
export { assign } from "./assign";
export { blockBytes, fillBlocks } from "./blocks";
export { recordBytes } from "./bounds";
export { candidateScratchBytes, scoreCandidates } from "./candidates";
export {
  adoptCenters,
  anyTie,
  moveCenters,
  nearestCenter,
  sumInertia,
  weighClusters,
} from "./centers";
export {
  anchorColumns,
  findColumnExtremes,
  sumColumns,
  sumDeviations,
} from "./columns";
export {
  drawRow,
  lowerCosts,
  measureCosts,
  sumErrors,
} from "./costs";
export { distinctScratchBytes, findDistinct } from "./distinct";
export { chooseGrid, fillGrid, gridScratchBytes } from "./grid";
export { drawByImportance } from "./importance";
export { averageCells, fillCells, latticeBytes, latticeScratchBytes, openLattice } from "./lattice";
export { addRun, placeCuts, sortLine, sortScratchBytes } from "./line";
export { lloydBytes, openLloyd } from "./lloyd-state";
export { fillTable } from "./panel";
export { strideOf } from "./partition";
export { assignScratchBytes } from "./pass";
export { profileClusters, profileLength } from "./profile";
export { rankDirectly, rankScratchBytes, rankScreened } from "./ranking";
export { mergeRepeats, spreadLabels } from "./repeats";
export { seedingScratchBytes, takeCandidate, tryCandidates } from "./seeding";
export { anyListedTie, labelByLists, listScratchBytes, openShortlists } from "./shortlists";
export {
  openScoring,
  scoreRows,
  scoringBytes,
  silhouetteScratchBytes,
  sumWithin,
} from "./silhouette";
export {
  attachSketch,
  axesBytes,
  axesScratchBytes,
  findAxes,
  sketchColumns,
  sketchRows,
  sketchScratchBytes,
  sketchStateBytes,
} from "./sketch";
export {
  batchRows,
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
export { transpose } from "./transpose";
export { resultBytes, runTrials, trialScratchBytes } from "./trials";
export { sumUtilities } from "./utilities";
