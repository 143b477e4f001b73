import type { CenterModel } from "./model.js";

/**
 * Ranks the centres for a point that is so far out that its squared distances would round to ties. It
 * goes by |c|²/2 - x · c, which leaves out the huge |x|².
 */
export function rankFromAfar(
  { centers, columns, k }: CenterModel,
  given: Float64Array,
): { label: number; distance: number }[] {
  const point = given.map((value) =>
    Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE)),
  );
  const size = point.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const ranked = Array.from({ length: k }, (_, label) => {
    let [score, squares] = [0, 0];
    for (let j = 0; j < columns; j++) {
      const [value, first] = [centers[label * columns + j], centers[j]];
      const gap = point[j] / size - value / size;
      score += (value - first) * ((value / 2 + first / 2) / size - point[j] / size);
      squares += gap * gap;
    }
    return { label, score, distance: size * Math.sqrt(squares) };
  });
  return ranked.sort((a, b) => a.score - b.score);
}
