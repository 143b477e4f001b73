import { PAPER } from "./palette.js";
import { type Box, element, textLine } from "./svg.js";
import { shortenApart, widthOf } from "./text.js";

export interface LegendEntry {
  label: string;
  color: string;
  symbol: keyof typeof SYMBOLS;
}

/** Each fits 14 pixels around the origin. */
const SYMBOLS = {
  dot: (fill: string) => element("circle", { r: 4, fill }),
  ring: (stroke: string) => element("circle", { r: 4.5, fill: PAPER, stroke, "stroke-width": 2 }),
  square: (fill: string) => element("rect", { x: -6, y: -6, width: 12, height: 12, rx: 2, fill }),
  line: (stroke: string) => element("path", { d: "M-7 0H7", stroke, "stroke-width": 2.5 }),
  dashes: (stroke: string) =>
    element("path", { d: "M-7 0h5m4 0h5", stroke, "stroke-width": "1.5" }),
};

const ROW = 18;
const INDENT = 19;
const GAP = 12;
const LEAST_ROOM = 40;

/** Lays entries out in rows, and cuts the labels until they fit the box. */
export function drawLegend(entries: LegendEntry[], box: Box): { legend: Element; height: number } {
  let placed = flow(entries, box.width, box.width - INDENT);
  const height = (): number => ROW * ((placed.at(-1)?.row ?? -1) + 1);
  for (let room = box.width / 2; height() > box.height && room >= LEAST_ROOM; room *= 0.85)
    placed = flow(entries, box.width, room);
  const drawn = placed.map(({ label, color, symbol, x, row }) =>
    element("g", { transform: `translate(${box.x + x + 7},${box.y + (row + 0.5) * ROW})` }, [
      SYMBOLS[symbol](color),
      textLine(label, { x: INDENT - 7, y: 0, room: box.width }),
    ]),
  );
  return { legend: element("g", { "aria-label": "legend" }, drawn), height: height() };
}

function flow(
  entries: LegendEntry[],
  width: number,
  room: number,
): (LegendEntry & { x: number; row: number })[] {
  let [end, row] = [0, 0];
  const labels = shortenApart(
    entries.map(({ label }) => label),
    room,
  );
  return entries.map((entry, i) => {
    const label = labels[i];
    const needed = INDENT + Math.ceil(widthOf(label));
    if (end > 0 && end + needed > width) [end, row] = [0, row + 1];
    const x = end;
    end += needed + GAP;
    return { ...entry, label, x, row };
  });
}
