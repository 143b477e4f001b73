export { findExtremes } from "../common/extremes";
export { logarithm } from "../common/logarithm";
export { addScaled, dot } from "../common/vectors";
export { factorGram, improveFit } from "../linear/solve";
export { criticalT, twoTailed } from "../linear/student";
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
export { takeExponentials, takeLogarithms } from "./forms";
export { fillGrid, filterScratchBytes, gridBytes, restoreTerm } from "./kalman";
export { gramFromMoments, sumMoments } from "./moments";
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
export { findPeak, sumGram, sumLeftOut, sumResiduals } from "./sums";
export { collectDistinct, keepUsable, surveyPoints } from "./survey";
