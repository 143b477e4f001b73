export { runItemsets } from "../../rules/itemset-mining.js";
export { runRules } from "../../rules/rule-mining.js";
