import { boolean, optional } from "../input/options.js";
import { featureNames } from "../input/points.js";

/** The options that say in which space points are compared. */
export interface SpaceOptions {
  /** Compare z-scores. The default is true for records, unless the metric is "cosine". */
  standardize?: boolean;
}

/** Records need the names of their numeric columns. */
export interface RecordOptions<Row> {
  features: readonly (keyof Row & string)[];
}

export function spaceChecks() {
  return { standardize: optional(boolean()), features: featureNames() };
}

export function standardizes(options: {
  standardize?: boolean;
  features?: unknown;
  metric: string;
}): boolean {
  return options.standardize ?? (options.features !== undefined && options.metric !== "cosine");
}
