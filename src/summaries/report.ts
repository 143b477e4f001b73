import { printable } from "./format.js";
import { headingOf, type Listing, type Summary } from "./parts.js";

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1e23; background: #fff; max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1rem; font-weight: normal; color: #5c6370 }
h2 { font-size: 1.1rem; margin-top: 2rem }
.verdict { font-size: 1.3rem; font-weight: 600 }
section, figure { margin: 1.5rem 0; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid #dde1e6; text-align: right }
.words { text-align: left }
figure > svg { max-width: 100%; height: auto }
footer { color: #5c6370 }`;

function element(tag: string, text: string, className?: string): string {
  const escaped = printable(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<${tag}${className ? ` class="${className}"` : ""}>${escaped}</${tag}>`;
}

function sectionOf(listing: Listing): string {
  const { header, rows, wordColumns = 0 } = listing;
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, i) => element(tag, cell, i < wordColumns ? "words" : "")).join("")}</tr>`;
  const lines = [line("th", header), ...rows.map((cells) => line("td", cells))];
  return `<section>${element("h2", headingOf(listing))}<table>\n${lines.join("\n")}\n</table></section>`;
}

/** One page that loads nothing and runs nothing. `pictures` are SVG. */
export function reportOf(
  title: string,
  { verdict, details, listings }: Summary,
  notes: string[],
  pictures: string[],
): string {
  const [main, ...more] = pictures.map((svg) => `<figure>${svg}</figure>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
${element("title", title)}
<style>${STYLE}
</style>
</head>
<body>
${element("h1", title)}
${element("p", verdict, "verdict")}
${[...details.map((text) => element("p", text)), main, ...listings.map(sectionOf), ...more].join("\n")}
<footer>${notes.map((text) => element("p", text)).join("\n")}</footer>
</body>
</html>
`;
}
