import { expect, test } from "vitest";
import { condensedSample, leadingDirections } from "../../src/plot/principal-components.js";
import { expectNear } from "../support/expectations.js";
import { times } from "../support/random.js";

// Up to 40 columns the rows are folded into a triangle.
test.each([4, 40, 42])(
  "%i columns give their two directions, however faint the second",
  (columns) => {
    const unit = 1 / Math.sqrt(columns);
    const strong = times(columns, () => unit);
    const faint = times(columns, (j) => (j % 2 ? -unit : unit));
    const rows = condensedSample(400, columns, (i, into) => {
      const [a, b] = [i & 1 ? 1 : -1, i & 2 ? 1e-9 : -1e-9];
      into.set(strong.map((value, j) => a * value + b * faint[j]));
    });
    expect(rows).toHaveLength(columns <= 40 ? columns : 400);
    const [first, second] = leadingDirections(rows);
    expectNear([...first], strong, 1e-12);
    expectNear(
      [...second].map((value) => value * Math.sign(second[0])),
      faint,
      1e-5,
    );
  },
);
