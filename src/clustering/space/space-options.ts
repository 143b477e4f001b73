import { boolean, optional } from "../../core/options.js";
import { badInput, badOption, countOf } from "../../core/refusal.js";
import { argument, option, optionFirst, say, theOption } from "../../core/words.js";
import { latitudeAmong } from "../../data/places.js";
import { featureNames } from "../../data/points.js";
import type { NumericName } from "../../data/types.js";
import type { SpaceChoice } from "./space.js";
import type { Geometry } from "./transform.js";

/** The options that say in which space points are compared. */
export interface SpaceOptions {
  /**
   * Whether to compare z-scores, by the unweighted sample standard deviation. A constant column
   * stays 0. The default is true for a table with names, unless the metric is "cosine" or
   * "haversine".
   */
  standardize?: boolean;
  /**
   * "drop" leaves out rows with null, undefined or NaN, which `kmeans` labels -1; "error" by
   * default.
   */
  missing?: "error" | "drop";
}

/** A table needs the names of its numeric columns. */
export interface RecordOptions<Row> {
  /** The names of the columns to use. */
  features: readonly NumericName<Row>[];
}

export function spaceChecks() {
  return { standardize: optional(boolean()), features: featureNames() };
}

interface Asked<Metric> {
  readonly standardize: boolean | undefined;
  readonly features: readonly string[] | undefined;
  readonly metric: Metric | undefined;
}

export function geometryOf(
  metric: string,
  features: readonly string[] | null | undefined,
): Geometry {
  if (metric !== "haversine") return metric === "cosine" ? "sphere" : "flat";
  return latitudeAmong(features ?? []) === 1 ? "longitude first" : "latitude first";
}

/** Fills in the defaults, which follow from the features' names. */
export function chooseSpace<Metric extends string>(
  { standardize, features, metric: asked }: Asked<Metric>,
  columns: number,
): SpaceChoice & { metric: Metric | "euclidean" | "haversine" } {
  const isPlace = !standardize && latitudeAmong(features ?? []) >= 0;
  const metric = asked ?? (isPlace ? "haversine" : "euclidean");
  if (metric === "haversine" && standardize)
    throw badOption(
      say`${optionFirst("metric")} "haversine" does not go with ${option("standardize")}. Leave one out.`,
    );
  if (metric === "haversine" && columns !== 2) {
    throw badInput(
      say`${argument("points")} has ${countOf(columns, "column")}; expected a latitude and a longitude, as ${theOption("metric")} is "haversine".`,
    );
  }
  const geometry = geometryOf(metric, features);
  return {
    metric,
    geometry,
    standardize: standardize ?? (features !== undefined && geometry === "flat"),
  };
}
