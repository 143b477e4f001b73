import { checkSize } from "../../src/core/refusal.js";
import type { DecisionInput } from "../../src/index.js";
import {
  type Columns,
  type FileContents,
  MAX_FILE_BYTES,
  type ReadOptions,
  readBaskets,
  readColumns,
  readDecision,
} from "../../src/io/index.js";
import { type Opened, openFile } from "../../src/summaries/workbook.js";
import type { Settings } from "../messages.js";

interface Reading<Data> {
  data: Data;
  notes: string[];
}

/** One file, which is read again only when the way to read it changes. */
export class Source {
  readonly #bytes: Uint8Array;
  #file: { key: string; opened: Promise<Opened> } | undefined;
  #last: (Reading<unknown> & { reader: unknown; key: string }) | undefined;

  static async open(file: Blob): Promise<Source> {
    checkSize("The file", file.size, "byte", MAX_FILE_BYTES);
    return new Source(new Uint8Array(await file.arrayBuffer()));
  }

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Its notes grow as its columns are read. With another `use` it is read anew, without the columns that one added. */
  table(settings: Settings, use?: number): Promise<Reading<Columns>> {
    const { header, totals, missingValues, dateOrder } = settings;
    return this.#read(
      readColumns,
      settings,
      ({ decimal }) => ({ header, totals, missingValues, dateOrder, decimal }),
      use,
    );
  }

  baskets(settings: Settings): Promise<Reading<string[][]>> {
    const { header, totals, missingValues, basket, item, layout, exactItems, skipIncomplete } =
      settings;
    const options = {
      header,
      totals,
      missingValues,
      basket,
      item,
      layout,
      exactItems,
      skipIncomplete,
    };
    return this.#read(readBaskets, settings, () => options);
  }

  async decision(settings: Settings): Promise<DecisionInput> {
    return (await this.#read(readDecision, settings, () => ({}))).data;
  }

  async #read<Data>(
    reader: (contents: FileContents, options: ReadOptions) => Data,
    { sheet, separator, decimal, encoding }: Settings,
    optionsFor: (file: Opened) => object,
    use?: number,
  ): Promise<Reading<Data>> {
    const format = JSON.stringify([sheet, separator, decimal]);
    if (this.#file?.key !== format)
      this.#file = { key: format, opened: openFile(this.#bytes, { sheet, separator, decimal }) };
    const file = await this.#file.opened;
    const options = { ...optionsFor(file), encoding, separator: file.separator };
    const key = JSON.stringify([format, options, use]);
    if (this.#last?.reader !== reader || this.#last.key !== key) {
      const notes: string[] = [];
      const data = reader(file.contents, { ...options, onNote: (note) => notes.push(note) });
      this.#last = { reader, key, data, notes };
    }
    return this.#last as Reading<Data>;
  }
}
