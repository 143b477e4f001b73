import { parseHTML } from "linkedom";
import { FONT_SIZE, shorten } from "./text.js";

/** A rectangle in pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Attributes = Record<string, string | number>;

export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

let shared: Document | undefined;

/** Browsers use this document too, so that the text is the same there and workers can draw. */
export function sharedDocument(): Document {
  shared ??= parseHTML("<html></html>").document as Document;
  return shared;
}

/** A user's text may be a child, which is escaped, but never an attribute. */
export function element(
  name: string,
  attributes: Attributes,
  children: (Node | string)[] = [],
): SVGElement {
  const made = sharedDocument().createElementNS(SVG_NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes))
    made.setAttribute(key, String(typeof value === "number" ? tenths(value) : value));
  made.append(...children);
  return made;
}

export function tenths(pixels: number): number {
  return Math.round(10 * pixels) / 10;
}

/** One line, centred on `y` and cut to `room` pixels. It starts at `x` unless `style` says otherwise. */
export function textLine(
  text: string,
  { x, y, room }: { x: number; y: number; room: number },
  style: Attributes = {},
): SVGElement {
  const size = Number(style["font-size"] ?? FONT_SIZE);
  const line = shorten(text, room, style["font-weight"] ? 1.1 * size : size);
  return element("text", { x, y: y + 0.35 * size, "text-anchor": "start", ...style }, [line]);
}
