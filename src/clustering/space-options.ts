import { boolean, optional } from "../input/options.js";
import { featureNames, readPoints, type Table } from "../input/points.js";

/** The options that say in which space points are compared. */
export interface SpaceOptions {
  /** Compare z-scores. The default is true for records, else false. */
  standardize?: boolean;
}

/** Records need the names of their numeric columns. */
export interface RecordOptions<Row> {
  features: readonly (keyof Row & string)[];
}

export function spaceChecks() {
  return { standardize: optional(boolean()), features: featureNames() };
}

export function readSpace(
  points: unknown,
  { standardize, features }: { standardize?: boolean; features?: readonly string[] },
): { table: Table; standardize: boolean } {
  return {
    table: readPoints("points", points, features),
    standardize: standardize ?? features !== undefined,
  };
}
