import { expect, test } from "vitest";
import { polyfit } from "../../src/index.js";
import { expectNear } from "../support/expectations.js";
import { file, folderWith } from "./command.js";

test("a trend with a cycle is not followed round the cycle, unless errors are called independent", () => {
  const { json, output } = folderWith({ "in.csv": file("trend-with-cycle.csv") });
  const { degree, predictions } = json("fit in.csv --predict 2035");
  expect(degree).toBeLessThanOrEqual(2);
  expectNear(predictions[0].y, 210, 6);
  expect(output("fit in.csv")).toMatch("errors are taken as correlated");
  expect(output("fit in.csv --errors independent")).toMatch(
    /^A curve of degree 8(?!.*correlated)/s,
  );
});

test("dates are spoken of in their natural unit, also from a model that only its axes call dated", () => {
  const plain = polyfit([0, 86_400_000], [0, 5]).toJSON();
  const { output } = folderWith({
    "in.csv": file("per-day.csv"),
    "model.json": JSON.stringify({ ...plain, axes: { x: "day", y: "km", dates: true } }),
  });
  expect(output("fit in.csv")).toMatch(
    /km rises 5 a day\.\ny = 5x, where x is days since 2024-01-01/,
  );
  expect(output("fit in.csv")).toMatch(/\n {2}x +5 /);
  expect(output("fit in.csv --model model.json")).toMatch("km rises 5 a day.");
});

test("--solve marks the first crossing beyond the data", () => {
  const { json, output } = folderWith({ "in.csv": file("reach.csv") });
  expect(output("fit in.csv --solve 100")).toMatch("year is 2028 (beyond the data).");
  for (const [y, year, beyond] of [
    [100, 2028, true],
    [50, 2023, false],
    [0, 2018, true],
  ]) {
    const { solutions, extrapolated } = json(`fit in.csv --solve ${y}`);
    expectNear([solutions, extrapolated], beyond ? [year, year] : [year], 1e-9);
  }
  expect(output("fit - --solve -1", "x,y\n-1,1\n0,0\n1,1\n2,4")).toMatch("The curve is never -1.");
});
