import { QuernError } from "../../core/error.js";
import { type Binary, link, moduleOf } from "./binary.js";

/** A byte address in an arena. */
export type Pointer = number;

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
const CACHE_LINE_BYTES = 64;

/** Each large growth sets off a collection of the caller's whole heap; untouched pages cost nothing. */
const HEADROOM = 4;

/** Below this lie the binaries' constants, each in the slot that asconfig.json gives it. */
export const ARENA_START = 2 * PAGE_BYTES;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

function outOfMemory(bytes: number): QuernError {
  return new QuernError(
    "LIMIT",
    `This call needs ${Math.ceil(bytes / 1e6)} MB of WebAssembly memory, more than can be had ` +
      "here (4 GiB at most). Use less data, or raise the process's memory limits.",
  );
}

/** A WebAssembly memory, handed out in blocks that all go back when their scope ends. */
export class Arena {
  readonly memory: WebAssembly.Memory;
  readonly shared: boolean;
  readonly #linked = new Map<Binary<unknown>, unknown>();
  #top = ARENA_START;
  #peak = ARENA_START;
  #view: DataView;
  #bytes: Uint8Array;
  #doubles: Float64Array;

  constructor(shared: boolean) {
    try {
      const initial = ARENA_START / PAGE_BYTES;
      this.memory = new WebAssembly.Memory({ initial, maximum: MAX_PAGES, shared });
    } catch (cause) {
      throw new QuernError(
        "LIMIT",
        "No WebAssembly memory can be had here, as the process is out of address space; Node reserves 10 GiB for one. " +
          "Raise its limit (ulimit -v) to 12 GiB, or start node with --disable-wasm-trap-handler.",
        { cause },
      );
    }
    this.shared = shared;
    this.#view = new DataView(this.memory.buffer);
    this.#bytes = new Uint8Array(this.memory.buffer);
    this.#doubles = new Float64Array(this.memory.buffer);
  }

  /** The most that has been in use, and so may be resident. */
  get peak(): number {
    return this.#peak;
  }

  /** The whole memory, at index pointer / 8. It lasts until the next allocation. */
  get doubles(): Float64Array {
    return this.#doubles;
  }

  /** The kernels of a binary, linked to this memory. */
  kernelsOf<Kernels>(binary: Binary<Kernels>): Kernels {
    if (!this.#linked.has(binary)) {
      this.#linked.set(binary, link(moduleOf(binary, this.shared), this.memory));
    }
    return this.#linked.get(binary) as Kernels;
  }

  /** Runs `use` and frees what it allocated, also when it throws. */
  scoped<Result>(use: () => Result): Result {
    const top = this.#top;
    try {
      return use();
    } finally {
      this.#top = top;
    }
  }

  /** A block of arbitrary contents, on a cache line of its own. Earlier views become stale. */
  allocate(bytes: number): Pointer {
    const pointer = this.#top;
    const end = pointer + roundUp(bytes, CACHE_LINE_BYTES);
    if (end > this.#bytes.length) this.#grow(end);
    if (end > this.#peak) this.#peak = end;
    this.#top = end;
    return pointer;
  }

  zeros(bytes: number): Pointer {
    const words = Math.ceil(bytes / 8); // shared memory fills slowly by the byte
    const pointer = this.allocate(8 * words);
    this.#doubles.fill(0, pointer / 8, pointer / 8 + words);
    return pointer;
  }

  copy(target: Pointer, source: Pointer, bytes: number): void {
    this.#bytes.copyWithin(target, source, source + bytes);
  }

  copyInF64(values: ArrayLike<number>): Pointer {
    const pointer = this.allocate(8 * values.length);
    this.#doubles.set(values, pointer / 8);
    return pointer;
  }

  copyInI32(values: ArrayLike<number>): Pointer {
    const pointer = this.allocate(4 * values.length);
    this.i32(pointer, values.length).set(values);
    return pointer;
  }

  /** Shared memory takes a source that is aligned otherwise a byte at a time, so that goes by a loop. */
  writeI32(pointer: Pointer, values: Int32Array): void {
    const target = this.i32(pointer, values.length);
    if ((pointer - values.byteOffset) % 8 === 0 || !this.shared) target.set(values);
    else for (let i = 0; i < values.length; i++) target[i] = values[i];
  }

  /** Copies doubles out. For a few of them a plain array is much cheaper than a typed one. */
  numbers(pointer: Pointer, length: number): number[] {
    const values = new Array<number>(length);
    for (let i = 0; i < length; i++) values[i] = this.#doubles[pointer / 8 + i];
    return values;
  }

  /** A view that lasts until the next allocation. Its `slice()` outlives the arena. */
  f64(pointer: Pointer, length: number): Float64Array {
    return new Float64Array(this.#view.buffer, pointer, length);
  }

  /** A view that lasts until the next allocation. Its `slice()` outlives the arena. */
  i32(pointer: Pointer, length: number): Int32Array {
    return new Int32Array(this.#view.buffer, pointer, length);
  }

  f64At(pointer: Pointer, index = 0): number {
    return this.#view.getFloat64(pointer + 8 * index, true);
  }

  i32At(pointer: Pointer, index = 0): number {
    return this.#view.getInt32(pointer + 4 * index, true);
  }

  setI32(pointer: Pointer, index: number, value: number): void {
    this.#view.setInt32(pointer + 4 * index, value, true);
  }

  #growTo(bytes: number): boolean {
    try {
      this.memory.grow(Math.ceil((bytes - this.#bytes.length) / PAGE_BYTES));
      return true;
    } catch {
      return false;
    }
  }

  #grow(end: number): void {
    // The last page stays free, so that a kernel's "one past the end" never wraps to address 0.
    const most = (MAX_PAGES - 1) * PAGE_BYTES;
    if (end > most) throw outOfMemory(end);
    if (!this.#growTo(Math.min(HEADROOM * end, most)) && !this.#growTo(end)) throw outOfMemory(end);
    this.#view = new DataView(this.memory.buffer);
    this.#bytes = new Uint8Array(this.memory.buffer);
    this.#doubles = new Float64Array(this.memory.buffer);
  }
}
