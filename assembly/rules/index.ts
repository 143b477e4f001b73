export { bitsetBytes, intersect } from "./bitset";
export { countItems, totalCounts } from "./database";
export { fillBitsets, tileBytes } from "./dense-index";
export { expand, expansionBytes } from "./expansion";
export { fisherTests } from "./fisher";
export {
  forecastSplits,
  generateRules,
  generatorBytes,
  openGenerator,
  splitScratchBytes,
} from "./generation";
export { mine } from "./miner";
export {
  candidatesCounted,
  minerBytes,
  openMiner,
  setsFound,
  startSearch,
  statusOf,
  takeTrace,
  traceOf,
} from "./miner-state";
export { findPartners, mergePartners, pairsInBaskets } from "./partners";
export { fillSetTable, setTableBytes } from "./set-table";
export { packBaskets, placeOccurrences, rankBytes } from "./sparse-index";
