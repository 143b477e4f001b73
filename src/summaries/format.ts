// Values as people read them. Files get every digit; these are for tables and sentences.

/** Text with control characters, and those that turn the writing direction, spelled out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** To some significant digits, but with no whole digit rounded away. */
export function rounded(value: number | null | undefined, digits = 4): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (size >= 10 ** digits && size < 1e15) return String(Math.round(value));
  const short = Number(value.toPrecision(digits));
  return size >= 1e15 || (size > 0 && size < 1e-4) ? short.toExponential() : String(short);
}

export function fixed(value: number | null | undefined): string {
  return typeof value === "number" && Math.abs(value) < 1e6 ? value.toFixed(4) : rounded(value);
}

/** A share short of the whole never shows as 100%. */
export function percent(share: number): string {
  return share < 1 && share >= 0.9995 ? "over 99.9%" : `${rounded(100 * share, 3)}%`;
}

export function dateText(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z)/, "");
}

/** Names for a sentence, cut short if there are many. */
export function listed(names: readonly string[], most = 12): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + rest;
}

/** Text in pieces, of which every second is a number with an exponent, where a line must not break. */
export function aroundExponents(text: string): string[] {
  return text.split(/(-?(?<![\d.])\d+(?:\.\d+)?e[-+]?\d+)/);
}
