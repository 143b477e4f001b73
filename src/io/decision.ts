import { parse } from "yaml";
import { QuernError } from "../core/error.js";
import { readOptions } from "../core/options.js";
import { badInput } from "../core/refusal.js";
import { atLine, atPath, say } from "../core/words.js";
import type { DecisionInput } from "../index.js";
import { readMatrix } from "./matrix.js";
import { checkLimit, lineAt } from "./messages.js";
import { READ_CHECKS, type ReadOptions } from "./options.js";
import { openGrid } from "./scan/separator.js";
import { type FileContents, textOf } from "./scan/text.js";

const MAX_LENGTH = 50_000_000;

/** The YAML parser is slow. It also reads JSON, and names the line of a slip or a repeated key. */
const MAX_YAML_LENGTH = 500_000;

const STRUCTURED =
  /^[ \t]*([[{]|["']?(name|alternatives|children|items|matrix|judgments|scores|judges)["']? ?:|- +\[)/m;

/**
 * Reads a decision for `ahp` from JSON or YAML, or from one matrix as CSV. A lone comparison
 * becomes a decision between its items. The judgments are checked by `ahp`.
 *
 * @example
 * ahp(readDecision(",cost,speed\ncost,1,3\nspeed,1/3,1")).scores; // { cost: 0.75, speed: 0.25 }
 */
export function readDecision(input: FileContents, options: ReadOptions = {}): DecisionInput {
  readOptions("readDecision", options, READ_CHECKS);
  const raw = textOf(input, options.encoding);
  checkLimit(raw.length, MAX_LENGTH, "characters for one decision");
  const text = raw.normalize("NFC").replace(/\r\n?/g, "\n");
  if (!STRUCTURED.test(text))
    return asDecision(readMatrix(openGrid(text, options.separator, true), options));
  const value = parseStructure(text);
  if (typeof value !== "object" || value === null) {
    throw badInput("The file holds no decision; expected fields such as name and judgments.");
  }
  return asDecision(Array.isArray(value) ? { matrix: value } : value);
}

function parseStructure(text: string): unknown {
  const isJSON = /^\s*[[{]/.test(text);
  if (!isJSON) checkLimit(text.length, MAX_YAML_LENGTH, "characters of YAML");
  const comment = /^[ \t]*\/[/*]/m.exec(text);
  if (comment) {
    throw badInput(
      say`${atLine(lineAt(text, comment.index))} is a comment, which JSON does not allow. Remove it.`,
    );
  }
  try {
    return parseJSON(text);
  } catch (error) {
    if (text.length > MAX_YAML_LENGTH) throw invalid(error, isJSON);
  }
  try {
    return parse(text, { logLevel: "error" });
  } catch (error) {
    throw invalid(error, isJSON);
  }
}

/** A repeated key would silently replace the first. Its colon is then missing from the copy. */
function parseJSON(text: string): unknown {
  const value = JSON.parse(text);
  if (colonsIn(JSON.stringify(value)) < colonsIn(text)) throw new Error("A key is repeated");
  return value;
}

function colonsIn(text: string): number {
  const colon = /:|\\u003a/gi;
  let count = 0;
  while (colon.test(text)) count++;
  return count;
}

function invalid(error: unknown, isJSON: boolean): Error {
  if (error instanceof RangeError)
    return new QuernError("LIMIT", "The file nests far more levels than a decision may have.");
  const [, cause, line] =
    /^(.*?)(?: at line (\d+), column \d+:)?$/m.exec((error as Error).message) ?? [];
  const reason = JSON.stringify(cause.slice(0, 120).replace(/\p{Cc}/gu, " "));
  const place = line ? `Line ${line}` : "The file";
  return badInput(say`${atPath(place)} is not valid ${isJSON ? "JSON" : "YAML"}: ${reason}.`);
}

function asDecision(fields: Partial<DecisionInput>): DecisionInput {
  if (fields.children || fields.alternatives) return fields as DecisionInput;
  const { items, matrix, scores } = fields;
  const numbered = Array.isArray(matrix) ? matrix.map((_, row) => String(row + 1)) : undefined;
  const alternatives = items ?? (scores ? Object.keys(scores) : numbered);
  return { name: "Decision", ...fields, alternatives };
}
