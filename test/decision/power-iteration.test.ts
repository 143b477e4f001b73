import { expect, test } from "vitest";
import { priorities, prioritiesBatch } from "../../src/index.js";
import { enclosure, plainEigen } from "../references/eigen.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, reciprocal, times } from "../support/random.js";

// Around the tile of 4 rows.
test.each([1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 33])("%i items match plain power iteration", (n) => {
  const matrix = reciprocal(n, draws(n).judgment);
  const { weights, lambda } = plainEigen(matrix);
  const found = priorities(matrix);
  expectNear(found.weights, weights);
  expectNear(found.lambdaMax, lambda, 1e-12 * lambda);
});

test.each([3, 4, 5, 8, 16, 50, 200])(
  "with %i items λ is certain to 1e-11, however cyclic they are",
  (n) => {
    forSeeds(n < 50 ? 40 : 2, ({ uniform, pick, below }) => {
      const period = 3 + below(n - 2);
      for (const upper of [
        () => 1000 ** (2 * uniform() - 1),
        () => pick([1000, 0.001]),
        (i, j) =>
          j < period && j === i + 1 ? 1000 : i === 0 && j === period - 1 ? 0.001 : 1 + below(2),
        () => pick([1, 1, 1, 1, 1, 1, 1e12, 1e-12]),
      ]) {
        const matrix = reciprocal(n, upper);
        const { weights, lambdaMax } = priorities(matrix);
        expectNear(enclosure(matrix, weights), [lambdaMax, lambdaMax], 1e-11 * lambdaMax);
      }
    });
  },
);

// Around the two lanes, a range and a window; neighbours converge at very different rates.
test.each([0, 1, 2, 3, 657, 1313, 1400])(
  "a batch of %i gives each matrix the bits it has alone",
  (count) => {
    const { judgment, pick } = draws(count);
    const matrices = times(count, () =>
      reciprocal(5, pick([judgment, () => 1, () => pick([900, 1 / 900])])),
    );
    for (const method of ["eigenvector", "geometric", "columnMean"]) {
      const alone = matrices.map((matrix) => priorities(matrix, { method }));
      expect(viaJSON(prioritiesBatch(Float64Array.from(matrices.flat(2)), 5, { method }))).toEqual({
        weights: alone.flatMap(({ weights }) => weights),
        lambdaMax: alone.map(({ lambdaMax }) => lambdaMax),
        cr: alone.map(({ cr }) => cr),
      });
    }
  },
);

test("a batch makes rounded pairs exact, and names a matrix that is wrong", () => {
  expect([...prioritiesBatch([1, 1, 1, 1, 1, 3, 0.33, 1], 2).weights]).toEqual([
    0.5, 0.5, 0.75, 0.25,
  ]);
  for (const wrong of [
    [1, 3, 0.5, 1],
    [1, -1, -1, 1],
    [1, NaN, 1, 1],
    [2, 1, 1, 1],
  ]) {
    expectRefusal(() => prioritiesBatch([1, 1, 1, 1, ...wrong], 2), "INVALID_INPUT", "matrix 1");
  }
  expectRefusal(() => prioritiesBatch([1, 1, 1], 2), "INVALID_INPUT", "multiple of 4");
  expectRefusal(() => prioritiesBatch([1], 0), "INVALID_INPUT", "n is 0");
});

test("a batch finds a wrong entry in every place of either lane, and in a last matrix alone", () => {
  const valid = times(3, (m) => reciprocal(3, draws(m).judgment)).flat(2);
  valid.forEach((entry, at) => {
    const [m, i, j] = [Math.floor(at / 9), Math.floor(at / 3) % 3, at % 3];
    const mirror = 9 * m + 3 * j + i;
    for (const [forth, back, code] of [
      [2 * entry, valid[mirror], "INVALID_INPUT"],
      [NaN, valid[mirror], "INVALID_INPUT"],
      [-2, -0.5, "INVALID_INPUT"],
      [2 ** 40, 2 ** -40, "LIMIT"],
    ]) {
      const data = Float64Array.from(valid);
      data[mirror] = back;
      data[at] = forth;
      expectRefusal(() => prioritiesBatch(data, 3), code, `matrix ${m}`);
    }
  });
});

test.each([1, 2, 3, 4, 5, 9])("the column means of %i items match the plain sums", (n) => {
  const matrix = reciprocal(n, draws(n).judgment);
  const totals = times(n, (j) => matrix.reduce((sum, row) => sum + row[j], 0));
  expectNear(
    priorities(matrix, { method: "columnMean" }).weights,
    matrix.map((row) => row.reduce((sum, entry, j) => sum + entry / totals[j], 0) / n),
    1e-15,
  );
});
