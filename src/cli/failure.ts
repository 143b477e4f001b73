import type { Command } from "commander";
import { QuernError } from "../index.js";
import { printable } from "../summaries/format.js";
import { reworded } from "../summaries/rewording.js";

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
  const message = reworded(error.message, flags);
  return { message: printable(message), status: error.code === "INVALID_OPTION" ? 2 : 1 };
}
