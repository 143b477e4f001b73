import * as Plot from "@observablehq/plot";
import type { Axis } from "./axes.js";
import type { Drawing } from "./figure.js";
import { tickLabel } from "./numbers.js";
import { FAINT, MUTED } from "./palette.js";
import { type Box, element, sharedDocument, tenths } from "./svg.js";
import { shortenApart, widest } from "./text.js";

export interface PlotArea {
  x: Axis;
  y: Axis;
  marks: Plot.Markish[];
  /** Pixels to keep free at the right, for labels. */
  overhang?: number;
}

/** From data to pixels, and the frame that they fall in. */
export interface Scales {
  x: (value: number) => number;
  y: (value: number) => number;
  frame: Box;
}

const TICK_ROOM = 9;
const TOP = 8;
const LINE = 14;

/** A mark that is drawn in pixels. */
export function pixelMark(draw: (scales: Scales) => Element[]): Plot.RenderFunction {
  return (_index, scales, _values, size) => {
    const frame = {
      x: size.marginLeft,
      y: size.marginTop,
      width: size.width - size.marginLeft - size.marginRight,
      height: size.height - size.marginTop - size.marginBottom,
    };
    const [x, y] = [scales.scales.x, scales.scales.y].map((scale) => toPixels(scale as Plot.Scale));
    return element("g", {}, draw({ x, y, frame }));
  };
}

/** The library's own function takes several times as long, which tells on a million points. */
function toPixels({ type, domain = [], range = [], apply }: Plot.Scale): (value: number) => number {
  if (type === "log") return apply;
  const [least, most, from, to] = [...domain, ...range].map(Number);
  return (value) => {
    const share = (value - least) / (most - least);
    return from * (1 - share) + to * share;
  };
}

/** Draws marks between two axes, with margins that the tick labels fit in. */
export function drawPanel({ x, y, marks, overhang = 0 }: PlotArea, box: Box): Drawing {
  const marginBottom = TICK_ROOM + LINE * (x.type === "utc" ? 2 : 1);
  const height = box.height - TOP - marginBottom;
  const yTicks = ticksOf(y, height, Math.min(45, height / 3), 0.35 * box.width, () => LINE);
  const marginLeft = Math.ceil(widest(labelsOf(y, yTicks))) + TICK_ROOM + 2;
  const across = (spacing: number): Plot.AxisOptions =>
    ticksOf(x, box.width - marginLeft - overhang, spacing, 100, (label) => widest([label]) + 8);
  const xLabelWidth = x.type === "utc" ? 44 : widest(labelsOf(x, across(80)));
  const xTicks = across(Math.max(80, 1.6 * (xLabelWidth + 10)));
  const marginRight = Math.ceil(Math.max(overhang, xLabelWidth / 2 - 8, 4));

  const axisStyle = { label: null, tickSize: 4, tickPadding: 4, stroke: FAINT, fill: MUTED };
  const gridStyle = { stroke: FAINT, strokeOpacity: 0.4 };
  const plotted = Plot.plot({
    document: sharedDocument(),
    width: box.width,
    height: box.height,
    marginTop: TOP,
    marginRight,
    marginBottom,
    marginLeft,
    x: scaleOf(x),
    y: scaleOf(y),
    marks: [
      x.grid === false ? null : Plot.gridX({ ...gridStyle, ticks: xTicks.ticks }),
      y.grid === false ? null : Plot.gridY({ ...gridStyle, ticks: yTicks.ticks }),
      Plot.frame({ stroke: FAINT }),
      Plot.axisX({ ...axisStyle, ...xTicks }),
      Plot.axisY({ ...axisStyle, ...yTicks }),
      ...marks,
    ],
  });
  roundCoordinates(plotted);
  // Its style sheet would leak into a page that inlines the picture.
  const children = Array.from(plotted.children).filter((child) => child.localName !== "style");
  children.forEach(removeScreenOffset);
  const place = { transform: `translate(${box.x},${box.y})`, "text-anchor": "middle" };
  const width = box.width - marginLeft - marginRight;
  return {
    content: element("g", place, children),
    frame: { x: box.x + marginLeft, y: box.y + TOP, width, height },
  };
}

/** Shortens the file, and hides the last digits, in which runtimes differ. */
function roundCoordinates(drawing: Element): void {
  for (const part of drawing.querySelectorAll("*")) {
    for (const attribute of part.attributes) {
      attribute.value = attribute.value.replace(/\d+\.\d{3,}(e-\d+)?/g, (digits) =>
        String(tenths(Number(digits))),
      );
    }
  }
}

/** In a window of low resolution the library shifts each mark by half a pixel, and nowhere else. */
function removeScreenOffset(mark: Element): void {
  const shift = mark.getAttribute("transform")?.match(/-?[\d.]+/g) ?? [];
  const whole = shift.map((pixels) => Math.floor(Number(pixels)));
  if (whole.some(Boolean)) mark.setAttribute("transform", `translate(${whole})`);
  else mark.removeAttribute("transform");
}

function scaleOf({ domain, type = "linear" }: Axis): Plot.ScaleOptions {
  return { type, domain, label: null };
}

/** For an axis of `length` pixels: round values about `spacing` apart, or those of its own that fit. */
function ticksOf(
  axis: Axis,
  length: number,
  spacing: number,
  room: number,
  sizeOf: (label: string) => number,
): Plot.AxisOptions {
  if (!axis.ticks) {
    const ticks = Math.max(2, Math.ceil(length / spacing));
    return axis.type === "utc" ? { ticks } : { ticks, tickFormat: tickLabel as () => string };
  }
  const scale = Plot.scale({ x: { ...scaleOf(axis), range: [0, length] } });
  const kept = new Map<number, string>();
  let free = Number.NEGATIVE_INFINITY;
  const labels = shortenApart(
    axis.ticks.map(({ label }) => label),
    room,
  );
  for (const [i, tick] of axis.ticks.entries()) {
    const [at, label] = [scale.apply(tick.value), labels[i]];
    if (at - sizeOf(label) / 2 < free) continue;
    free = at + sizeOf(label) / 2;
    kept.set(tick.value, label);
  }
  // As text, since a logarithmic scale would blank some labels of a tick format.
  return { ticks: [...kept.keys()], text: [...kept.values()] };
}

/** The library chooses the round values, so their labels are read from a trial drawing. */
function labelsOf(axis: Axis, ticks: Plot.AxisOptions): string[] {
  const trial = Plot.axisY(ticks).plot({ document: sharedDocument(), y: scaleOf(axis) });
  return Array.from(trial.querySelectorAll("text"), (text) => text.textContent ?? "");
}
