export const FONT_SIZE = 12;

/** No line of a plot holds more characters, and combining marks could pile up without end. */
const MAX_LENGTH = 1000;

/** What XML forbids, and what would reorder the text around it. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069]/gu;

/** Upper bounds in em for Arial and Helvetica, as there is no font to measure. The first match counts. */
const WIDTHS: [RegExp, number][] = [
  [/[\p{Mn}\u200b-\u200f]/u, 0],
  [/[ !',./:;I[\]fijlt|]/, 0.29],
  [/[()r-]/, 0.34],
  [/[%@MWmw]/, 1.02],
  [/[A-Z&]/, 0.76],
  [/[ -~²·−]/, 0.57],
  [/(?=\p{Ll})[\u00c0-\u052f]/u, 0.7],
  [/\p{Extended_Pictographic}/u, 1.3],
];
const OTHER_WIDTH = 1.05;

/** Text as one line that XML can hold. */
export function xmlLine(text: string): string {
  return text.slice(0, MAX_LENGTH).replace(/\s+/g, " ").replace(UNPRINTABLE, "\ufffd");
}

/** About how many pixels a line takes; rather more than fewer. */
export function widthOf(line: string, size = FONT_SIZE): number {
  let width = 0;
  for (const character of line)
    width += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? OTHER_WIDTH;
  return width * size;
}

export function widest(lines: string[]): number {
  return lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
}

/** Printable text within `room` pixels. It is cut in the middle, as long names often differ at the end. */
export function shorten(text: string, room: number, size = FONT_SIZE): string {
  const whole = xmlLine(text);
  if (widthOf(whole, size) <= room) return whole;
  const take = (characters: string[], share: number): string[] => {
    let left = share * (room - widthOf("…", size));
    const end = characters.findIndex((character) => {
      left -= widthOf(character, size);
      return left < 0;
    });
    return characters.slice(0, end);
  };
  const head = take([...whole], 0.7);
  const tail = take([...xmlLine(text.slice(-MAX_LENGTH))].reverse(), 0.3).reverse();
  return `${head.join("").trimEnd()}…${tail.join("").trimStart()}`;
}

/** The most characters before a difference that are kept, for the sake of a whole word. */
const MAX_LEAD = 6;
const LEAST_ROOM = 36;

/** Shortens names that stand side by side. Those that would look alike keep the part in which they differ. */
export function shortenApart(names: string[], room: number, size = FONT_SIZE): string[] {
  const labels = names.map((name) => shorten(name, room, size));
  if (room < LEAST_ROOM) return labels;
  for (const label of new Set(labels)) {
    const places = [...labels.keys()].filter((i) => labels[i] === label);
    const alike = places.map((i) => [...xmlLine(names[i])]);
    const shared = sharedStart(alike);
    if (shared === 0) continue;
    const start = [...label].slice(0, Math.min(shared, Math.floor(room / (4 * size))));
    const head = `${start.join("").trimEnd()}…`;
    const rests = alike.map((characters) => characters.slice(shared).join(""));
    shortenApart(rests, room - widthOf(head, size), size).forEach((rest, i) => {
      labels[places[i]] = head + rest;
    });
  }
  return labels;
}

/** The number of characters before the word in which some names first differ; 0 if they never do. */
function sharedStart(names: string[][]): number {
  const longest = names.reduce((most, name) => (name.length > most.length ? name : most));
  const same = longest.findIndex((character, at) => names.some((name) => name[at] !== character));
  if (same <= 0) return 0;
  const word = longest.lastIndexOf(" ", same - 1) + 1;
  return same - word > MAX_LEAD ? same : word;
}
