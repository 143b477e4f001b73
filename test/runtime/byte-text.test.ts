import { expect, test } from "vitest";
import { bytesFromText, textFromBytes } from "../../src/runtime/byte-text.js";

test("every pair of bytes comes back from printable text", () => {
  const bytes = new Uint8Array(new Uint16Array(65_536).map((_, pair) => pair).buffer);
  const text = textFromBytes(bytes);
  expect(text).toMatch(/^[%&(-}]+$/);
  expect(Buffer.from(bytesFromText(text)).equals(bytes)).toBe(true);
});
