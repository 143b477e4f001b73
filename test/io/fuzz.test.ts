import fc from "fast-check";
import { expect, test } from "vitest";
import { ahp, QuernError } from "../../src/index.js";
import { readBaskets, readDecision, readTable } from "../../src/io/index.js";

const PIECES = [
  ...',,,;;\t  \n\n\n\r""ab010.-%[]{}:*&#\0\x1b\x9b牛',
  ...["1/3", "1,234", "2024-01-31", "01/02/2024", "Total", "sep=;", "name: ", "matrix: ", "- "],
  ...[
    "@attribute a {b}\n",
    "@data\n",
    "a,b,value\n",
    "a,b,3\n",
    "T1: ",
    "# ",
    "Source: ",
    "-99",
    "\n1,2",
  ],
];
const inputs = fc.oneof(
  { arbitrary: fc.uint8Array(), weight: 1 },
  { arbitrary: fc.string({ unit: fc.constantFrom(...PIECES), size: "medium" }), weight: 4 },
  {
    arbitrary: fc.string({ unit: fc.constantFrom(..."01a,\n"), maxLength: 30, size: "max" }),
    weight: 4,
  },
);

test.each(
  Object.entries({
    readTable,
    readBaskets,
    "readBaskets of a long table": (input) => readBaskets(input, { basket: "1", item: "2" }),
    "readBaskets of lists": (input) => readBaskets(input, { item: "1" }),
    "readBaskets of attributes": (input) => readBaskets(input, { layout: "attributes" }),
    "readBaskets below a header": (input) => readBaskets(input, { layout: "rows", header: true }),
    "readBaskets of one-hot rows": (input) => readBaskets(input, { layout: "one-hot" }),
    readDecision: (input) => ahp(readDecision(input)),
  }),
)("%s gives a result or a printable QuernError for any input", (_name, read) => {
  const check = (input) => {
    try {
      read(input);
    } catch (error) {
      if (!(error instanceof QuernError)) throw error;
      expect(error.message).not.toMatch(/\p{Cc}|NaN/u);
    }
  };
  fc.assert(fc.property(inputs, check), { seed: 1, numRuns: 2000 });
});
