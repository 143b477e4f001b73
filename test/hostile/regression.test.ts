import { expect, test } from "vitest";
import { PolynomialFit, polyfit } from "../../src/index.js";
import { viaJSON } from "../support/expectations.js";
import { times } from "../support/random.js";
import { mutateText, someOf } from "./mutation.js";
import { expectWithin, fuzz } from "./outcome.js";

function drawFit(random) {
  const { below, normal, pick, uniform } = random;
  const x = times(4 + below(20), normal);
  const options = {
    ...pick([
      { degree: 1 + below(3) },
      someOf({ maxDegree: 4, criterion: pick(["bic", "aic", "cv"]) }, random),
    ]),
    ...someOf({ weights: x.map(uniform), intercept: false, missing: "drop" }, random),
    ...someOf({ errors: "correlated", dates: true }, random),
  };
  if (below(3)) return { x, y: x.map((at) => at * at + normal() / 9), options };
  const form = pick(["exponential", "logarithmic", "power"]);
  const y = x.map((at) => Math.exp(at + normal() / 9));
  return { x: x.map(Math.exp), y, options: { ...options, form } };
}

function tryMethods(fit, random, tryCall) {
  const band = someOf({ level: 0.9, kind: "prediction" }, random);
  const x = random.pick([0.5, [0, 1, 2], fit.domain, new Date(0)]);
  const inOrder = ({ lower, upper }) => expect(lower).toBeLessThanOrEqual(upper);
  expect(fit.toString()).not.toMatch(/NaN|undefined/);
  tryCall((x) => fit.predict(x), [x]);
  tryCall((x, options) => fit.slope(x, options), [x, fit.dates ? { per: "week" } : {}]);
  tryCall((y, options) => fit.solve(y, options), [0.5, { from: -9, to: Infinity }]);
  tryCall((x, options) => fit.interval(x, options), [x, band]);
  tryCall(
    (options) => fit.curve(options),
    [{ points: 4, ...band, ...someOf({ from: -1, to: 2 }, random) }],
    (curve) => curve.forEach(inOrder),
  );
  tryCall(
    (y) => fit.solve(y),
    [0.5],
    (roots) => expectWithin(roots, ...(fit.domain as [number, number])),
  );
}

test("polyfit and the methods of its fit answer or refuse", () => {
  fuzz(1200, (random, tryCall) => {
    const { x, y, options } = drawFit(random);
    const records = x.map((at, i) => ({ x: at, y: y[i] }));
    const args = random.below(4) ? [x, y, options] : [records, { x: "x", y: "y", ...options }];
    tryCall(polyfit, args, (fit, given) => {
      expect(fit.coefficients).toHaveLength(fit.degree + 1);
      expect(fit.n + fit.dropped).toBe(given.length);
      expectWithin([fit.r2, ...(fit.pValues ?? [])], 0, 1);
      expectWithin([fit.rss, ...(fit.standardErrors ?? [])], 0, Infinity);
      expect(PolynomialFit.fromJSON(JSON.stringify(fit)).coefficients).toEqual(fit.coefficients);
      tryMethods(fit, random, tryCall);
    });
  });
});

test("a spoilt saved fit is refused, or opens as one that works", () => {
  fuzz(1200, (random, tryCall) => {
    const { x, y, options } = drawFit(random);
    const saved = viaJSON(polyfit(x, y, options));
    const check = (fit) => tryMethods(fit, random, tryCall);
    if (random.below(4)) tryCall(PolynomialFit.fromJSON, [saved], check);
    else tryCall(PolynomialFit.fromJSON, [JSON.stringify(saved)], check, mutateText);
  });
});
