import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { badInput, badOption, describe } from "../../core/refusal.js";
import { atLine, optionFirst, say, theOption } from "../../core/words.js";
import { checkLimit } from "../messages.js";

/** The contents of a file. */
export type FileContents = string | Uint8Array | ArrayBuffer;

/**
 * The size of the largest file that the readers take, which is near that of the longest string.
 *
 * @example
 * if (file.size <= MAX_FILE_BYTES) readTable(await file.arrayBuffer());
 */
export const MAX_FILE_BYTES = 500_000_000;

const OTHER_ENCODING = [
  say`Name its encoding with ${theOption("encoding")}, such as windows-1252, utf-16le, gbk or shift_jis; `,
  "if it is a workbook, save it as CSV.",
];

function decode(bytes: Uint8Array | ArrayBuffer, encoding: string): string {
  checkLimit(bytes.byteLength, MAX_FILE_BYTES, "bytes");
  try {
    // Node's own decoder misreads windows-1252.
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof RangeError))
      throw badInput(say`The file is not ${encoding} text. ${OTHER_ENCODING}`);
    throw badOption(
      say`${optionFirst("encoding")} is ${describe(encoding)}; expected a name such as windows-1252.`,
    );
  }
}

export function textOf(input: FileContents, encoding = "UTF-8"): string {
  if (typeof input !== "string" && !(input instanceof ArrayBuffer) && !ArrayBuffer.isView(input)) {
    throw badInput("The input is neither text nor bytes; expected the contents of a file.");
  }
  const text = typeof input === "string" ? input.replace(/^\ufeff/, "") : decode(input, encoding);
  if (/^.*\0/.test(text.slice(0, 100)))
    throw badInput(
      say`${atLine(1)} holds a NUL character, so the file is not plain text. ${OTHER_ENCODING}`,
    );
  if (text.startsWith("```"))
    throw badInput([atLine(1), " is a code fence (```). Remove both fences."]);
  return text;
}

/** One spelling for text that looks the same. */
export function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\0\u200b]/g, "")
    .replace(/\s+/g, " ");
}

/** One spelling for text that differs only in its letter case or width. */
export function fold(text: string): string {
  return tidy(text.normalize("NFKC")).trim().toLowerCase();
}
