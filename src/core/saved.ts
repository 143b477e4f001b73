import { QuernError } from "./error.js";
import { refusal } from "./refusal.js";
import { isRecord } from "./shapes.js";
import { isWhole, wholeRange } from "./whole-numbers.js";

/** The fields of a saved model, each checked as it is read. */
export class SavedFields {
  readonly #place: string;
  readonly #record: Record<string, unknown>;

  constructor(place: string, value: unknown) {
    if (!isRecord(value)) throw refusal(place, value, "an object, as toJSON writes it");
    this.#place = place;
    this.#record = value;
  }

  has(name: string): boolean {
    return this.#record[name] !== undefined;
  }

  isNull(name: string): boolean {
    return this.#record[name] === null;
  }

  read<Value>(name: string, expected: string, test: (value: unknown) => boolean): Value {
    const value = this.#record[name];
    if (!test(value)) throw refusal(`${this.#place}.${name}`, value, expected);
    return value as Value;
  }

  whole(name: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
    return this.read(name, wholeRange(least, most), (value) => isWhole(value, least, most));
  }

  number(name: string, least = Number.NEGATIVE_INFINITY): number {
    const expected = Number.isFinite(least)
      ? `a finite number from ${least} up`
      : "a finite number";
    return this.read(
      name,
      expected,
      (value) => Number.isFinite(value) && (value as number) >= least,
    );
  }

  numbers(name: string, length: number): number[] {
    return this.list(name, "finite numbers", Number.isFinite, length);
  }

  boolean(name: string): boolean {
    return this.read(name, "true or false", (value) => typeof value === "boolean");
  }

  record(name: string): SavedFields {
    return new SavedFields(`${this.#place}.${name}`, this.#record[name]);
  }

  /** A list whose every element passes `test`, of a given length unless that is left out. */
  list<Value>(
    name: string,
    of: string,
    test: (value: unknown) => boolean,
    length?: number,
  ): Value[] {
    const list = this.read<unknown[]>(
      name,
      `an array of ${length === undefined ? "" : `${length} `}${of}`,
      (value) => Array.isArray(value) && value.length === (length ?? value.length),
    );
    const wrong = list.findIndex((value) => !test(value));
    if (wrong >= 0)
      throw refusal(`${this.#place}.${name}[${wrong}]`, list[wrong], `only ${of} there`);
    return list.slice() as Value[];
  }

  /** The fields of each object in a list. */
  records(name: string): SavedFields[] {
    return this.list(name, "objects", isRecord).map(
      (value, index) => new SavedFields(`${this.#place}.${name}[${index}]`, value),
    );
  }
}

/** Opens the JSON of a model, as text or as an object. */
export function openSaved(json: unknown, newestVersion: number): SavedFields {
  const fields = new SavedFields("json", typeof json === "string" ? parse(json) : json);
  const version = fields.whole("version", 1);
  if (version > newestVersion) {
    throw refusal("json.version", version, `${newestVersion} at most. Upgrade quern to open it`);
  }
  return fields;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The engine's own words give the position, or the text around it.
    const reason = (cause as Error).message.replace(/\p{Cc}| is not valid JSON/gu, " ").trim();
    const message = `json is not valid JSON: ${reason}. Pass the text that JSON.stringify gave.`;
    throw new QuernError("INVALID_INPUT", message, { cause });
  }
}
