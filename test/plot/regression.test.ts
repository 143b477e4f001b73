import { expect, test } from "vitest";
import { polyfit, regress } from "../../src/index.js";
import { plotFit, plotFits, plotRegression } from "../../src/plot/index.js";
import { expectNear, expectRefusal } from "../support/expectations.js";
import { times } from "../support/random.js";
import { open } from "./picture.js";

const rows = times(10, (i) => ({ a: i, b: i % 3, price: 10 * i + ((i * i) % 7) }));
const model = regress(rows, { features: ["a", "b"], y: "price" });

test("each complete row is drawn at its fitted and observed value, and again as a residual", () => {
  const { points, valueAt, texts } = open(
    plotRegression(model, [...rows, { a: 1, b: null, price: 3 }]),
  );
  const [upper, lower] = [points.slice(0, 10), points.slice(10)];
  const fitted = model.predict(rows);
  const read = upper.map(([x, y]) => [valueAt("x", x), valueAt("y", y)]);
  expectNear(
    read,
    rows.map(({ price }, i) => [fitted[i], price]),
    0.3,
  );
  const byHeight = (heightOf) => times(10, (i) => i).sort((i, j) => heightOf(i) - heightOf(j));
  expect(byHeight((i) => -lower[i][1])).toEqual(byHeight((i) => rows[i].price - fitted[i]));
  expect(texts).toContain("Fitted price");
});

test("points without names need their y", () => {
  const [points, y] = [rows.map(({ a, b }) => [a, b]), rows.map(({ price }) => price)];
  const unnamed = regress(points, y);
  expect(open(plotRegression(unnamed, points, { y })).points).toHaveLength(20);
  expectRefusal(() => plotRegression(unnamed, points), "INVALID_OPTION", "option y");
});

test("several fits share a picture, and a form names its own", () => {
  const data = { x: [1, 2, 3], y: [2, 4, 8] };
  const fit = polyfit(data.x, data.y, { form: "exponential" });
  const { points, legend } = open(
    plotFits([
      { name: "North", fit, data },
      { name: "South", fit },
    ]),
  );
  expect([points.length, legend]).toEqual([3, ["North", "South"]]);
  expect(open(plotFit(fit, data)).texts).toContain("Exponential fit");
});
