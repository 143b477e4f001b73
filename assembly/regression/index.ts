export { logarithm } from "../common/logarithm";
export { addScaled, dot } from "../common/vectors";
export { bandScratchBytes, findCorrelatedBand, findLeverages } from "./band";
export { setChebyshevBasis, setNewtonNode } from "./basis";
export {
  findOddBins,
  layOutBins,
  leverageAt,
  peakLeverage,
  rowWeights,
  strongestEcho,
  sumSquaredSteps,
  termAt,
} from "./bins";
export { blockBytes, rowP, rowV } from "./block";
export { addToCells, gatherBins, gatherScratchBytes } from "./cells";
export { differentiate, evaluate } from "./evaluate";
export { fillGrid, filterScratchBytes, gridBytes, restoreTerm } from "./kalman";
export { sumMoments } from "./moments";
export {
  devianceOf,
  findSpread,
  forecastResiduals,
  hiddenByBins,
  posteriorScratchBytes,
  roughDeviance,
  squaresLeft,
} from "./posterior";
export { powersScratchBytes, testCoefficients, toPowers } from "./powers";
export { sumResidualsPrecisely } from "./precise-sums";
export { findRoots, rootsScratchBytes } from "./roots";
export { factorGram, gramFromMoments, improveFit } from "./solve";
export { criticalT, twoTailed } from "./student";
export { findPeak, sumGram, sumLeftOut, sumResiduals } from "./sums";
export { collectDistinct, keepUsable, surveyPoints } from "./survey";
