export { addScaled, dot } from "../common/vectors";
export { basisLength, setChebyshevBasis, setNewtonNode, yScaleOf } from "./basis";
export { blockBytes } from "./block";
export { evaluate } from "./evaluate";
export { powersScratchBytes, toPowers } from "./powers";
export { sumResidualsPrecisely } from "./precise-sums";
export { factorGram, gramFromMoments, improveFit } from "./solve";
export { findPeak, sumGram, sumMoments, sumResiduals } from "./sums";
