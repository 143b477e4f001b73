// Tells which strings of an Arrow vector are equal without decoding them, which is what takes the time.

// The numbers of Arrow's types.
const DICTIONARY = -1;
const UTF8 = 5;
const LARGE_UTF8 = 20;

type Offsets = Int32Array | BigInt64Array;

interface TextVector {
  readonly type: { readonly typeId: number; readonly dictionary?: { readonly typeId: number } };
  readonly length: number;
  readonly data: readonly TextBatch[];
}

/** Of apache-arrow's Data, or flechette's Batch. */
export interface TextBatch {
  readonly length: number;
  readonly nullCount: number;
  /** The places in `dictionary`, or the bytes of all strings. */
  readonly values: ArrayLike<number | bigint>;
  readonly dictionary?: TextVector;
  readonly valueOffsets?: Offsets;
  readonly offsets?: Offsets;
  getValid?(index: number): boolean;
  isValid(index: number): boolean;
}

/** Undefined for a batch without nulls. */
export function presenceIn(batch: TextBatch): ((index: number) => boolean) | undefined {
  return batch.nullCount > 0 ? (batch.getValid ?? batch.isValid).bind(batch) : undefined;
}

/** The `tokens` of a vector's chunk, if it holds text. */
export function tokensOf(vector: TextVector): (() => Int32Array) | undefined {
  const { type } = vector;
  const isCoded = type.typeId === DICTIONARY;
  if (![UTF8, LARGE_UTF8].includes((type.dictionary ?? type).typeId)) return undefined;
  return () => (isCoded ? tokensByPlace(vector) : tokensByBytes(vector));
}

function tokensByBytes({ length: rows, data }: TextVector): Int32Array {
  const tokens = new Int32Array(rows);
  const strings = new Strings(rows);
  let row = 0;
  for (const batch of data) {
    const isPresent = presenceIn(batch);
    for (let i = 0; i < batch.length; i++)
      tokens[row++] = isPresent?.(i) === false ? -1 : strings.tokenOf(batch, i);
  }
  return tokens;
}

/** Batches may share a dictionary or each have their own, and one may hold a string twice. */
function tokensByPlace({ length: rows, data }: TextVector): Int32Array {
  const tokens = new Int32Array(rows);
  const strings = new Strings(rows);
  /** For each place in the dictionary at hand, 2 + its token, or 0 before its first use. */
  let known = new Int32Array(0);
  let row = 0;
  data.forEach((batch, at) => {
    const { values, length, dictionary } = batch;
    const isPresent = presenceIn(batch);
    if (dictionary !== data[at - 1]?.dictionary) known = new Int32Array(dictionary?.length ?? 0);
    for (let i = 0; i < length; i++, row++) {
      if (isPresent?.(i) === false) tokens[row] = -1;
      else {
        const place = Number(values[i]);
        known[place] ||= 2 + strings.tokenAt(dictionary as TextVector, place);
        tokens[row] = known[place] - 2;
      }
    }
  });
  return tokens;
}

/** Numbers strings by their bytes, from 0 in the order of their first appearance. "" has -1. */
class Strings {
  /** Token + 1, by open addressing. */
  readonly #slots: Int32Array;
  readonly #shift: number;
  /** Where each token's bytes are. */
  readonly #sources: Uint8Array[] = [];
  readonly #starts: number[] = [];
  readonly #lengths: number[] = [];

  constructor(most: number) {
    this.#shift = Math.clz32(1.25 * most + 1);
    this.#slots = new Int32Array(1 << (32 - this.#shift));
  }

  tokenAt({ data }: TextVector, index: number): number {
    let at = 0;
    for (; index >= data[at].length; at++) index -= data[at].length;
    return presenceIn(data[at])?.(index) === false ? -1 : this.tokenOf(data[at], index);
  }

  tokenOf(batch: TextBatch, index: number): number {
    const bytes = batch.values as Uint8Array;
    const offsets = (batch.valueOffsets ?? batch.offsets) as Offsets;
    const start = Number(offsets[index]);
    const length = Number(offsets[index + 1]) - start;
    if (length === 0) return -1;
    let hash = length;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ bytes[start + i], 0x9e3779b1);
    const slots = this.#slots;
    let slot = hash >>> this.#shift;
    for (; slots[slot] > 0; slot = (slot + 1) & (slots.length - 1)) {
      const token = slots[slot] - 1;
      if (this.#lengths[token] !== length) continue;
      const other = this.#sources[token];
      const from = this.#starts[token];
      let same = 0;
      while (same < length && other[from + same] === bytes[start + same]) same++;
      if (same === length) return token;
    }
    this.#starts.push(start);
    this.#lengths.push(length);
    slots[slot] = this.#sources.push(bytes);
    return slots[slot] - 1;
  }
}
