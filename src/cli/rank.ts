import type { Command } from "commander";
import type { AhpOptions } from "../index.js";
import { readDecision } from "../io/index.js";
import type { Answer, Invocation } from "../summaries/answers/answer.js";
import { type CommonFlags, pick, splitNames } from "../summaries/answers/flags.js";
import { rankAnswer } from "../summaries/answers/rank.js";
import type { WhatIfs } from "../summaries/rank.js";
import { choice, toCount, toNumber } from "./flags.js";
import { finish } from "./subcommand.js";

interface RankFlags extends CommonFlags, AhpOptions {
  sensitivity?: boolean;
  robustness?: boolean;
  reversals?: boolean;
  trials?: number;
  seed?: number;
}

function toRandomIndex(text: string): string | number | number[] {
  if (/^[a-z]/i.test(text)) return text;
  return text.includes(",") ? splitNames([text]).map(toNumber) : toNumber(text);
}

export function addRank(program: Command): void {
  const command = program
    .command("rank")
    .description("rank alternatives from pairwise judgments (AHP)")
    .argument(
      "<file>",
      "a decision as JSON or YAML, a matrix or a table of pairs, or - for standard input",
    )
    .addOption(
      choice<AhpOptions["method"]>("--method <name>", "the first by default", {
        eigenvector: true,
        geometric: true,
        columnMean: true,
      }),
    )
    .option(
      "--random-index <table>",
      "saaty (the default), saaty2005, alonsoLamata, or numbers",
      toRandomIndex,
    )
    .addOption(
      choice<AhpOptions["synthesis"]>("--synthesis <name>", "the first by default", {
        distributive: true,
        ideal: true,
      }),
    )
    .addOption(
      choice<AhpOptions["aggregate"]>("--aggregate <what>", "of a group; the first by default", {
        judgments: true,
        priorities: true,
      }),
    )
    .option("--as-typed", "use matrices that are not reciprocal as they stand")
    .option("--sensitivity", "show the weights at which the winner changes")
    .option("--reversals", "show whose removal would reorder the others")
    .option("--robustness", "show who wins when judgments move by a step")
    .addOption(
      program
        .createOption("--trials <n>", "for --robustness (default: 10000)")
        .argParser(toCount)
        .implies({ robustness: true }),
    )
    .option("--seed <n>", "for --robustness (default: 0)", toCount);
  finish(command, {
    reads: "decision",
    out: "the scores, split by criterion",
    charts: ["ranking", "hierarchy", "sensitivity"],
    examples: [
      "teachers.json --sensitivity --robustness",
      "laptop.yaml --report laptop.html",
      "matrix.csv --method geometric",
    ],
    run: rank,
  });
}

async function rank({ contents, note, analyse }: Invocation, flags: RankFlags): Promise<Answer> {
  const input = readDecision(contents, { ...pick(flags, "encoding", "separator"), onNote: note });
  const options = pick(flags, "method", "randomIndex", "synthesis", "aggregate", "asTyped");
  const decision = await analyse((quern, watch) => quern.ahp(input, { ...options, ...watch }));
  const checks: WhatIfs = {
    sensitivity: flags.sensitivity ? decision.sensitivity() : undefined,
    robustness: flags.robustness ? decision.robustness(pick(flags, "trials", "seed")) : undefined,
    rankReversals: flags.reversals ? decision.rankReversals() : undefined,
  };
  return rankAnswer(decision, checks);
}
