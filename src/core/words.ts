// A message is a list of parts, so that whoever shows it can name places and options in their own way.

/** Where a fault lies. Rows and numbered columns count from 0, and lines from 1. */
export interface Place {
  readonly argument?: string;
  readonly row?: number;
  readonly column?: string | number;
  readonly line?: number;
}

/**
 * A piece of an error's message: plain text, or the library's `text` for a place or an option. An `aside`
 * can be left out, as for a person who cannot set its options.
 */
export type MessagePart =
  | string
  | { readonly text: string; readonly place: Place }
  | { readonly text: string; readonly option: string }
  | { readonly aside: readonly MessagePart[] };

export type Words = MessagePart | readonly Words[];

export function partsOf(words: Words): MessagePart[] {
  return Array.isArray(words) ? words.flatMap(partsOf) : [words as MessagePart];
}

/** A template whose values may be parts: say`Leave ${option("k")} out.` */
export function say(texts: TemplateStringsArray, ...values: (Words | number)[]): Words {
  const wordsAt = (i: number): Words =>
    typeof values[i] === "number" ? `${values[i]}` : (values[i] ?? []);
  return texts.map((text, i) => [text, wordsAt(i)]);
}

export const option = (name: string, text = name): Words => ({ text, option: name });

export const theOption = (name: string): Words => option(name, `the option ${name}`);

/** At the start of a sentence. */
export const optionFirst = (name: string): Words => option(name, `Option ${name}`);

export const aside = (words: Words): Words => ({ aside: partsOf(words) });

export const placed = (text: string, place: Place): Words => ({ text, place });

export const argument = (name: string): Words => placed(name, { argument: name });

export const atLine = (line: number): Words => placed(`Line ${line}`, { line });

/** A place as a program would write it, such as `json.centers[2]`, starts with its argument. */
export function atPath(path: Words): Words {
  const name = typeof path === "string" && /^[a-z]\w*/.exec(path)?.[0];
  return name ? placed(path, { argument: name }) : path;
}

/** The names of the options among some parts. */
export function optionsIn(parts: readonly MessagePart[]): string[] {
  const names = parts.flatMap((part) => {
    if (typeof part === "string" || "place" in part) return [];
    return "aside" in part ? optionsIn(part.aside) : part.option;
  });
  return [...new Set(names)];
}

/** With `nameOf`, options go by its names, and an aside on one that has none is left out. */
export function messageOf(words: Words, nameOf?: (option: string) => string | undefined): string {
  const spell = (part: MessagePart): string => {
    if (typeof part === "string") return part;
    if ("aside" in part)
      return !nameOf || optionsIn(part.aside).every(nameOf) ? messageOf(part.aside, nameOf) : "";
    return ("option" in part && nameOf?.(part.option)) || part.text;
  };
  return partsOf(words).map(spell).join("");
}
