// A summary's sentences mark the flags that they mention, since only a terminal's user can type those.
import { aside, messageOf, option, say, type Words } from "../core/words.js";
import type { Summary } from "./parts.js";

/** An option, which the command knows by its flag. */
export const flag = (name: string): Words =>
  option(name, `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`);

/** A template for advice that is left out where its flags cannot be set. */
export const advise: typeof say = (texts, ...values) => aside(say(texts, ...values));

/** As plain text, with the options as `nameOf` calls them, or else as flags. */
export function worded(
  { verdict, details, listings, settings }: Summary,
  nameOf?: (option: string) => string | undefined,
): Summary<string> {
  return {
    verdict: messageOf(verdict, nameOf),
    details: details.flatMap((words) => messageOf(words, nameOf) || []),
    listings,
    settings,
  };
}
