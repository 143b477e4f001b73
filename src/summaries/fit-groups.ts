import { countOf } from "../core/refusal.js";
import { say } from "../core/words.js";
import { PolynomialFit, type Regression } from "../index.js";
import {
  type Axes,
  predictionListing,
  type Queries,
  type QueryFlags,
  solutionsText,
  stepText,
} from "./fit.js";
import { fixed, rounded } from "./format.js";
import type { Listing, Summary } from "./parts.js";
import { advise, flag } from "./wording.js";

export interface GroupFit {
  readonly name: string;
  readonly fit: PolynomialFit | Regression;
  readonly queries: Queries;
}

export interface Unfitted {
  readonly group: string;
  readonly reason: string;
}

const SHOWN_GROUPS = 50;
const SHOWN_UNFITTED = 5;

type GroupCurve = GroupFit & { fit: PolynomialFit };

function groupListing(by: string, axes: Axes, groups: GroupFit[], curves: GroupCurve[]): Listing {
  const per = curves[0]?.fit.dates && (curves[0].fit.datedTerms?.unit ?? "day");
  const slopes = curves.map(({ fit }) => rounded(fit.slope(fit.domain[1], { per })));
  const areLines = curves.every(({ fit }) => fit.form === "polynomial" && fit.degree <= 1);
  const ofSlope = `the slope is the change in ${axes.y} ${stepText(axes, per)}`;
  return {
    title:
      curves.length > 0 ? `Fits (${ofSlope}${areLines ? "" : ", where its data end"})` : "Fits",
    header: [by, "equation", "rows", "R²", ...(curves.length > 0 ? ["slope"] : [])],
    wordColumns: 2,
    rows: groups.map(({ name, fit }, i) => [
      name,
      `${fit}`,
      `${fit.n}`,
      fixed(fit.r2),
      ...slopes.slice(i, i + 1),
    ]),
  };
}

export function groupsSummary(
  by: string,
  axes: Axes,
  all: GroupFit[],
  unfitted: Unfitted[],
  flags: QueryFlags,
  most = SHOWN_GROUPS,
): Summary {
  const groups = all.slice(0, most);
  const curves = groups.filter((group): group is GroupCurve => group.fit instanceof PolynomialFit);
  const cut =
    all.length > groups.length
      ? { shown: `the first ${most} groups`, whole: "--json has all" }
      : undefined;
  const listings: Listing[] = [{ ...groupListing(by, axes, groups, curves), cut }];
  const predictions = curves.flatMap(({ name, fit, queries }) =>
    queries.predictions
      ? { name, ...predictionListing(fit, axes, queries.predictions, flags) }
      : [],
  );
  if (predictions.length > 0) {
    const [{ title, header }] = predictions;
    const rows = predictions.flatMap(({ name, rows }) => rows.map((cells) => [name, ...cells]));
    listings.push({ title, header: [by, ...header], rows, wordColumns: 1, cut, isAsked: true });
  }
  const { solve } = flags;
  const more = unfitted.length - SHOWN_UNFITTED;
  return {
    verdict: `${axes.y} is fitted to ${axes.x} for each ${by}, in ${countOf(all.length, "group")}.`,
    details: [
      ...unfitted
        .slice(0, SHOWN_UNFITTED)
        .map(({ group, reason }) => `${group} has no fit. ${reason}`),
      ...(more > 0
        ? [
            say`There is also none for ${countOf(more, "more group")}${advise`; ${flag("json")} has all`}.`,
          ]
        : []),
      ...curves.flatMap(({ name, queries }) =>
        solve === undefined ? [] : `${name}: ${solutionsText(axes, solve, queries)}`,
      ),
    ],
    listings: listings.map((listing, i) => ({
      ...listing,
      resized: (rows) => groupsSummary(by, axes, all, unfitted, flags, rows).listings[i],
    })),
  };
}
