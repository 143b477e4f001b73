export { runBatch } from "../../decision/priorities-batch.js";
export { runQuestions } from "../../decision/questions.js";
export { runPanels } from "../../decision/solution.js";
