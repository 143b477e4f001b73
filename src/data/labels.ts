import { checkSize, refusal } from "../core/refusal.js";
import { placeIn, valueIn } from "./column.js";
import { Dictionary, isKey, type Key, keyOf, MAX_KEYS } from "./dictionary.js";
import { checkOneForEach, columnOf } from "./source.js";

/** One group for each row: row i has the label `keys[ids[i]]`. */
export interface Labels<Label extends Key> {
  readonly ids: Int32Array;
  readonly keys: Label[];
}

/** Reads the labels of the `kept` rows, all by default, and gives those of a `sample` of them. */
export function readLabels<Label extends Key>(
  labels: unknown,
  rows: number,
  kept?: Int32Array,
  sample?: Int32Array,
): Labels<Label> {
  const column = columnOf("labels", labels);
  checkOneForEach(column, "points", rows);
  const dictionary = new Dictionary<Label>();
  const ids = new Int32Array(kept?.length ?? rows);
  for (let i = 0; i < ids.length; i++) {
    const row = kept ? kept[i] : i;
    const value = valueIn(column, row);
    const label = typeof value === "boolean" ? Number(value) : keyOf(value);
    let id = dictionary.find(label);
    if (id < 0) {
      if (!isKey(label)) throw refusal(placeIn(column, row), label, "a finite number or a string");
      id = dictionary.add(label as Label);
      checkSize("labels", id + 1, "distinct label", MAX_KEYS);
    }
    ids[i] = id;
  }
  const { keys } = dictionary;
  return sample
    ? readLabels(
        Array.from(sample, (i) => keys[ids[i]]),
        sample.length,
      )
    : { ids, keys };
}
