import { expect, test } from "vitest";
import { binary } from "../../src/generated/regression.js";
import { polyfit } from "../../src/index.js";
import { layOutBins } from "../../src/regression/errors/bins.js";
import { ErrorGrid } from "../../src/regression/errors/error-grid.js";
import { preparePolyfit } from "../../src/regression/polyfit.js";
import { runFit } from "../../src/regression/polynomial/least-squares.js";
import { inBasisUnits } from "../../src/regression/polynomial/model.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { lineDeviance } from "../references/correlated-errors.js";
import { expectNear } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
import { wandering } from "../support/trends.js";

const flatFit = (x, y, options) => runFit(preparePolyfit(x, y, options).job);
const column = (bins, place) => bins.filter((_, i) => i % 3 === place);

test.each([
  [12, false],
  [33, true],
  [40, false],
])(
  "on %i uneven, weighted points every model has the dense deviance (backwards: %s)",
  (n, back) => {
    const { uniform, normal } = draws(n);
    const x = times(n, (i) => i + 0.7 * uniform());
    const weights = x.map(() => 0.2 + uniform());
    const { model, residuals } = flatFit(x, wandering(n, 0.8, normal), { degree: 1, weights });
    const [u, w, r] = times(3, (place) => column(residuals.bins, place));
    withWorkspace(binary, (workspace) => {
      const { arena, kernels } = workspace;
      const [basis, inverse] = [inBasisUnits(model.basis), model.inverse].map((list) =>
        arena.copyInF64(list),
      );
      const bins = layOutBins(workspace, residuals.bins, { basis, inverse, count: 2 });
      const { pointer } = new ErrorGrid(workspace, bins, 2, back);
      const white = lineDeviance(u, r, (i, j) => Number(i === j) / w[i]);
      expect(arena.i32At(pointer)).toBeGreaterThan(30);
      for (let index = 2; index < arena.i32At(pointer); index++) {
        const [decay, smooth, noise] = arena.numbers(pointer + 32 + 8 * 20 * index, 3);
        const dense = lineDeviance(u, r, (i, j) => {
          const t = decay * Math.abs(u[i] - u[j]);
          return (1 + smooth * t) * Math.exp(-t) + (i === j ? noise / w[i] : 0);
        });
        const filtered = [index, 0].map((chosen) => kernels.devianceOf(pointer, chosen, 2, 1));
        expectNear(filtered[0] - filtered[1], dense - white, 1e-5);
      }
    });
  },
);

test.each([1, 2, 3, 127, 128, 129, 9001])(
  "the bins of %i points hold their weight and residuals",
  (n) => {
    const { uniform, normal, shuffled } = draws(n);
    const x = shuffled(times(n, (i) => 1 + i / n));
    const y = x.map((v) => 1.5 + (v - 1.5) ** 2 + 0.01 * normal());
    const weights = x.map(() => 1 + uniform());
    const options = { degree: Math.min(n - 1, 2), weights };
    const { model, residuals } = flatFit(x, y, options);
    const [u, w, r] = times(3, (place) => column(residuals.bins, place));
    expect(u.length).toBeLessThanOrEqual(128);
    expect(u.length).toBeGreaterThanOrEqual(Math.min(n, 110));
    expect(u).toEqual(u.toSorted((a, b) => a - b));

    const fitted = polyfit(x, y, options).predict(x);
    const order = [...x.keys()].sort((a, b) => x[a] - x[b]);
    w.forEach((weight, bin) => {
      let [total, residual] = [0, 0];
      while (total < weight - 1e-9) {
        const i = order.shift();
        total += weights[i];
        residual += weights[i] * (y[i] - fitted[i]) * model.basis[1];
      }
      expectNear([weight, r[bin]], [total, residual / total], 1e-11);
    });
    expect(order).toEqual([]);
  },
);
