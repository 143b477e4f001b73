export { addScaled } from "../common/vectors";
export { completeMatrix, completionBytes } from "./completion";
export { addJudge, consensusOf } from "./groups";
export { invertLinks } from "./links";
export { minorsBytes, weighMinors } from "./minors";
export { iterationBytes } from "./power-iteration";
export { perturbMatrix } from "./trials";
export { findIrregular, weighMatrices } from "./weights";
