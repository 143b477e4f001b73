import { expect, test, vi } from "vitest";
import { polyfit } from "../../src/index.js";
import { expectRefusal, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

/** Clenshaw's rule on a saved fit, step by step as assembly/regression/basis.ts defines it. */
function plainPredictor(fit) {
  const { basis, factors } = fit.toJSON().state;
  const [xScale, yScale, yShift, , throughOrigin, back, ...steps] = basis;
  const terms = factors.length / 2;
  return (x) => {
    const u = x * xScale;
    let [last, older] = [factors[terms - 1], 0];
    for (let k = terms - 2; k >= 0; k--) {
      const rise = (u - steps[2 * k]) * steps[2 * k + 1];
      [last, older] = [factors[k] - back * older + rise * last, last];
    }
    return ((throughOrigin ? last * u : last) + yShift) / yScale;
  };
}

test("predict rounds as Clenshaw's plain rule does, in any basis and at any scale", () => {
  forSeeds(300, ({ uniform, normal, below, pick }) => {
    const [xUnit, yUnit] = times(2, () => pick([1, 1e-5, 1e100, 1e-119, 1e122, 1e-280, 1e280]));
    const [xOffset, yOffset] = times(2, () => pick([0, -0.5, 2000]));
    const x = times(40, (i) => xUnit * (xOffset + (i === 0 ? pick([1, 1000]) : uniform())));
    const y = x.map(() => yUnit * (yOffset + normal()));
    const intercept = pick([true, true, false]);
    const fit = polyfit(x, y, { degree: below(13) + Number(!intercept), intercept });
    const probes = times(below(20), () => xUnit * (xOffset + 1.2 * uniform() - 0.1));
    const expected = probes.map(plainPredictor(fit));
    expect([...fit.predict(probes)]).toEqual(expected);
    expect(probes.map((probe) => fit.predict(probe))).toEqual(expected);
  });
});

const cubic = (options) => polyfit([0, 1, 2, 3, 4], [1, 3, 2, 7, 5], { degree: 3, ...options });

// Around a range, a window, and the length from which the result is not cleared first.
test.each([4095, 4097, 8192, 8193, 16_383, 16_384, 24_577])(
  "predict fills an array of its own for %i x, with or without Node's Buffer",
  (length) => {
    const x = Float32Array.from({ length }, draws(length).normal);
    const expected = Float64Array.from(x, plainPredictor(cubic()));
    const found = cubic().predict(x);
    vi.stubGlobal("Buffer", undefined);
    const foundWithout = cubic().predict(x);
    vi.unstubAllGlobals();
    expect([found, foundWithout, found.buffer.byteLength]).toEqual([
      expected,
      expected,
      8 * length,
    ]);
  },
);

test.each([{}, { degree: 0 }, { degree: 1 }, { intercept: false }])(
  "a fit with %j finds a bad x in every place, and forgets it by the next call",
  (options) => {
    const fit = cubic(options);
    for (const at of [...times(11, (i) => i), 4096, 8191, 8192, 9000]) {
      for (const bad of [NaN, Infinity, -Infinity]) {
        const x = new Float64Array(at < 11 ? 11 : 9001).fill(bad, at, at + 1);
        expectRefusal(() => fit.predict(x), "INVALID_INPUT", `x[${at}] is ${bad}`);
        expect(fit.predict(x.subarray(0, at))).toHaveLength(at);
      }
    }
  },
);

test("an overflow is named wherever it lies, for the curve and for its band", () => {
  for (const at of [0, 7, 4100, 8999]) {
    const far = (value) => new Float64Array(9000).fill(value, at, at + 1);
    expectRefusal(() => cubic().predict(far(1e200)), "LIMIT", `x[${at}] is 1e+200`);
    expectRefusal(() => cubic().interval(far(1e80)), "LIMIT", `x[${at}] is 1e+80`);
  }
});
