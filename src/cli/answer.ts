// What a subcommand finds, in a form that the terminal and each kind of file can show.
import type * as Async from "../async/index.js";
import type * as Sync from "../index.js";
import type { Columns } from "../io/index.js";
import type * as Plots from "../plot/index.js";

export interface Listing {
  readonly title: string;
  readonly header: string[];
  readonly rows: string[][];
  /** How many columns, from the left, hold words. The rest hold numbers. */
  readonly wordColumns?: number;
  /** If it is cut short: the part that it shows, and how the command gives the whole. */
  readonly cut?: { readonly shown: string; readonly whole: string };
}

export function headingOf({ title, cut }: Listing): string {
  return cut ? `${title} (${cut.shown}; ${cut.whole})` : title;
}

export interface Summary {
  /** The result in one line of plain words. */
  readonly verdict: string;
  readonly details: string[];
  readonly listings: Listing[];
}

export type SheetCell = string | number | undefined;

/** The contents of `--out`. */
export interface Sheet {
  readonly header: string[];
  readonly length: number;
  readonly row: (index: number) => SheetCell[];
  /** The table that it extends, whose separator and decimal mark it keeps. */
  readonly source?: Columns;
}

/** Draws one picture as SVG. */
export type Chart = (plots: typeof Plots) => string;

/** The parts are functions, so that only those asked for cost any time. */
export interface Answer {
  readonly summary: () => Summary;
  readonly json: () => unknown;
  readonly sheet: () => Sheet;
  /** By name, the main one first. One that this result does not have is undefined. */
  readonly charts: Record<string, Chart | undefined>;
  readonly model?: () => unknown;
}

/**
 * Runs one call of the library, here or on a worker. The call adds `watch` to its options.
 * `label` stands on the progress line in place of the library's phases.
 */
export type Analyse = <Result>(
  call: (quern: Analyses, watch: Async.AsyncOptions) => Result | Promise<Result>,
  label?: string,
) => Promise<Result>;

type Analysis = "polyfit" | "kmeans" | "apriori" | "frequentItemsets" | "ahp";
type Analyses = (Pick<typeof Sync, Analysis> | Pick<typeof Async, Analysis>) & {
  // Spelled out, as a union of generic overloads cannot be called.
  silhouette(
    points: Sync.Points,
    labels: Int32Array,
    options: Sync.SilhouetteOptions,
  ): Sync.Silhouette<number> | Promise<Sync.Silhouette<number>>;
};

/** What a subcommand is given besides its flags. */
export interface Job {
  readonly bytes: Uint8Array;
  /** Tells the user what was assumed or left out. */
  readonly note: (sentence: string) => void;
  readonly analyse: Analyse;
}
