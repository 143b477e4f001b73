import { countOf } from "../core/refusal.js";

/** A line that is not data, or a guess and the line that led to it. Lines count from 1. */
export interface Note {
  readonly line: number;
  readonly text: string;
}

/** The account of one reading. `onNote` hears one sentence for all the lines of a kind. */
export class Notes {
  readonly #list: Note[] = [];
  readonly #guesses = new Set<string>();
  readonly #onNote: ((note: string) => void) | undefined;

  constructor(onNote?: (note: string) => void) {
    this.#onNote = onNote;
  }

  get list(): Note[] {
    return this.#list.toSorted((a, b) => a.line - b.line);
  }

  guess(line: number, text: string): void {
    if (this.#guesses.has(text)) return;
    this.#guesses.add(text);
    this.#list.push({ line, text });
    this.#onNote?.(text);
  }

  /** `reason` completes "Line 3 …", as in "is a comment". */
  leaveOut(lines: readonly number[], reason: string): void {
    const sentence = (line: number): string => `Line ${line} ${reason}, and is left out`;
    for (const line of lines) this.#list.push({ line, text: `${sentence(line)}.` });
    const more = lines.length > 1 ? `, with ${countOf(lines.length - 1, "more line")} like it` : "";
    if (lines.length > 0) this.#onNote?.(`${sentence(lines[0])}${more}.`);
  }
}
