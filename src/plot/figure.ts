import type { PlotOptions } from "./arguments.js";
import { drawLegend, type LegendEntry } from "./legend.js";
import { INK, MUTED, PAPER } from "./palette.js";
import { type Attributes, type Box, element, SVG_NAMESPACE, textLine } from "./svg.js";
import { FONT_SIZE, widthOf, xmlLine } from "./text.js";

/** What stands around a drawing, with the defaults of the options. */
export interface Figure extends PlotOptions {
  title: string;
  /** Facts for the line under the title. One that is false or does not fit is left out. */
  notes: (string | false)[];
  legend: LegendEntry[];
}

/** A drawing, and the part of its box that the axis labels are centred on. */
export interface Drawing {
  content: Element;
  frame: Box;
}

export const DEFAULT_WIDTH = 720;
export const DEFAULT_HEIGHT = 460;
const PADDING = 16;
const LINE = 20;
const SEPARATOR = " · ";

/** A complete SVG file: the title, notes, legend and axis labels, and the drawing in what is left. */
export function figure(parts: Figure, options: PlotOptions, draw: (box: Box) => Drawing): string {
  const title = options.title ?? parts.title;
  const xLabel = options.xLabel ?? parts.xLabel;
  const yLabel = options.yLabel ?? parts.yLabel;
  const width = Math.round(options.width ?? parts.width ?? DEFAULT_WIDTH);
  const height = Math.round(options.height ?? parts.height ?? DEFAULT_HEIGHT);
  const notes = parts.notes.filter((note): note is string => !!note);
  const room = width - 2 * PADDING;
  const children: Element[] = [
    element("title", {}, [xmlLine(title || parts.title)]),
    element("desc", {}, [xmlLine(notes.join(SEPARATOR))]),
    element("rect", { width, height, fill: PAPER }),
  ];

  let top = PADDING - 4;
  const heading = (text: string, style: Attributes): void => {
    if (text) children.push(textLine(text, { x: PADDING, y: top + LINE / 2, room }, style));
    if (text) top += LINE + 1;
  };
  heading(title, { "font-size": 16, "font-weight": "bold" });
  heading(fitting(notes, room), { fill: MUTED });
  const key = drawLegend(parts.legend, { x: PADDING, y: top + 2, width: room, height: height / 6 });
  top += key.height + 6;

  const left = PADDING + (yLabel ? LINE - 4 : 0);
  const bottom = height - PADDING / 2 - (xLabel ? LINE + 2 : 0);
  const box = { x: left, y: top, width: width - PADDING - left, height: bottom - top };
  const { content, frame } = draw(box);
  children.push(key.legend, content);
  const centred = { "text-anchor": "middle" };
  if (xLabel) {
    const x = frame.x + frame.width / 2;
    children.push(textLine(xLabel, { x, y: bottom + LINE / 2, room: frame.width }, centred));
  }
  if (yLabel) {
    const place = { x: -frame.y - frame.height / 2, y: PADDING + 2, room: frame.height + LINE };
    children.push(textLine(yLabel, place, { ...centred, transform: "rotate(-90)" }));
  }
  const root = {
    xmlns: SVG_NAMESPACE,
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": FONT_SIZE,
    color: INK,
    fill: INK,
  };
  return element("svg", root, children).outerHTML;
}

function fitting(notes: string[], room: number): string {
  const line = notes.reduce((line, note) => {
    const longer = line ? line + SEPARATOR + note : note;
    return widthOf(longer) <= room ? longer : line;
  }, "");
  return line.replace(/^[a-z](?=[a-z])/, (first) => first.toUpperCase());
}
