// Bytes as printable ASCII. Each is one digit of base 86, after a mark for 86 or 172 more. A run of
// bytes is always spelt alike, unlike in base64, so the text compresses almost as well as they do.

const BASE = 86;
const FIRST_DIGIT = 40;

/** The marks are the two characters after this one. */
const NO_MARK = 36;

export function textFromBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => {
    const mark = byte < BASE ? "" : String.fromCharCode(NO_MARK + Math.floor(byte / BASE));
    return mark + String.fromCharCode(FIRST_DIGIT + (byte % BASE));
  }).join("");
}

export function bytesFromText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    bytes[length++] =
      (code < FIRST_DIGIT ? (code - NO_MARK) * BASE + text.charCodeAt(++at) : code) - FIRST_DIGIT;
  }
  return bytes.subarray(0, length);
}
