// What `fit` needs of a curve or a model of several columns, so that it treats both alike.
import type { AsyncOptions } from "../../async/index.js";
import type { PolyfitOptions, PolynomialFit, Regression } from "../../index.js";
import type { Columns } from "../../io/index.js";
import type { Axes, Queries, QueryFlags } from "../fit.js";
import type { Charts, Summary } from "../parts.js";
import type { Analyses } from "./answer.js";
import type { Sample, SampleColumns } from "./fit-sample.js";
import type { TableFlags } from "./numeric-rows.js";

export interface FitFlags
  extends TableFlags,
    QueryFlags,
    Omit<PolyfitOptions, "weights" | "dates"> {
  x?: string;
  /** Further columns beside x, one name each, so that a name may hold a comma. */
  moreX?: string[];
  /** Whether x counts the months, quarters or rows, whatever other columns there are. */
  counted?: boolean;
  y?: string;
  by?: string;
  predict?: string[];
}

export interface Fitted {
  readonly fit: PolynomialFit | Regression;
  /** For several columns, x lists their names. */
  readonly axes: Axes;
  queries(): Queries;
  /** The contents of `--save`. */
  saved(): object;
  predict(sample: Sample): Float64Array;
  interval(sample: Sample): Record<"lower" | "upper", Float64Array>;
  summary(sample: Sample): Summary;
  /** For rows that it was not fitted to. */
  appliedSummary(sample: Sample): Summary;
  charts(sample: Sample): Charts;
}

/** The columns that the flags choose, and the fit that they ask for. */
export interface Plan {
  readonly columns: SampleColumns;
  fit(quern: Analyses, watch: AsyncOptions, sample: Sample): Promise<Fitted>;
}

/** A saved model, which finds its columns in a table. */
export type Opened = (
  table: Columns,
  flags: FitFlags,
) => { columns: SampleColumns; fitted: Fitted };
