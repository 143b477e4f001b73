import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { badInput, checkLimit, quote } from "./messages.js";
import { badOption } from "./options.js";

/** The contents of a file. */
export type FileContents = string | Uint8Array | ArrayBuffer;

/**
 * The size of the largest file that the readers take, which is near that of the longest string.
 *
 * @example
 * if (file.size <= MAX_FILE_BYTES) readTable(await file.arrayBuffer());
 */
export const MAX_FILE_BYTES = 500_000_000;

const SMALL_BYTES = 1_000_000;

function notText(encoding: string): Error {
  return badInput(
    `The file is not ${encoding} text. Name its encoding with the option encoding, such as ` +
      "windows-1252, gbk, shift_jis or utf-16le; if it is a workbook, save it as CSV.",
  );
}

function mayBeUtf16(bytes: Uint8Array | ArrayBuffer): boolean {
  return (bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes)[0] >= 0xfe;
}

function decode(bytes: Uint8Array | ArrayBuffer, encoding: string): string {
  checkLimit(bytes.byteLength, MAX_FILE_BYTES, "bytes");
  try {
    // The library is the faster on large files, but takes longer to load than a small one to read.
    const isPlain =
      /^utf-8$/i.test(encoding) && bytes.byteLength < SMALL_BYTES && !mayBeUtf16(bytes);
    if (isPlain) return new globalThis.TextDecoder(encoding, { fatal: true }).decode(bytes);
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof RangeError)) throw notText(encoding);
    throw badOption(`Option encoding is ${quote(encoding)}; expected a name such as windows-1252.`);
  }
}

export function textOf(input: FileContents, encoding = "UTF-8"): string {
  if (typeof input !== "string" && !(input instanceof ArrayBuffer) && !ArrayBuffer.isView(input)) {
    throw badInput("The input is neither text nor bytes; expected the contents of a file.");
  }
  const text = typeof input === "string" ? input.replace(/^\ufeff/, "") : decode(input, encoding);
  if (/\0[^\0]\0[^\0]\0/.test(text.slice(0, 100))) throw notText(encoding);
  if (text.startsWith("```")) throw badInput("Line 1 is a code fence (```). Remove both fences.");
  return text;
}

/** One spelling for text that looks the same. */
export function tidy(text: string): string {
  return text.normalize("NFC").replace(/\s+/g, " ");
}

/** One spelling for text that differs only in its letter case or width. */
export function fold(text: string): string {
  return tidy(text.normalize("NFKC")).trim().toLowerCase();
}
