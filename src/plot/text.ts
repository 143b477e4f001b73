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
