import type { Markish } from "@observablehq/plot";
import { pixelMark, type Scales } from "./panel.js";
import { element, tenths } from "./svg.js";

/** Points to draw. One whose x is NaN is skipped. */
export interface Cloud {
  x: Float64Array;
  y: Float64Array;
  /** Each point's index in `colors`; 0 without. */
  groups?: ArrayLike<number>;
  colors: string[];
}

/** More points than this are drawn as shaded cells. */
const MAX_DOTS = 3000;
const LEAST_CELL = 3;
const MAX_CELLS = 25_000;
const OPACITIES = ["0.4", "0.52", "0.64", "0.76", "0.88", "1"];

export function densityNote({ x }: Cloud): string | false {
  return x.length > MAX_DOTS && "darker where denser";
}

/** Every point shows, and the size of the drawing has a bound whatever their number. */
export function cloudMark(cloud: Cloud, shaded = true): Markish {
  return pixelMark((scales) =>
    cloud.x.length > MAX_DOTS ? drawCells(cloud, scales, shaded) : drawDots(cloud, scales),
  );
}

function drawDots({ x, y, groups, colors }: Cloud, scales: Scales): Element[] {
  const r = x.length > 1000 ? 2 : x.length > 150 ? 2.8 : 4;
  const layers = new Map<string, Element>(
    colors.map((fill) => [
      fill,
      element("g", { "aria-label": "points", fill, "fill-opacity": 0.8 }),
    ]),
  );
  x.forEach((value, i) => {
    if (Number.isNaN(value)) return;
    const dot = element("circle", { cx: scales.x(value), cy: scales.y(y[i]), r });
    layers.get(colors[groups?.[i] ?? 0])?.append(dot);
  });
  return [...layers.values()].filter((layer) => layer.firstChild);
}

/** A cell has the colour of the majority of its points, if there is one. */
function drawCells({ x, y, groups, colors }: Cloud, scales: Scales, shaded: boolean): Element[] {
  const { frame } = scales;
  const side = Math.max(LEAST_CELL, Math.ceil(Math.sqrt((frame.width * frame.height) / MAX_CELLS)));
  const columns = Math.floor(frame.width / side) + 1;
  const counts = new Int32Array(columns * (Math.floor(frame.height / side) + 1));
  const leaders = new Int32Array(counts.length);
  const leads = new Int32Array(counts.length);
  let most = 2;
  for (let i = 0; i < x.length; i++) {
    if (Number.isNaN(x[i])) continue;
    const row = Math.floor((scales.y(y[i]) - frame.y) / side);
    const cell = row * columns + Math.floor((scales.x(x[i]) - frame.x) / side);
    if (++counts[cell] > most) most = counts[cell];
    // Boyer and Moore's vote.
    const group = groups ? groups[i] : 0;
    if (leads[cell] === 0) leaders[cell] = group;
    leads[cell] += leaders[cell] === group ? 1 : -1;
  }

  const darkest = OPACITIES.length - 1;
  const styleOf = (cell: number): string => {
    const shade = shaded
      ? Math.round((darkest * Math.log(counts[cell])) / Math.log(most))
      : darkest;
    return counts[cell] > 0 ? `${colors[leaders[cell]]} ${OPACITIES[shade]}` : "";
  };
  // One path for each style, with a stroke for each run of like cells in a row.
  const paths = new Map<string, { d: string; column: number; row: number }>();
  for (let cell = 0, end = 1; cell < counts.length; cell = end++) {
    const style = styleOf(cell);
    if (!style) continue;
    while (end % columns > 0 && styleOf(end) === style) end++;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const pen = paths.get(style) ?? { d: "M0 .5", column: 0, row: 0 };
    const d = `${pen.d}m${column - pen.column} ${row - pen.row}h${end - cell}`;
    paths.set(style, { d, column: column + end - cell, row });
  }
  const strokes = Array.from(paths, ([style, { d }]) => {
    const [stroke, opacity] = style.split(" ");
    return element("path", { d, stroke, "stroke-opacity": opacity });
  });
  const transform = `translate(${tenths(frame.x)},${tenths(frame.y)}) scale(${side})`;
  const style = { "aria-label": "density", fill: "none", "shape-rendering": "crispEdges" };
  return [element("g", { ...style, transform }, strokes)];
}
