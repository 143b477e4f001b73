import { DOMParser } from "linkedom";
import { expect } from "vitest";

const XML_CHARACTERS = /^[\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]*$/u;
const TOKEN =
  /<(\/?)(svg|title|desc|g|rect|circle|path|line|text|tspan)(?: [a-z][\w-]*="[^"<&]*")*( ?\/)?>|[^<>&]+|&(?:lt|gt|amp|#\d+);/gy;

/** Checks that a plot is well-formed XML of harmless elements, and opens it for questions. */
export function open(svg: string) {
  expect(XML_CHARACTERS.test(svg)).toBe(true);
  expect(svg).not.toMatch(/NaN|Infinity|undefined/);
  const unclosed = [];
  let read = 0;
  for (const [token, closing, name, empty] of svg.matchAll(TOKEN)) {
    read += token.length;
    if (closing && unclosed.pop() !== name) throw new Error(`stray ${token}`);
    if (name && !closing && !empty) unclosed.push(name);
  }
  expect([svg.slice(read, read + 80), unclosed]).toEqual(["", []]);
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const all = (selector: string) => Array.from(root.querySelectorAll(selector));
  const numbers = (selector: string, ...names: string[]) =>
    all(selector).map((node) => names.map((name) => Number(node.getAttribute(name))));
  const textsOf = (selector: string) => all(selector).map((node) => node.textContent);
  return {
    root,
    all,
    numbers,
    texts: textsOf("text"),
    notes: textsOf("desc")[0],
    legend: textsOf('[aria-label="legend"] text'),
    points: numbers('[aria-label="points"] circle', "cx", "cy"),
    ticks: (axis: "x" | "y") => textsOf(`[aria-label="${axis}-axis tick label"] text`),
    /** The value at a pixel of the first panel, as a reader finds it from a linear axis's ticks. */
    valueAt(axis: "x" | "y", pixel: number) {
      const [a, b] = all(`[aria-label="${axis}-axis tick label"] text`).map((tick) => ({
        at: Number(tick.getAttribute("transform").match(/[\d.]+/g)[axis === "x" ? 0 : 1]),
        value: Number(tick.textContent.replaceAll("−", "-").replace(/[,%]/g, "")),
      }));
      return a.value + ((pixel - a.at) * (b.value - a.value)) / (b.at - a.at);
    },
  };
}

/** The corners of a path of straight lines. */
export function cornersOf(path): number[][] {
  return Array.from(path.getAttribute("d").matchAll(/([\d.]+),([\d.]+)/g), ([, x, y]) => [+x, +y]);
}
