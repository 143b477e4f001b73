export { runQuestions } from "../../decision/interview/questions.js";
export { runPanels } from "../../decision/packing.js";
export { runBatch } from "../../decision/priorities-batch.js";
