// { data, width, height }, such as an ImageData.
import { badInput, countOf } from "../../core/refusal.js";
import { argument, say } from "../../core/words.js";
import { chunksOf } from "../column.js";
import { dataOf, readCount } from "./flat.js";
import type { PointsForm } from "./form.js";

const COLOURS = 3;

export const picture: PointsForm = (name, value) => {
  const given = Object(value);
  if (!("data" in given && "width" in given && "height" in given) || "columns" in given)
    return undefined;
  const data = dataOf(name, given);
  const rows =
    readCount(`${name}.width`, given.width, 1) * readCount(`${name}.height`, given.height, 1);
  const stride = data.length / rows;
  if (stride !== COLOURS && stride !== COLOURS + 1) {
    throw badInput(
      say`${argument(name)}.data has ${countOf(data.length, "value")} for ${countOf(rows, "pixel")}; expected 3 or 4 for each.`,
    );
  }
  return {
    rows,
    columns: COLOURS,
    flat: chunksOf(data),
    stride,
    kept: stride > COLOURS ? visiblePixels(data) : undefined,
  };
};

/** Undefined if none is fully transparent. */
function visiblePixels(data: ArrayLike<unknown>): Int32Array | undefined {
  let alpha = COLOURS;
  while (alpha < data.length && data[alpha] !== 0) alpha += 4;
  if (alpha >= data.length) return undefined;
  const visible = new Int32Array(data.length / 4);
  let count = 0;
  for (let pixel = 0; pixel < visible.length; pixel++)
    if (data[4 * pixel + COLOURS] !== 0) visible[count++] = pixel;
  return visible.subarray(0, count);
}
