// Reads a plain decimal in place, to the same bits as Number() and several times as fast.

const MINUS = 45;
const ZERO = 48;

/** These are exact in a double. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The digits are gathered in two 32-bit integers, of up to nine significant ones each. */
const ROOM_FOR_A_DIGIT = 1e8;
const MAX_TAIL_DIGITS = 9;

/** Together they are then below 2^53. */
const EXACT_TAIL_DIGITS = 6;

/** Multiplying by 2^27 + 1 splits a double into halves whose products are exact. */
const SPLITTER = 134_217_729;

/** The value of digits with a sign and a decimal mark (a character code); NaN for anything else. */
export function plainNumber(text: string, start: number, end: number, mark: number): number {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let markAt = -1;
  for (let at = first; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) {
      if (digit + ZERO !== mark || markAt >= 0) return Number.NaN;
      markAt = at;
    } else if (head < ROOM_FOR_A_DIGIT) {
      head = (10 * head + digit) | 0;
    } else {
      tail = (10 * tail + digit) | 0;
      tailDigits++;
    }
  }
  const decimals = markAt < 0 ? 0 : end - markAt - 1;
  const digits = end - first - (markAt < 0 ? 0 : 1);
  if (digits < 1 || decimals >= POWERS_OF_TEN.length || tailDigits > MAX_TAIL_DIGITS)
    return Number.NaN;
  const divisor = POWERS_OF_TEN[decimals];
  const scale = POWERS_OF_TEN[tailDigits];
  const value =
    tailDigits <= EXACT_TAIL_DIGITS
      ? (head * scale + tail) / divisor
      : longQuotient(head, scale, tail, divisor);
  return first > start ? -value : value;
}

/** What rounding took from the product of a and b (Dekker). */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** (head · scale + tail) / divisor, rounded once; NaN if it lies too near a tie to tell. */
function longQuotient(head: number, scale: number, tail: number, divisor: number): number {
  const high = head * scale;
  const low = productError(head, scale) + tail;
  const guess = high / divisor;
  const correction = (high - guess * divisor - productError(guess, divisor) + low) / divisor;
  const value = guess + correction * (1 + 1e-14);
  return value === guess + correction * (1 - 1e-14) ? value : Number.NaN;
}
