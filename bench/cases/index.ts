import type { Case } from "../case.js";
import { clusteringCases } from "./clustering.js";
import { decisionCases } from "./decision.js";
import { realClusteringCases } from "./real-clustering.js";
import { regressCases } from "./regress.js";
import { regressionCases } from "./regression.js";
import { rulesCases } from "./rules.js";

export const cases: Case[] = [
  ...regressionCases,
  ...regressCases,
  ...realClusteringCases,
  ...clusteringCases,
  ...rulesCases,
  ...decisionCases,
];
