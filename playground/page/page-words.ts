// The library's messages, with the labels of controls in place of its options and arguments.
import { QuernError } from "../../src/core/error.js";
import { type MessagePart, messageOf } from "../../src/core/words.js";

export function labelFor(option: string): Element | null {
  return document.querySelector(`[data-option="${option}"]`);
}

export function labelOf(option: string): string | undefined {
  if (option === "limit") return "the page's limit";
  const label = labelFor(option);
  return label ? `“${label.textContent}”` : undefined;
}

/** A program's path, such as `decision.alternatives[2]`, as a person would say it. */
function spoken(part: MessagePart): MessagePart {
  if (typeof part === "string" || !("place" in part) || part.place.argument !== "decision")
    return part;
  const [, field, index] = part.text.split(/[.[\]]/);
  if (!field) return `The ${part.text}`;
  return `${index ? `Entry ${Number(index) + 1} of the` : "The"} decision's “${field}”`;
}

export function inPageWords(error: Error): string {
  return error instanceof QuernError ? messageOf(error.parts.map(spoken), labelOf) : error.message;
}
