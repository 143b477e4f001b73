// All that a finished clustering needs to place more points.
import { binary } from "../../generated/clustering.js";
import { withWorkspace } from "../../runtime/call.js";
import { type ClusteringWorkspace, rowsAt, widen } from "../space/rows.js";
import { unitFor } from "../space/space.js";
import {
  type Geometry,
  isGlobe,
  packScaling,
  type Scaling,
  type Transform,
  transformed,
} from "../space/transform.js";

/** What a model is made from, in input units. */
export interface Centers {
  readonly centers: number[][];
  readonly mean: number[] | null;
  readonly scale: number[] | null;
  readonly geometry: Geometry;
}

export interface CenterModel {
  readonly k: number;
  /** Of a point in the space. */
  readonly columns: number;
  /** Row after row, in the space. */
  readonly centers: Float64Array;
  /** Its unit is 1, so that no far point overflows on the way. */
  readonly transform: Transform;
  readonly scaling: Scaling | undefined;
  /** Beyond this, squared distances from the centres begin to round to ties. */
  readonly limit: number;
  /** What points and centres are multiplied by before they are compared. */
  readonly unit: number;
}

/** As a multiple of the size of the centres. */
const FAR = 1e6;

/** Among centres of such values, no distance that decides a label overflows or underflows. */
function isModerate(value: number): boolean {
  return value === 0 || (Math.abs(value) > 1e-100 && Math.abs(value) < 1e100);
}

export function centerModelOf({ centers: given, mean, scale, geometry }: Centers): CenterModel {
  const [k, width] = [given.length, given[0].length];
  const flat = new Float64Array(k * width);
  for (let c = 0; c < k; c++) flat.set(given[c], c * width);
  return withWorkspace(binary, (workspace) => {
    const { arena } = workspace;
    const scaling = scale ? scalingOf(workspace, flat, mean, scale) : undefined;
    const transform = { geometry, scaling: scaling && packScaling(scaling, false), unit: 1 };
    // Centres on the sphere have their length already.
    const way = isGlobe(geometry) ? transform : { ...transform, geometry: "flat" as const };
    const copy = rowsAt(workspace, arena.copyInF64(flat), k, width);
    const { points, columns, largest } = widen(workspace, transformed(workspace, copy, way));
    const centers = arena.f64(points, k * columns).slice();
    const limit = FAR * (Number.isNaN(largest) ? Infinity : largest);
    const unit = centers.every(isModerate)
      ? 1
      : unitFor(workspace, Math.min(limit, Number.MAX_VALUE));
    return { k, columns, centers, transform, scaling, limit, unit };
  });
}

/** Divides by the scales, about the centres' value that is nearest to zero. */
function scalingOf(
  { kernels }: ClusteringWorkspace,
  centers: Float64Array,
  mean: number[] | null,
  scale: number[],
): Scaling {
  const factors = scale.map((deviation) => Math.min(1, kernels.powerOfTwoScale(deviation, 0)));
  const anchors = factors.map((factor, j) => {
    let [least, greatest] = [centers[j], centers[j]];
    for (let at = j; at < centers.length; at += scale.length) {
      least = Math.min(least, centers[at]);
      greatest = Math.max(greatest, centers[at]);
    }
    return Math.max(least, Math.min(0, greatest)) * factor;
  });
  return {
    factors,
    anchors,
    means: factors.map((factor, j) => (mean?.[j] ?? 0) * factor - anchors[j]),
    deviations: scale.map((deviation, j) => deviation * factors[j]),
  };
}
