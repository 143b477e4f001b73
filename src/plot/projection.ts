import { latitudeAmong } from "../data/places.js";
import { cellsOf } from "../data/point-table.js";
import { readPoints } from "../data/points.js";
import { hasNames } from "../data/source.js";
import type { Clustering } from "../index.js";
import { percentLabel, scattered } from "./numbers.js";
import { condensedSample, dot, leadingDirections } from "./principal-components.js";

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
export function project(clustering: Clustering, points: object, labels: Int32Array): Projection {
  const { centers, features, metric } = clustering;
  const columns = centers[0].length;
  // Up to two columns keep their units: scaling them would change only the ticks.
  const reader = columns > 2 || metric === "cosine" ? inSpace : asGiven;
  const [readPoint, readCenter] = [points, centers].map((rows) => reader(clustering, rows));
  const kept = labelledRows(labels);
  const plane = columns > 2 ? principalPlane(readPoint, kept, columns) : undefined;

  const row = new Float64Array(columns);
  const x = new Float64Array(labels.length).fill(Number.NaN);
  const y = x.slice();
  let [total, alongX, alongY] = [0, 0, 0];
  for (let at = 0; at < kept.length; at++) {
    const i = kept[at];
    readPoint(i, row);
    if (!plane) {
      x[i] = row[0];
      y[i] = row[columns - 1];
      continue;
    }
    plane.center(row);
    const first = dot(row, plane.directions[0]);
    const second = dot(row, plane.directions[1]);
    x[i] = first * plane.unit;
    y[i] = second * plane.unit;
    total += dot(row, row);
    alongX += first * first;
    alongY += second * second;
  }
  const placed = centers.map((_, c) => {
    readCenter(c, row);
    plane?.center(row);
    const [x, y] = plane?.directions.map((direction) => dot(row, direction) * plane.unit) ?? row;
    return { x, y };
  });
  const [xLabel, yLabel] = plane
    ? [alongX, alongY].map(
        (along, i) => `Component ${i + 1} (${percentLabel(along / total || 0)} of variance)`,
      )
    : (features ?? (columns === 1 ? ["Value"] : ["Column 0", "Column 1"]));
  const projection = { x, y, centers: placed, xLabel, yLabel };
  if (plane && metric === "cosine") moveCentersToMeans(projection, labels);
  return metric === "haversine" ? asMap(projection, features) : projection;
}

/** Longitude goes across. The globe is cut open where no cluster is, so none is torn at the date line. */
function asMap({ x, y, centers }: Projection, features: string[] | null): Projection {
  const swapped = latitudeAmong(features ?? []) !== 1;
  const [across, up] = swapped ? [y, x] : [x, y];
  const places = centers.map((center) => (swapped ? { x: center.y, y: center.x } : center));
  const used = new Uint8Array(360);
  for (const longitude of across) used[Math.floor((longitude + 540) % 360)] = 1;
  let [cut, widest] = [-180, 0];
  // The gap at the date line comes first, and stays unless another is wider.
  for (let degree = used.lastIndexOf(1) + 1, end = degree + 360, gap = 0; degree < end; degree++) {
    gap = used[degree % 360] ? 0 : gap + 1;
    if (gap > widest) [cut, widest] = [(degree % 360) - 180, gap];
  }
  if (cut >= used.lastIndexOf(1) - 180) cut -= 360;
  const opened = (longitude: number): number =>
    longitude - 360 * Math.floor((longitude - cut) / 360);
  return {
    x: across.map(opened),
    y: up,
    centers: places.map((place) => ({ x: opened(place.x), y: place.y })),
    xLabel: features?.[Number(swapped)] ?? "Longitude",
    yLabel: features?.[Number(!swapped)] ?? "Latitude",
  };
}

function labelledRows(labels: Int32Array): Int32Array {
  const rows = new Int32Array(labels.length);
  let count = 0;
  for (let i = 0; i < labels.length; i++) if (labels[i] >= 0) rows[count++] = i;
  return rows.subarray(0, count);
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

function inSpace(clustering: Clustering, points: object): RowReader {
  const { data, columns } = clustering.toSpace(points, { missing: "drop" });
  return (row, into) => {
    for (let j = 0; j < columns; j++) into[j] = data[row * columns + j];
  };
}

function asGiven(clustering: Clustering, points: object): RowReader {
  const features =
    (hasNames("points", points, clustering.features) && clustering.features) || undefined;
  const table = readPoints("points", points, { features, dropMissing: true });
  const [cell, { columns, sources, given }] = [cellsOf(table), table];
  const places = sources && new Int32Array(given);
  if (places) for (let i = 0; i < sources.length; i++) places[sources[i]] = i;
  return (row, into) => {
    for (let j = 0; j < columns; j++) into[j] = cell(places?.[row] ?? row, j);
  };
}

/** `center` moves a row by the mean and divides it by `unit`, so that no square overflows. */
function principalPlane(
  read: RowReader,
  rows: Int32Array,
  columns: number,
): { unit: number; center: (row: Float64Array) => void; directions: Float64Array[] } {
  const size = Math.min(rows.length, Math.max(LEAST_SAMPLE, Math.floor(SAMPLED_VALUES / columns)));
  // One row from each of `size` equal stretches.
  const readSample: RowReader = (i, into) =>
    read(rows[Math.floor(((i + scattered(i)) * rows.length) / size)], into);
  const [row, mean] = [new Float64Array(columns), new Float64Array(columns)];
  for (let i = 0; i < size; i++) {
    readSample(i, row);
    for (let j = 0; j < columns; j++) mean[j] += (row[j] - mean[j]) / (i + 1);
  }
  let reach = 0;
  for (let i = 0; i < size; i++) {
    readSample(i, row);
    for (let j = 0; j < columns; j++) reach = Math.max(reach, Math.abs(row[j] - mean[j]));
  }
  const unit = reach || 1;
  const center = (row: Float64Array): void => {
    for (let j = 0; j < columns; j++) row[j] = (row[j] - mean[j]) / unit;
  };
  const sample = condensedSample(size, columns, (i, into) => {
    readSample(i, into);
    center(into);
  });
  return { unit, center, directions: leadingDirections(sample) };
}
