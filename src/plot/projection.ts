import type { Clustering, FlatPoints } from "../index.js";
import { isList } from "../input/shapes.js";
import { percent, rangeOf, scattered } from "./numbers.js";
import { dot, leadingDirections, normalize } from "./principal-components.js";

/** Points and centres in the plane. A dropped row has the x NaN. */
export interface Projection {
  x: Float64Array;
  y: Float64Array;
  centers: { x: number; y: number }[];
  xLabel: string;
  yLabel: string;
}

/** Fills `into` with one row. */
type RowReader = (row: number, into: Float64Array) => void;

/** The principal components are found from a sample of about this many values. */
const SAMPLED_VALUES = 600_000;
const LEAST_SAMPLE = 500;

/** Places points that `predict` has checked and labelled. */
export function project(clustering: Clustering, points: unknown, labels: Int32Array): Projection {
  const { centers, features, metric, mean, scale } = clustering;
  const columns = centers[0].length;
  const inSpace =
    (read: RowReader): RowReader =>
    (row, into) => {
      read(row, into);
      // Up to two columns keep their units: scaling them would change only the ticks.
      if (columns > 2 && mean && scale)
        for (let j = 0; j < columns; j++) into[j] = (into[j] - mean[j]) / scale[j];
      if (metric === "cosine") normalize(into);
    };
  const readPoint = inSpace(readerOf(points, features));
  const readCenter = inSpace(readerOf(centers, null));
  const kept = new Int32Array(labels.length).map((_, i) => i).filter((i) => labels[i] >= 0);
  const plane = columns > 2 ? principalPlane(readPoint, kept, columns) : undefined;

  const row = new Float64Array(columns);
  const x = new Float64Array(labels.length).fill(Number.NaN);
  const y = x.slice();
  let [total, alongX, alongY] = [0, 0, 0];
  for (const i of kept) {
    readPoint(i, row);
    if (!plane) {
      x[i] = row[0];
      y[i] = row[columns - 1];
      continue;
    }
    const [first, second] = plane.place(row);
    x[i] = first * plane.unit;
    y[i] = second * plane.unit;
    total += dot(row, row);
    alongX += first * first;
    alongY += second * second;
  }
  const placed = centers.map((_, c) => {
    readCenter(c, row);
    const [x, y] = plane?.place(row).map((value) => value * plane.unit) ?? row;
    return { x, y };
  });
  const [xLabel, yLabel] = plane
    ? [alongX, alongY].map(
        (along, i) => `Component ${i + 1} (${percent(along / total || 0)} of variance)`,
      )
    : (features ?? (columns === 1 ? ["Value"] : ["Column 0", "Column 1"]));
  const projection = { x, y, centers: placed, xLabel, yLabel };
  if (plane && metric === "cosine") moveCentersToMeans(projection, labels);
  return projection;
}

/** In many dimensions a centre of length 1 lies far outside its points. Their mean has its direction. */
function moveCentersToMeans({ x, y, centers }: Projection, labels: Int32Array): void {
  const seen = centers.map(() => 0);
  labels.forEach((c, i) => {
    if (c < 0) return;
    seen[c]++;
    centers[c].x += (x[i] - centers[c].x) / seen[c];
    centers[c].y += (y[i] - centers[c].y) / seen[c];
  });
}

function readerOf(points: unknown, features: string[] | null): RowReader {
  if (!isList(points)) {
    const { data, columns, stride } = points as FlatPoints;
    return (row, into) => {
      const start = row * (stride ?? columns);
      for (let j = 0; j < columns; j++) into[j] = data[start + j] as number;
    };
  }
  return (row, into) => {
    const point = points[row];
    if (typeof point === "number") into[0] = point;
    else if (isList(point)) into.set(point as ArrayLike<number>);
    else into.set((features as string[]).map((name) => (point as Record<string, number>)[name]));
  };
}

/** `place` centres a row and divides it by `unit`, so that no square overflows, and gives its coordinates. */
function principalPlane(
  read: RowReader,
  rows: Int32Array,
  columns: number,
): { unit: number; place: (row: Float64Array) => number[] } {
  const size = Math.min(rows.length, Math.max(LEAST_SAMPLE, Math.floor(SAMPLED_VALUES / columns)));
  const mean = new Float64Array(columns);
  const sample = Array.from({ length: size }, (_, i) => {
    // One row from each of `size` equal stretches.
    const row = new Float64Array(columns);
    read(rows[Math.floor(((i + scattered(i)) * rows.length) / size)], row);
    for (let j = 0; j < columns; j++) mean[j] += (row[j] - mean[j]) / (i + 1);
    return row;
  });
  const reaches = sample.map((row) =>
    row.reduce((most, value, j) => Math.max(most, Math.abs(value - mean[j])), 0),
  );
  const unit = rangeOf(reaches)[1] || 1;
  const center = (row: Float64Array): void => {
    for (let j = 0; j < columns; j++) row[j] = (row[j] - mean[j]) / unit;
  };
  sample.forEach(center);
  const [first, second] = leadingDirections(sample);
  const place = (row: Float64Array): number[] => {
    center(row);
    return [dot(row, first), dot(row, second)];
  };
  return { unit, place };
}
