import { readOptions } from "../../core/options.js";
import { badInput } from "../../core/refusal.js";
import type { DecisionInput } from "../../index.js";
import { commentsOf } from "../layout/remarks.js";
import { checkLimit } from "../messages.js";
import { READ_CHECKS, type ReadOptions } from "../options.js";
import { openGrid } from "../scan/separator.js";
import { type FileContents, textOf } from "../scan/text.js";
import { readMatrix } from "./matrix.js";
import { readPairs } from "./pairs.js";
import { isStructured, parseStructure } from "./structure.js";

const MAX_LENGTH = 50_000_000;

/**
 * Reads a decision for `ahp` from JSON or YAML, or from CSV with one matrix or a row for each pair.
 * A lone comparison becomes a decision between its items. The judgments are checked by `ahp`.
 *
 * @example
 * ahp(readDecision(",cost,speed\ncost,1,3\nspeed,1/3,1")).scores; // { cost: 0.75, speed: 0.25 }
 */
export function readDecision(input: FileContents, options: ReadOptions = {}): DecisionInput {
  readOptions("readDecision", options, READ_CHECKS);
  const raw = textOf(input, options.encoding);
  checkLimit(raw.length, MAX_LENGTH, "characters for one decision");
  const text = raw.normalize("NFC").replace(/\r\n?/g, "\n");
  if (!isStructured(text)) {
    const grid = openGrid(text, options, false);
    const comments = commentsOf(grid);
    if (comments.length < grid.rows) grid.drop(comments, "is a comment");
    return readPairs(grid) ?? asDecision(readMatrix(grid));
  }
  const value = parseStructure(text);
  if (typeof value !== "object" || value === null) {
    throw badInput("The file holds no decision; expected fields such as name and judgments.");
  }
  return asDecision(Array.isArray(value) ? { matrix: value } : value);
}

function asDecision(fields: Partial<DecisionInput>): DecisionInput {
  if (fields.children || fields.alternatives) return fields as DecisionInput;
  const { judges } = fields;
  const comparisons = judges && typeof judges === "object" ? Object.values(judges) : [fields];
  const alternatives = fields.items ?? [...new Set(comparisons.flatMap(itemsOf))];
  return { name: "Decision", ...fields, alternatives };
}

/** The items that a comparison names or numbers. It is not checked yet, and may be anything. */
function itemsOf(comparison: unknown): string[] {
  const { items, scores, judgments, matrix = comparison } = Object(comparison);
  if (Array.isArray(items)) return items;
  if (scores) return Object.keys(scores);
  if (Array.isArray(judgments))
    return judgments.filter(Array.isArray).flatMap((pair) => pair.slice(0, 2));
  return Array.isArray(matrix) ? matrix.map((_, row) => String(row + 1)) : [];
}
