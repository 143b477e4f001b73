// What the page and its workers say to each other.
import type { Progress } from "../src/async/index.js";
import type { Words } from "../src/core/words.js";
import type { DecisionInput, QuernError, Question, Revision } from "../src/index.js";
import type { ClusterFlags } from "../src/summaries/answers/cluster.js";
import type { FitFlags } from "../src/summaries/answers/fit-kinds.js";
import type { RulesFlags } from "../src/summaries/answers/rules.js";
import type { Summary } from "../src/summaries/parts.js";
import type { Analysis } from "./examples.js";

/** The command's flags. An empty control is undefined. */
export type Flags = FitFlags & ClusterFlags & RulesFlags;

export type Output = "csv" | "model" | "report";

export interface Settings {
  analysis: Analysis;
  /** Of the file. */
  name: string;
  flags: Flags;
  /** Of the pictures, in pixels. */
  width: number;
  /** The most to show of a long table. */
  rows: number;
  /** The cells of a row to predict, by the names of their columns. */
  newRow?: [name: string, cell: string][];
  decision?: DecisionInput;
  /** What was found when the decision's file was read. */
  notes?: string[];
  /** Whose questions to ask. */
  judge?: string;
  output?: Output;
}

export interface ColumnChoice {
  names: string[];
  /** For each column, a name or number that means no other. */
  references: string[];
  /** Those to offer first for a curve, and to tick for clusters. */
  curve: number[];
  features: number[];
  /** How the table is laid out, as a sentence. */
  layout: string;
}

export interface View extends Summary {
  /** SVG by name, the main one first. */
  pictures: Record<string, string>;
  notes: Words[];
  /** For the new row. */
  prediction?: Words;
}

export type Pair = Pick<Question, "path" | "judge" | "a" | "b">;

/** a weighs `ratio` times as much as b. */
export type Judged = Pair & { ratio: number };

export interface Standing {
  next?: Pair;
  /** The numbers of pairs without an answer, and of answers that a ranking waits for. */
  open: number;
  needed: number;
  /** The decision's first judgments, and the number of all. */
  judgments: Judged[];
  judged: number;
  judges: string[];
  /** The most helpful change to each comparison that is not consistent. */
  revisions: (Pair & Revision)[];
  /** Once no answer is needed. */
  view?: View;
}

/** The result of each task. */
export interface Results {
  columns: ColumnChoice;
  view: View;
  decision: { decision: DecisionInput; notes: string[] };
  standing: Standing;
  output: Blob;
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
