// What the page and its worker say to each other.
import type { Progress } from "../src/async/index.js";
import type { DecisionInput, Measure, QuernError, Question, Revision } from "../src/index.js";
import type { BasketOptions, TableOptions } from "../src/io/index.js";
import type { Summary } from "../src/summaries/parts.js";

/** The form's values, under the names of the library's options. An empty control is undefined. */
export interface Settings extends Omit<TableOptions & BasketOptions, "onNote"> {
  sheet?: string;
  /** -1 counts the months or quarters of any column, or else the rows. */
  x: number;
  y: number;
  degree?: number;
  columns: number[];
  k?: number;
  standardize: boolean;
  minCount?: number;
  minConfidence?: number;
  minLift?: number;
  maxLength?: number;
  sortBy: Measure;
  decision?: DecisionInput;
  /** Of the pictures, in pixels. */
  width: number;
}

export interface ColumnChoice {
  names: string[];
  /** Those to offer first for a curve, and to tick for clusters. */
  curve: number[];
  features: number[];
}

export interface View extends Summary {
  /** SVG by name, the main one first. */
  pictures: Record<string, string>;
  notes: string[];
}

export type Pair = Pick<Question, "path" | "judge" | "a" | "b">;

export interface Standing {
  open: Question[];
  /** The most helpful change to each comparison that is not consistent. */
  revisions: (Pair & Revision)[];
  /** Once no open question is required. */
  view?: View;
}

/** The result of each task. */
export interface Results {
  columns: ColumnChoice;
  decision: DecisionInput;
  fit: View;
  cluster: View;
  rules: View;
  rank: Standing;
}

export type Task = keyof Results;

export interface Order {
  id: number;
  task: Task;
  settings: Settings;
}

/** The file comes first. Each later message ends the task before it. */
export type ToWorker = { file: Blob } | Order | "cancel";

export type FromWorker = { id: number } & (
  | { progress: Progress }
  | { result: Results[Task] }
  | { error: Pick<QuernError, "code" | "parts"> }
);
