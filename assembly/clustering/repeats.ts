// Rows of up to 24 bytes that are stored alike, such as the pixels of one colour.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { weightOf } from "./lloyd-state";
import { Source } from "./source";

const MIXER: u64 = 0x9e3779b97f4a7c15;

/** The bits of a row's 64-bit word that are not past its last value. */
function maskOf(word: i32, bytes: i32): u64 {
  const held = min(8, bytes - 8 * word);
  return held > 0 ? <u64>-1 >> (64 - 8 * held) : 0;
}

/**
 * Lists each different row once, in the order of first sight. It reads and writes whole words, so up to
 * 24 bytes past a row.
 * In/out: slots i32[2^slotBits], zeros at first, more than `used` + the rows; the source `merged`, with
 *         its rows side by side; masses f64, their total weights.
 * Out:    places i32[rows], each row's place in the list. Returns the list's new length.
 */
export function mergeRepeats(
  from: i32,
  to: i32,
  given: usize,
  weights: usize,
  slots: usize,
  slotBits: i32,
  merged: usize,
  masses: usize,
  places: usize,
  used: i32,
): i32 {
  const source = changetype<Source>(given);
  const step = source.rowBytes;
  const listed = changetype<Source>(merged).values;
  const bytes = changetype<Source>(merged).rowBytes;
  const mask0 = maskOf(0, bytes);
  const mask1 = maskOf(1, bytes);
  const mask2 = maskOf(2, bytes);
  for (let row = from, at = offset(source.values, from, step); row < to; row++, at += step) {
    const word0 = load<u64>(at) & mask0;
    const word1 = load<u64>(at, 8) & mask1;
    const word2 = load<u64>(at, 16) & mask2;
    const mixed = (word0 ^ rotl(word1, 21) ^ rotl(word2, 42)) * MIXER;
    let slot = <i32>(((mixed ^ (mixed >> 32)) * MIXER) >> (64 - slotBits));
    let place = i32At(slots, slot) - 1;
    while (place >= 0) {
      const other = offset(listed, place, bytes);
      const first = (load<u64>(other) & mask0) ^ word0;
      const rest =
        ((load<u64>(other, 8) & mask1) ^ word1) | ((load<u64>(other, 16) & mask2) ^ word2);
      if (!(first | rest)) break;
      slot = (slot + 1) & ((1 << slotBits) - 1);
      place = i32At(slots, slot) - 1;
    }
    if (place < 0) {
      place = used++;
      setI32(slots, slot, used);
      const other = offset(listed, place, bytes);
      store<u64>(other, word0);
      store<u64>(other, word1, 8);
      store<u64>(other, word2, 16);
      setF64(masses, place, 0);
    }
    setF64(masses, place, f64At(masses, place) + weightOf(weights, row));
    setI32(places, row, place);
  }
  return used;
}

/** Replaces each of places i32[rows] by the label that stands at that place. */
export function spreadLabels(places: usize, rows: i32, labels: usize): void {
  for (let row = 0; row < rows; row++) setI32(places, row, i32At(labels, i32At(places, row)));
}
