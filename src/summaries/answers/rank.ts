import type { Decision } from "../../index.js";
import { rankCharts, rankSummary, scoreSheet, type WhatIfs } from "../rank.js";
import type { Answer } from "./answer.js";

export function rankAnswer(decision: Decision, checks: WhatIfs): Answer {
  return {
    summary: () => rankSummary(decision, checks),
    json: () => ({ ...decision, ...checks }),
    sheet: () => scoreSheet(decision),
    charts: rankCharts(decision),
  };
}
