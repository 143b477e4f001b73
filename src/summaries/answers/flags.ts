// The settings that all analyses share. The command fills them from its flags, and the playground from its controls.
import type { SheetOptions } from "../workbook.js";

export interface OutputFlags {
  json?: boolean;
  out?: string;
  plot?: string;
  chart?: string;
  report?: string;
  save?: string;
}

export interface CommonFlags extends OutputFlags, SheetOptions {
  missingValues?: string[];
  encoding?: string;
  header?: boolean;
  totals?: boolean;
  skipIncomplete?: boolean;
  model?: string;
  init?: string;
}

/** The names in values such as "a,b". A value that `isName` knows as a whole keeps its commas. */
export function splitNames(values: string[], isName = (_text: string) => false): string[] {
  return values.flatMap((text) =>
    isName(text) ? text : text.split(",").map((name) => name.trim()),
  );
}

/** Some of the flags, as the options of a library call. */
export function pick<Flags, Name extends keyof Flags>(
  flags: Flags,
  ...names: Name[]
): Pick<Flags, Name> {
  return Object.fromEntries(names.map((name) => [name, flags[name]])) as Pick<Flags, Name>;
}
