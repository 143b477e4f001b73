import { messageOf, type Words } from "../core/words.js";
// biome-ignore lint/style/noRestrictedImports: only colours, while the plots are slow to load
import { DARK_PICTURES } from "../plot/dark.js";
import type * as Plots from "../plot/index.js";
import { aroundExponents, printable } from "./format.js";
import type { Chart, Charts, Listing, Summary } from "./parts.js";
import { worded } from "./wording.js";

export interface Findings {
  readonly summary: Summary;
  readonly notes: Words[];
  readonly charts: Charts;
}

const LEAST_ROWS = 100;

/** Of the pictures for a phone, in pixels. Shrinking the others would make their text too small. */
const NARROW = 350;

const STYLE = `
:root { color-scheme: light dark; --ink: #1b1e23; --muted: #5c6370; --line: #dde1e6; --paper: #fff }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1rem; font-weight: normal; color: var(--muted) }
h2 { font-size: 1.1rem; margin-top: 2rem }
.verdict { font-size: 1.3rem; font-weight: 600 }
section, figure { margin: 1.5rem 0; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid var(--line); text-align: right }
.words { text-align: left }
td:not(.words), .number { white-space: nowrap }
.narrow { display: none }
.narrow > svg { width: 100%; max-width: 30rem; height: auto }
footer { color: var(--muted) }
@media screen and (max-width: 760px) { figure > svg { display: none } .narrow { display: block } table { font-size: 0.8rem } th, td { padding-inline: 0.25rem } }
@media print { figure > svg { max-width: 100%; height: auto } }
@media screen and (prefers-color-scheme: dark) { :root { --ink: #e4e8ed; --muted: #a3aeba; --line: #39424d; --paper: #1b2027 } }
${DARK_PICTURES}`;

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function element(tag: string, text: string, className?: string): string {
  const pieces = aroundExponents(text).map((piece, i) =>
    i % 2 ? `<span class="number">${piece}</span>` : escaped(piece),
  );
  return `<${tag}${className ? ` class="${className}"` : ""}>${pieces.join("")}</${tag}>`;
}

function sectionOf(listing: Listing): string {
  const most = Math.max(LEAST_ROWS, listing.rows.length);
  const { title, cut, header, rows, wordColumns = 0 } = listing.resized?.(most) ?? listing;
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, i) => element(tag, cell, i < wordColumns ? "words" : "")).join("")}</tr>`;
  const lines = [line("th", header), ...rows.map((cells) => line("td", cells))];
  return `<section>${element("h2", cut ? `${title} (${cut.shown})` : title)}<table>\n${lines.join("\n")}\n</table></section>`;
}

/** One page that loads nothing and runs nothing. */
export function reportOf(
  command: string,
  file: string,
  { summary, notes, charts }: Findings,
  plots: typeof Plots,
): string {
  const title = `quern ${command}: ${file}`;
  const noFlags = (): undefined => undefined;
  const { verdict, details, listings, settings = [] } = worded(summary, noFlags);
  const figureOf = (chart: Chart): string =>
    `<figure>${chart(plots)}<div class="narrow">${chart(plots, { width: NARROW })}</div></figure>`;
  const [main, ...more] = Object.values(charts).flatMap((chart) => (chart ? figureOf(chart) : []));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${escaped(title)}</title>
<style>${STYLE}
</style>
</head>
<body>
${element("h1", title)}
${element("p", verdict, "verdict")}
${[...details.concat(settings).map((text) => element("p", text)), main, ...listings.map(sectionOf), ...more].join("\n")}
<footer>${notes.map((note) => element("p", messageOf(note, noFlags))).join("\n")}</footer>
</body>
</html>
`;
}
