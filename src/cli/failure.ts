import type { Command } from "commander";
import { QuernError } from "../index.js";
import { printable } from "../summaries/format.js";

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

  const message = error.messageWith((option) => flags.get(option));
  return { message: printable(message), status: error.code === "INVALID_OPTION" ? 2 : 1 };
}
