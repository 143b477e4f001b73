import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { QuernError } from "../../src/index.js";
import { readColumns, readTable } from "../../src/io/index.js";
import { draws, times } from "../support/random.js";

const LINES = [
  ...["name,a,b", "Ann,1,2", "Bob,3,4", "Cy,5,", "7,8,9", "Di,ill,away", "x", "1 2 3", ",,", ""],
  ...["Total,4,6", "Max,3,4", "Average,2,3", ",4,6", "Source: ONS", "# remark", "#1,2,3", "sep=,"],
  ...["Sales report", "Year,2024", ",(kg),$", "country,2023,2024", "Date,,", "Subtotal,1,2"],
];

test("each line with content is a row, the header, or left out with a note, and just one of them", () => {
  let read = 0;
  const check = (lines: string[], options) => {
    try {
      const table = readColumns(lines.join("\n"), { ...options, separator: "," });
      const noted = table.notes
        .filter(({ text }) => text.endsWith("left out."))
        .map(({ line }) => line);
      const placed = [...times(table.length, (row) => table.line(row)), ...noted];
      const filled = lines.flatMap((line, i) => (/[^,]/.test(line) ? i + 1 : []));
      expect(placed.length + Number(table.hasHeader)).toBe(filled.length);
      expect(filled.filter((line) => !placed.includes(line))).toHaveLength(Number(table.hasHeader));
      read++;
    } catch (error) {
      if (!(error instanceof QuernError)) throw error;
    }
  };
  const answer = fc.constantFrom(undefined, true, false);
  const files = fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 12 });
  fc.assert(fc.property(files, fc.record({ header: answer, totals: answer }), check), {
    seed: 1,
    numRuns: 3000,
  });
  expect(read).toBeGreaterThan(2000);
});

const HEADINGS =
  "name total Sum min max count year month date id x value Source title units Average #n mean note".split(
    " ",
  );
const NAMES = [
  ...[
    "Suma",
    "Min",
    "Max",
    "Media",
    "Count Basie",
    "Total Wine 17",
    "Mean Girls",
    "All Bran",
    "Ann",
    "Bob Lee",
  ],
  ...[
    "Delta: Part Two",
    "Source Code",
    "Note: Blue",
    "#1 Fan",
    "*NSYNC",
    "May",
    "name",
    "Year",
    "store",
    "Rice, white",
  ],
  ...["Report", "Sales report", '12" pipe', "北店", "(none)", "Colgate Total", "Date", "unknown"],
];

test("an ordinary table is read whole, whatever its names", () => {
  for (let seed = 0; seed < 1500; seed++) {
    const { below, pick } = draws(seed);
    const columns = [...new Set(times(4 + below(3), () => pick(HEADINGS)))];
    if (columns.length < 2) continue;
    const label = below(columns.length);
    const makers = columns.map((_, column) =>
      column === label
        ? () => pick(NAMES)
        : pick([() => below(100_000) - 500, () => below(1e6) / 100]),
    );
    const rows = times(2 + below(12), () =>
      Object.fromEntries(columns.map((name, i) => [name, makers[i]()])),
    );
    const text = Papa.unparse(rows, { delimiter: pick([",", ";", "\t"]), quotes: below(4) === 0 });
    expect(readTable(text).rows, text).toEqual(rows);
  }
});

test("a long table of names like totals is read whole", () => {
  const text = `shop,n\n${times(50_000, (i) => `Total Wine ${i % 50},${i % 97}`).join("\n")}`;
  expect(readColumns(text)).toMatchObject({ length: 50_000, notes: [] });
});
