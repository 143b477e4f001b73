import type { Decision, Robustness, Tipping } from "../index.js";
import {
  comparisonListing,
  consistencyClause,
  inferenceNotes,
  placeOf,
  revisionAdvice,
} from "./consistency.js";
import { fixed, listed, percent } from "./format.js";
import { judgeNotes } from "./judges.js";
import type { Charts, Listing, Sheet, Summary } from "./parts.js";

/** The what-if analyses that were asked for. */
export interface WhatIfs {
  readonly sensitivity?: Tipping[];
  readonly robustness?: Robustness[];
  readonly rankReversals?: string[];
}

const SHOWN_CRITERIA = 8;

/** Scores this near differ only by rounding. */
const TIE = 1e-12;

export function rankCharts(decision: Decision): Charts {
  const { nodes } = decision;
  const weighsCriteria =
    nodes.length > 1 && nodes.some((node) => !node.ratesAlternatives && node.items.length > 1);
  return {
    ranking: (plots, size) => plots.plotRanking(decision, size),
    hierarchy: (plots, size) => plots.plotHierarchy(decision, size),
    sensitivity: weighsCriteria
      ? (plots, size) => plots.plotSensitivity(decision, size)
      : undefined,
  };
}

/** The ranking with each score's parts. Alternatives that tie share a rank. */
export function scoreSheet({ ranking, contributions, nodes }: Decision): Sheet {
  const criteria = nodes.length > 1 ? nodes[0].items : [];
  let ahead = 0;
  const ranks = ranking.map(({ score }) => {
    while (ranking[ahead].score - score > TIE) ahead++;
    return String(ahead + 1);
  });
  return {
    header: ["rank", "alternative", "score", ...criteria],
    length: ranking.length,
    row: (index) => {
      const { name, score } = ranking[index];
      const parts = new Map(Object.entries(contributions[name]));
      return [ranks[index], name, score, ...criteria.map((criterion) => parts.get(criterion) ?? 0)];
    },
  };
}

function verdictOf(decision: Decision): string {
  const { ranking } = decision;
  const [first, second] = ranking;
  const tied = ranking.filter(({ score }) => first.score - score <= TIE).map(({ name }) => name);
  const lead = second ? `, ahead of ${second.name} with ${percent(second.score)}` : "";
  const outcome =
    tied.length > 1
      ? `${listed(tied)} tie for first with ${percent(first.score)} each`
      : `${first.name} ranks first with ${percent(first.score)}${lead}`;
  return `${outcome}${consistencyClause(decision)}.`;
}

function rankingListing(decision: Decision): Listing {
  const { header, length, row } = scoreSheet(decision);
  const width = header.length > 3 + SHOWN_CRITERIA ? 3 : header.length;
  return {
    title: decision.name,
    header: header.slice(0, width),
    wordColumns: 2,
    rows: Array.from({ length }, (_, index) =>
      row(index)
        .slice(0, width)
        .map((cell) => (typeof cell === "string" ? cell : fixed(cell))),
    ),
  };
}

function checkListings({ sensitivity = [], robustness = [] }: WhatIfs): Listing[] {
  const listings: Listing[] = [
    {
      title: "Where the winner changes",
      header: ["criterion", "new winner", "weight now", "weight then"],
      wordColumns: 2,
      rows: sensitivity.map(({ path, winner, current, weight }) => [
        placeOf(path),
        winner,
        fixed(current),
        fixed(weight),
      ]),
    },
    {
      title: "When judgments move by a step",
      header: ["alternative", "wins", "least score", "greatest score"],
      wordColumns: 1,
      rows: robustness.map(({ name, wins, min, max }) => [
        name,
        percent(wins),
        fixed(min),
        fixed(max),
      ]),
    },
  ];
  return listings.filter(({ rows }) => rows.length > 0);
}

export function rankSummary(decision: Decision, checks: WhatIfs = {}): Summary {
  const details = [
    ...judgeNotes(decision),
    ...revisionAdvice(decision),
    ...inferenceNotes(decision),
  ];
  if (checks.sensitivity?.length === 0) details.push("No criterion's weight changes the winner.");
  if (checks.rankReversals) {
    details.push(
      `Removing ${listed(checks.rankReversals) || "no alternative"} would reorder the others.`,
    );
  }
  return {
    verdict: verdictOf(decision),
    details,
    listings: [rankingListing(decision), comparisonListing(decision), ...checkListings(checks)],
  };
}
