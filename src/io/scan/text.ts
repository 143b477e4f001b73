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
 * const file = new Blob(["year,sales\n2023,1.5"]);
 * if (file.size <= MAX_FILE_BYTES) readTable(await file.arrayBuffer());
 */
export const MAX_FILE_BYTES = 500_000_000;

const OTHER_ENCODING = say`Name its encoding with ${theOption("encoding")}, such as windows-1252, utf-16le, gbk or shift_jis.`;

/** How workbooks, archives, documents, pictures and databases begin, a character for each byte. */
const BINARY_START =
  /^(PK\cC\cD|ÐÏ\cQà|%PDF-|.\x8b\cH|\x89PNG|ÿØÿ|GIF8[79]a|PAR1\cU|SQLite format)/s;

/** Control characters that no text has, unless it is UTF-16. */
const CONTROLS = /[\cB-\cF\cP-\cY]/g;

function decode(bytes: Uint8Array, given: string): string {
  checkLimit(bytes.length, MAX_FILE_BYTES, "bytes");
  const encoding = getBOMEncoding(bytes) ?? given;
  const head = String.fromCharCode.apply(null, bytes.subarray(0, 256) as unknown as number[]);
  const controls = /16|ucs|unicode/i.test(encoding) ? 0 : (head.match(CONTROLS)?.length ?? 0);
  if (BINARY_START.test(head) || controls > 1 + head.length / 50) {
    throw badInput(
      "The file is not text. If it holds a table, save that as CSV in UTF-8. The command and the " +
        "playground also read .xlsx.",
    );
  }
  try {
    // Node's own decoder misreads windows-1252.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof RangeError))
      throw badInput(say`The file is not ${encoding} text. ${OTHER_ENCODING}`);
    throw badOption(
      say`${optionFirst("encoding")} is ${describe(encoding)}; expected a name such as windows-1252.`,
    );
  }
}

/** They may come from another realm, where `instanceof` fails. */
function bytesOf(input: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(input))
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (Object.prototype.toString.call(input).endsWith("ArrayBuffer]")) return new Uint8Array(input);
  throw badInput("The input is neither text nor bytes; expected the contents of a file.");
}

export function textOf(input: FileContents, encoding = "UTF-8"): string {
  const text =
    typeof input === "string" ? input.replace(/^\ufeff/, "") : decode(bytesOf(input), encoding);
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
