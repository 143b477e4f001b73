import { checkSize } from "../../src/core/refusal.js";
import { MAX_FILE_BYTES } from "../../src/io/index.js";
import { type Opened, openFile, type SheetOptions } from "../../src/summaries/workbook.js";

/** One file. A workbook is unpacked again only when the way to read it changes. */
export class Source {
  readonly #bytes: Uint8Array;
  #last: { key: string; opened: Promise<Opened> } | undefined;

  static async open(file: Blob): Promise<Source> {
    checkSize("The file", file.size, "byte", MAX_FILE_BYTES);
    return new Source(new Uint8Array(await file.arrayBuffer()));
  }

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  read({ sheet, separator, decimal }: SheetOptions): Promise<Opened> {
    const key = JSON.stringify([sheet, separator, decimal]);
    if (this.#last?.key !== key)
      this.#last = { key, opened: openFile(this.#bytes, { sheet, separator, decimal }) };
    return this.#last.opened;
  }
}
