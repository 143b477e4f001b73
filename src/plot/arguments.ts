import { Decision, QuernError, type QuernErrorCode } from "../index.js";
import { shorten } from "./text.js";

/** What every plot takes. An empty text leaves that line out. */
export interface PlotOptions {
  title?: string;
  xLabel?: string;
  yLabel?: string;
  /** In pixels, from 320 to 4,000. */
  width?: number;
  /** In pixels, from 240 to 4,000. */
  height?: number;
}

const TEXTS = ["title", "xLabel", "yLabel"];
const LEAST_SIZE = { width: 320, height: 240 };
const MAX_SIZE = 4000;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function describe(value: unknown): string {
  if (typeof value === "string") return `"${shorten(value, 400)}"`;
  if (isList(value)) return `an array of length ${value.length}`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The error for a wrong argument, worded like those of the analyses. */
export function wrong(place: string, value: unknown, expected: string): QuernError {
  const code: QuernErrorCode = /^(Option|The options) /.test(place)
    ? "INVALID_OPTION"
    : "INVALID_INPUT";
  return new QuernError(code, `${place} is ${describe(value)}; expected ${expected}.`);
}

/** Checks the options that all plots share. The caller checks the values of its `own`. */
export function readOptions<Options extends PlotOptions>(
  plot: string,
  options: Options | undefined,
  own: string[] = [],
): Partial<Options> {
  if (options === undefined) return {};
  if (!isRecord(options)) throw wrong(`The options argument of ${plot}`, options, "an object");
  const known = [...TEXTS, ...Object.keys(LEAST_SIZE), ...own];
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name)) {
      throw new QuernError(
        "INVALID_OPTION",
        `${plot} has the unknown option ${describe(name)}. Its options are ${known.join(", ")}.`,
      );
    }
    if (value === undefined || own.includes(name)) continue;
    const least = LEAST_SIZE[name as keyof typeof LEAST_SIZE];
    if (TEXTS.includes(name)) {
      if (typeof value !== "string") throw wrong(`Option ${name}`, value, "text");
    } else if (typeof value !== "number" || !(value >= least && value <= MAX_SIZE)) {
      throw wrong(`Option ${name}`, value, `a number of pixels from ${least} to ${MAX_SIZE}`);
    }
  }
  return options;
}

export function checkDecision(decision: unknown): void {
  if (!(decision instanceof Decision)) throw wrong("decision", decision, "the result of ahp()");
}
