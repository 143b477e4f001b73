// What the command and the playground show of a result, in a form that each can lay out.
import type { Words } from "../core/words.js";
import type { Columns } from "../io/index.js";
import type * as Plots from "../plot/index.js";

export interface Listing {
  readonly title: string;
  readonly header: string[];
  readonly rows: string[][];
  /** How many columns, from the left, hold words. The rest hold numbers. */
  readonly wordColumns?: number;
  /** Whether it answers a question of the user's, such as for a prediction. */
  readonly isAsked?: boolean;
  /** If it is cut short: the part that it shows, and how the command gives the whole. */
  readonly cut?: { readonly shown: string; readonly whole: string };
  /** For a page, which can scroll: the same with every column, and at most so many rows. */
  readonly resized?: (rows: number) => Listing;
}

export function headingOf({ title, cut }: Listing): string {
  return cut ? `${title} (${cut.shown}; ${cut.whole})` : title;
}

export interface Summary<Text = Words> {
  /** The result in one line of plain words. */
  readonly verdict: Text;
  readonly details: Text[];
  /** The settings in force, for a reader who does not see the command line. */
  readonly settings?: string;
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
export type Chart = (plots: typeof Plots, size?: Plots.PlotOptions) => string;

/** By name, the main one first. One that a result does not have is undefined. */
export type Charts = Record<string, Chart | undefined>;
