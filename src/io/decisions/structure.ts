// Decisions as JSON or YAML.

import { isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import { QuernError } from "../../core/error.js";
import { badInput } from "../../core/refusal.js";
import { atLine, say } from "../../core/words.js";
import { checkLimit, lineEnds } from "../messages.js";

/** The YAML parser is slow. It also reads JSON, and names the line of a slip or a repeated key. */
const MAX_YAML_LENGTH = 500_000;

const FIELD =
  /^[ \t]*([[{]|["']?(name|alternatives|children|items|matrix|judgments|scores|judges)["']? ?:|- +\[)/m;
const NESTED_LIST = /^(?:[ \t]*(?:#.*|---)?\n)*? *-(?: +| *\n +)- /;

export const isStructured = (text: string): boolean =>
  FIELD.test(text) || NESTED_LIST.test(text.slice(0, 2000).replace(/^[ \t]+$/gm, ""));

export function parseStructure(text: string): unknown {
  const isJSON = /^\s*([[{]|\/[/*])/.test(text);
  const invalid = (cause: string, at?: number): Error => {
    const place = at === undefined ? "The file" : atLine(1 + lineEnds(text, 0, at));
    const reason = JSON.stringify(cause.slice(0, 120).replace(/\p{Cc}/gu, " "));
    return badInput(say`${place} is not valid ${isJSON ? "JSON" : "YAML"}: ${reason}.`);
  };
  const comment = isJSON && /^[ \t]*\/[/*]/m.exec(text);
  if (comment)
    throw badInput([
      atLine(1 + lineEnds(text, 0, comment.index)),
      " is a comment, which JSON does not allow. Remove it.",
    ]);
  if (!isJSON) checkLimit(text.length, MAX_YAML_LENGTH, "characters of YAML");
  let failure: unknown;
  for (const parse of text.length > MAX_YAML_LENGTH ? [parseJSON] : [parseJSON, parseYAML]) {
    try {
      return parse(text, invalid);
    } catch (error) {
      failure = error;
    }
  }
  if (failure instanceof RangeError)
    throw new QuernError("LIMIT", "The file nests far more levels than a decision may have.");
  throw failure instanceof QuernError ? failure : invalid((failure as Error).message);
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

/** A name such as 1.10 or 007 stays as it is written. */
function keepAsName(node: unknown): void {
  if (isScalar(node) && node.value !== null) node.value = node.source;
}

const itemsIn = (node: unknown): unknown[] => (isSeq(node) ? node.items : []);

function parseYAML(text: string, invalid: (cause: string, at?: number) => Error): unknown {
  // The library's own search for repeated keys takes time quadratic in their number.
  const options = {
    stringKeys: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  } as const;
  const document = parseDocument(text, options);
  for (const { message, pos } of document.errors) throw invalid(message, pos[0]);
  visit(document, {
    Map(_, { items }) {
      const keys = new Set<unknown>();
      for (const { key, value } of items) {
        if (!isScalar(key)) continue;
        if (keys.has(key.value)) throw invalid("A key is repeated", key.range?.[0]);
        keys.add(key.value);
        if (/^(alternatives|items|notApplicable)$/.test(`${key.value}`))
          itemsIn(value).forEach(keepAsName);
        if (key.value === "judgments")
          itemsIn(value)
            .flatMap((pair) => itemsIn(pair).slice(0, 2))
            .forEach(keepAsName);
        if (key.value === "children") for (const child of itemsIn(value)) keepNameOf(child);
      }
    },
  });
  keepNameOf(document.contents);
  return document.toJS();
}

function keepNameOf(node: unknown): void {
  if (isMap(node)) keepAsName(node.get("name", true));
}
