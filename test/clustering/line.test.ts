import { expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

/** The least inertia of any split of the sorted values into k runs, trying every last run. */
function leastInertia(values, weights, k) {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  let least = [0, ...order.map(() => Infinity)];
  for (let run = 0; run < k; run++) {
    const before = least;
    least = before.map((_, end) => {
      let [best, mass, mean, squares] = [Infinity, 0, 0, 0];
      for (let start = end - 1; start >= 0; start--) {
        const [value, weight] = [values[order[start]], weights?.[order[start]] ?? 1];
        squares += ((mass * weight) / (mass + weight)) * (value - mean) ** 2;
        mass += weight;
        mean += (weight / mass) * (value - mean);
        best = Math.min(best, before[start] + squares);
      }
      return best;
    });
  }
  return least.at(-1);
}

test("plain numbers get the best clusters there are", () => {
  forSeeds(300, ({ normal, uniform, pick, below }) => {
    const shape = pick([
      (v) => v,
      (v) => Math.round(4 * v),
      Math.exp,
      (v) => 1e6 + v ** 3,
      (v) => v + 1e4 * below(4),
    ]);
    const values = times(pick([3, 20, 150]), () => shape(normal()));
    const weights = pick([undefined, values.map(() => 10 ** (3 * uniform()))]);
    const k = Math.min(1 + below(25), new Set(values).size);
    const least = leastInertia(values, weights, k);
    expectNear(kmeans(values, { k, weights }).inertia, least, 1e-7 * least + 1e-12);
  });
});

test("more numbers than cuts end within a hundred-thousandth of the best", () => {
  const { normal } = draws(1);
  const values = times(300, () => Math.exp(2 * normal()));
  const copies = times(60_000, (i) => values[i % 300]);
  expectNear(
    kmeans(copies, { k: 12 }).inertia / 200 / leastInertia(values, undefined, 12),
    1,
    1e-5,
  );
});

test("a far number does not blur the splits among the rest", () => {
  expect(kmeans([-1e15, 0, 1, 10, 11, 30, 31], { k: 4 }).centers.flat()).toEqual([
    -1e15, 0.5, 10.5, 30.5,
  ]);
});
