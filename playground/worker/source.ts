import { checkSize } from "../../src/core/refusal.js";
import type { DecisionInput } from "../../src/index.js";
import {
  type Columns,
  MAX_FILE_BYTES,
  type ReadOptions,
  readBaskets,
  readColumns,
  readDecision,
} from "../../src/io/index.js";
import type { Settings } from "../messages.js";

interface Reading<Data> {
  data: Data;
  notes: string[];
}

/** One file, which is read again only when the way to read it changes. */
export class Source {
  readonly #bytes: ArrayBuffer;
  #last: (Reading<unknown> & { reader: unknown; key: string }) | undefined;

  static async open(file: Blob): Promise<Source> {
    checkSize("The file", file.size, "byte", MAX_FILE_BYTES);
    return new Source(await file.arrayBuffer());
  }

  constructor(bytes: ArrayBuffer) {
    this.#bytes = bytes;
  }

  table({ encoding, separator, header, totals, decimal, dateOrder }: Settings): Reading<Columns> {
    return this.#read(readColumns, { encoding, separator, header, totals, decimal, dateOrder });
  }

  baskets(settings: Settings): Reading<string[][]> {
    const { encoding, separator, header, totals, basket, item, layout, skipIncomplete } = settings;
    const options = { encoding, separator, header, totals, basket, item, layout, skipIncomplete };
    return this.#read(readBaskets, options);
  }

  decision({ encoding, separator }: Settings): DecisionInput {
    return readDecision(this.#bytes, { encoding, separator });
  }

  #read<Options extends ReadOptions, Data>(
    reader: (bytes: ArrayBuffer, options: Options) => Data,
    options: Options,
  ): Reading<Data> {
    const key = JSON.stringify(options);
    if (this.#last?.reader !== reader || this.#last.key !== key) {
      const notes: string[] = [];
      const data = reader(this.#bytes, { ...options, onNote: (note: string) => notes.push(note) });
      this.#last = { reader, key, data, notes };
    }
    return { data: this.#last.data as Data, notes: [...this.#last.notes] };
  }
}
