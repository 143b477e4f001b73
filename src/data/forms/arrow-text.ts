// Tells which strings of an Arrow vector are equal without decoding them, which is what takes the time.
import { Dictionary } from "../dictionary.js";

// The numbers of Arrow's types.
const DICTIONARY = -1;
const UTF8 = 5;
const LARGE_UTF8 = 20;

type Offsets = Int32Array | BigInt64Array;

/** Of apache-arrow's Data, or flechette's Batch. */
export interface TextBatch {
  readonly length: number;
  readonly nullCount: number;
  /** The places in `dictionary`, or the bytes of all strings. */
  readonly values: ArrayLike<number | bigint>;
  readonly dictionary?: { readonly length: number };
  readonly valueOffsets?: Offsets;
  readonly offsets?: Offsets;
  getValid?(index: number): boolean;
  isValid(index: number): boolean;
}

/** Undefined for a batch without nulls. */
export function presenceIn(batch: TextBatch): ((index: number) => boolean) | undefined {
  return batch.nullCount > 0 ? (batch.getValid ?? batch.isValid).bind(batch) : undefined;
}

/** The `tokens` of a chunk, if its type has any. */
export function tokensOf(
  { typeId }: { typeId: number },
  batches: TextBatch[],
  rows: number,
): (() => Int32Array) | undefined {
  if (typeId === DICTIONARY) return () => tokensByPlace(batches, rows);
  return typeId === UTF8 || typeId === LARGE_UTF8 ? () => tokensByBytes(batches, rows) : undefined;
}

/** Batches may share a dictionary, or each have their own. */
function tokensByPlace(batches: TextBatch[], rows: number): Int32Array {
  const tokens = new Int32Array(rows);
  let known = new Dictionary<number>();
  let [row, firstToken] = [0, 0];
  batches.forEach((batch, at) => {
    const { values, length } = batch;
    const isPresent = presenceIn(batch);
    if (batch.dictionary !== batches[at - 1]?.dictionary) {
      firstToken += known.keys.length;
      known = new Dictionary();
    }
    for (let i = 0; i < length; i++)
      tokens[row++] = isPresent?.(i) === false ? -1 : firstToken + known.idOf(Number(values[i]));
  });
  return tokens;
}

/** A string is compared with the last one that had its slot, so a clash only costs a new token. */
const SLOT_BITS = 18;

function tokensByBytes(batches: TextBatch[], rows: number): Int32Array {
  const tokens = new Int32Array(rows);
  const shift = 32 - Math.min(SLOT_BITS, 33 - Math.clz32(rows));
  /** For each slot: 1 + the string's batch, where it starts, its length, and its token. */
  const slots = new Uint32Array(4 << (32 - shift));
  let [row, count] = [0, 0];
  batches.forEach((batch, at) => {
    const bytes = batch.values as Uint8Array;
    const offsets = (batch.valueOffsets ?? batch.offsets) as Offsets;
    const isPresent = presenceIn(batch);
    for (let i = 0; i < batch.length; i++, row++) {
      if (isPresent?.(i) === false) {
        tokens[row] = -1;
        continue;
      }
      const start = Number(offsets[i]);
      const length = Number(offsets[i + 1]) - start;
      let hash = length;
      for (let b = 0; b < length; b++) hash = Math.imul(hash ^ bytes[start + b], 0x9e3779b1);
      const slot = 4 * (hash >>> shift);
      let same = 0;
      if (slots[slot] > 0 && slots[slot + 2] === length) {
        const [other, from] = [batches[slots[slot] - 1].values, slots[slot + 1]];
        while (same < length && other[from + same] === bytes[start + same]) same++;
      } else same = -1;
      if (same < length) {
        slots[slot] = at + 1;
        slots[slot + 1] = start;
        slots[slot + 2] = length;
        slots[slot + 3] = count++;
      }
      tokens[row] = slots[slot + 3];
    }
  });
  return tokens;
}
