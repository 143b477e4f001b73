// What a subcommand finds, in a form that the terminal and each kind of file can show.

import type * as Async from "../../async/index.js";
import type { Words } from "../../core/words.js";
import type { FileContents, NumericRows } from "../../io/index.js";
import type { Charts, Sheet, Summary } from "../parts.js";

/** The parts are functions, so that only those asked for cost any time. */
export interface Answer {
  readonly summary: () => Summary;
  readonly json: () => unknown;
  readonly sheet: () => Sheet;
  readonly charts: Charts;
  readonly model?: () => unknown;
}

/**
 * Runs one call of the library, here or on a worker. The call adds `watch` to its options.
 * `label` stands on the progress line in place of the library's phases.
 */
export type Analyse = <Result>(
  call: (quern: Analyses, watch: Async.AsyncOptions) => Promise<Result>,
  label?: string,
) => Promise<Result>;

export type Analyses = typeof Async;

/** What a subcommand is given besides its flags. */
export interface Invocation {
  readonly contents: FileContents;
  /** Tells the user what was assumed or left out. */
  readonly note: (sentence: Words) => void;
  readonly analyse: Analyse;
  /** Once they are read: the rows that an error of the library would speak of. */
  rows?: NumericRows;
}
