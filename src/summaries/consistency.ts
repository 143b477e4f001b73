// How well a decision's judgments agree with each other, and which of them to look at again.

import type { Decision, NodePriorities, Priorities, Revision } from "../index.js";
import { fixed, listed, percent, rounded } from "./format.js";
import type { Listing } from "./parts.js";
import { awaitsTest } from "./untested.js";

const SHOWN_PLACES = 3;
const SHOWN_ADVICE = 8;

export const placeOf = (path: string[]): string => path.slice(1).join(" > ") || path[0];

export function placesOf(nodes: NodePriorities[]): string {
  return listed(
    nodes.map(({ path }) => placeOf(path)),
    SHOWN_PLACES,
  );
}

/** What follows the ranking in the first sentence. */
export function consistencyClause({ nodes, tested, cr }: Decision): string {
  const doubtful = nodes.filter(({ verdict }) => verdict !== "consistent");
  if (doubtful.length > 0) return `; but judgments disagree under ${placesOf(doubtful)}`;
  if (tested) return `; the judgments are consistent (ratio ${fixed(cr)})`;
  const untested = nodes.filter(awaitsTest);
  if (untested.length > 0) return `; consistency is not tested yet under ${placesOf(untested)}`;
  if (nodes.every(({ measured }) => measured)) return "";
  return "; consistency is not tested, as that takes judgments of three items";
}

/** One person's comparison that is not consistent. */
interface Doubt {
  readonly path: string[];
  readonly judge: string | null;
  readonly own: Priorities;
}

/** In a group it is each judge's own answers that can be changed. */
export function doubtsOf({ nodes }: Decision): Doubt[] {
  return nodes.flatMap((node): Doubt[] => {
    const { path, judges, askAgain = [] } = node;
    if (judges) return askAgain.map((judge) => ({ path, judge, own: judges[judge] }));
    return node.verdict === "consistent" ? [] : [{ path, judge: null, own: node }];
  });
}

function ratioText(ratio: number): string {
  return ratio < 1 ? `1/${rounded(1 / ratio, 3)}` : rounded(ratio, 3);
}

function remedyOf(best: Revision): string {
  if (best.tiedWith) {
    const tied = [best, ...best.tiedWith].map(
      ({ a, b, given }) => `${a}:${b} = ${ratioText(given)}`,
    );
    return `these fit equally badly, so check each: ${listed(tied)}`;
  }
  const change = `${best.a}:${best.b} from ${ratioText(best.given)} to ${ratioText(best.suggested)}`;
  return `changing ${change} would bring the ratio to ${fixed(best.cr)}`;
}

export function revisionAdvice(decision: Decision): string[] {
  const shown = doubtsOf(decision).slice(0, SHOWN_ADVICE);
  return shown.flatMap(
    ({
      path,
      judge,
      own: {
        revisions: [best],
      },
    }) => {
      const whose = judge === null ? "" : `, for ${judge}`;
      return best ? `Under ${placeOf(path)}${whose}, ${remedyOf(best)}.` : [];
    },
  );
}

export function inferenceNotes({ nodes }: Decision): string[] {
  const comparisons = nodes.flatMap((node) => (node.judges ? Object.values(node.judges) : node));
  const inferred = comparisons.reduce((sum, { inferred }) => sum + inferred.length, 0);
  if (inferred === 0) return [];
  const remedy = nodes.some(awaitsTest)
    ? " One more pair tests a comparison whose judgments merely link its items."
    : "";
  return [`Missing judgments inferred from the others: ${inferred}.${remedy}`];
}

function statusOf(node: NodePriorities): string {
  if (node.measured) return "measured";
  if (node.tested || node.verdict !== "consistent") return node.verdict;
  return awaitsTest(node) ? "not tested yet" : "too few to test";
}

export function comparisonListing({ nodes }: Decision): Listing {
  const groupHeader = nodes.some(({ judges }) => judges) ? ["typical judge", "consensus"] : [];
  return {
    title: "Comparisons",
    header: ["under", "judgments", "weight", "consistency ratio", ...groupHeader],
    wordColumns: 2,
    rows: nodes.map((node) => {
      const { path, globalWeight, tested, measured, cr, typicalCr, consensus } = node;
      const ratio = (value: number | undefined): string =>
        tested && !measured ? fixed(value) : "";
      const group = [ratio(typicalCr), consensus === undefined ? "" : percent(consensus)];
      return [
        placeOf(path),
        statusOf(node),
        fixed(globalWeight),
        ratio(cr),
        ...group.slice(0, groupHeader.length),
      ];
    }),
  };
}
