import type { Command } from "commander";
import { QuernError } from "../index.js";
import { printable } from "./format.js";

export function wrongCall(message: string): QuernError {
  return new QuernError("INVALID_OPTION", message);
}

export function badInput(message: string): QuernError {
  return new QuernError("INVALID_INPUT", message);
}

/** Quoted text, which is the user's own; "the option seed"; or a name such as minCount. */
const MENTION = /"(?:[^"\\]|\\.)*"|\b(?:the )?[Oo]ptions? (\w+)|\b[a-z]+[A-Z]\w*/g;

/** The message, with the library's options named as flags; and the exit status. */
export function describeFailure(
  error: unknown,
  program: Command,
): { message: string; status: number } {
  if (!(error instanceof QuernError)) return { message: printable(String(error)), status: 1 };
  const flags = new Map(
    program.commands
      .flatMap(({ options }) => options.filter(({ negate }) => !negate))
      .map((option) => [option.attributeName(), option.long]),
  );
  const message = error.message.replace(MENTION, (text, name) => flags.get(name ?? text) ?? text);
  return { message: printable(message), status: error.code === "INVALID_OPTION" ? 2 : 1 };
}
