import { type MessagePart, messageOf, optionsIn, partsOf, type Words } from "./words.js";

/** Why a call was refused. */
export type QuernErrorCode =
  | "INVALID_INPUT"
  | "INVALID_OPTION"
  | "TOO_FEW_POINTS"
  | "ILL_CONDITIONED"
  | "LIMIT"
  | "UNSUPPORTED"
  | "INTERNAL";

const BRAND = Symbol.for("quern.error");

/**
 * The only error that quern throws. The next call works as if nothing had happened.
 *
 * @example
 * try {
 *   kmeans([0, 0, 5, 5], { k: 3 });
 * } catch (error) {
 *   error instanceof QuernError; // true
 *   error.code; // "TOO_FEW_POINTS"
 * }
 */
export class QuernError extends Error {
  override readonly name = "QuernError";
  /** Why the call was refused. */
  readonly code: QuernErrorCode;
  /** The argument that is at fault, such as "points". Like the next four, it is set only where it applies. */
  declare readonly argument?: string;
  /** From 0. */
  declare readonly row?: number;
  /** A name, or else a place from 0. */
  declare readonly column?: string | number;
  /** In a file, from 1. */
  declare readonly line?: number;
  /** The names of the options that would settle it. */
  declare readonly options?: string[];
  readonly #parts: MessagePart[];

  /** A program may hold quern twice, as ES modules and as CommonJS. The errors of either copy count. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a user's subclass keeps the usual test
    return this === QuernError ? Object(value)[BRAND] === true : super[Symbol.hasInstance](value);
  }

  /** @internal */
  get [BRAND](): true {
    return true;
  }

  constructor(code: QuernErrorCode, message: Words, options?: { cause?: unknown }) {
    const parts = partsOf(message);
    super(messageOf(parts), options);
    this.code = code;
    this.#parts = parts;
    const [place] = parts.flatMap((part) =>
      typeof part === "object" && "place" in part ? part.place : [],
    );
    const names = optionsIn(parts);
    const fields = Object.entries({ ...place, options: names.length > 0 ? names : undefined });
    Object.assign(this, Object.fromEntries(fields.filter(([, value]) => value !== undefined)));
  }

  /** The message as plain data, with its places and options marked. The constructor takes it too. */
  get parts(): readonly MessagePart[] {
    return this.#parts;
  }

  /**
   * The message, with the options under the names that its reader knows. Advice on an option that
   * has none is left out, where it can be.
   *
   * @example
   * try {
   *   kmeans([0, 0, 5, 5], { k: 3 });
   * } catch (error) {
   *   error.messageWith((option) => `--${option}`); // "--k is 3, but …"
   * }
   */
  messageWith(nameOf: (option: string) => string | undefined): string {
    return messageOf(this.#parts, nameOf);
  }
}
