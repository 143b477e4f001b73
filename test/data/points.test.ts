// Tensors, pictures and Arrow's lists give what the same rows give.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import * as offloaded from "../../src/async/index.js";
import { kmeans, silhouette } from "../../src/index.js";
import { forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

test("tensors of any order, and vectors of lists, are rows", () => {
  forSeeds(20, ({ below, pick }) => {
    const [count, width] = [10 + below(300), pick([1, 2, 5, 40])];
    const rows = times(count, () => times(width, () => below(1000)));
    const data = Float32Array.from(rows.flat());
    const transposed = times(width, (j) => rows.map((row) => row[j])).flat();
    const padded = [NaN, ...rows.flatMap((row) => [...row, NaN])];
    const ipc = (type) =>
      flechette.tableToIPC(
        flechette.tableFromArrays(
          { v: [rows[0], ...rows] },
          { types: { v: type }, maxBatchRows: pick([3, 1000]) },
        ),
      );
    const fixed = flechette.fixedSizeList(flechette.float32(), width);
    const forms = [
      { data, dims: [count, width], stride: () => [width, 1] },
      { data: BigInt64Array.from(rows.flat(), BigInt), shape: [count, width] },
      { data: Int16Array.from(transposed), shape: [count, width], stride: [1, count] },
      { data: transposed, shape: [count, width], order: "column-major" },
      {
        data: Float64Array.from(padded),
        shape: [count, width],
        strides: [width + 1, 1],
        offset: 1,
      },
      { data: padded, shape: [count, width], strides: [width + 1, 1], offset: 1 },
      arrow.tableFromIPC(ipc(fixed)).getChild("v").slice(1),
      arrow
        .tableFromIPC(ipc(flechette.list(flechette.int32())))
        .getChild("v")
        .slice(1),
      flechette.columnFromArray(rows, fixed, { maxBatchRows: 8 }),
    ];
    const model = kmeans(rows, { k: 3 });
    for (const form of forms) {
      expect(kmeans(form, { k: 3 })).toEqual(model);
      expect(model.predict(form)).toEqual(model.labels);
    }
  });
});

test.each([
  [{ data: new Float32Array(8), dims: [2, 2, 2] }, "Reshape or pool"],
  [{ data: new Float32Array(7), dims: [4, 2] }, "7 values; expected 8"],
  [{ data: new Float32Array(16), shape: [4, 2], stride: [4, 2] }, "strides 4 and 2"],
  [{ data: new Float32Array(8), shape: [4, 2], stride: [-2, 1], offset: 6 }, "strides -2 and 1"],
  [{ data: new Uint16Array(8), dims: [4, 2], type: "float16" }, "Convert the tensor to float32"],
  [
    { data: Float32Array.of(1, 2, 3, NaN), shape: [2, 2], stride: [1, 2] },
    "row 1, column 1 is NaN",
  ],
  [{ data: new Uint8Array(8), width: 2, height: 2 }, "expected 3 or 4 for each"],
  [{ data: new Uint8Array(16), width: 2, height: 2 }, "has no row that counts"],
])("%j is refused", (points, message) => {
  expect(() => kmeans(points, { k: 1 })).toThrow(message);
});

test("a picture has three columns, and a transparent pixel gets the label -1", async () => {
  const { below } = draws(1);
  const pixels = times(600, (i) => [
    below(256),
    below(256),
    below(256),
    i % 7 ? 1 + below(255) : 0,
  ]);
  const picture = { data: Uint8ClampedArray.from(pixels.flat()), width: 30, height: 20 };
  const before = picture.data.slice();
  const rows = pixels.map((pixel) => (pixel[3] ? pixel.slice(0, 3) : null));
  const expected = kmeans(rows, { k: 4, missing: "drop" });
  expect(expected.labels[7]).toBe(-1);
  expect(kmeans(picture, { k: 4 })).toEqual(expected);
  expect(await offloaded.kmeans(picture, { k: 4 })).toEqual(expected);
  expect(expected.predict(picture)).toEqual(expected.labels);
  expect(silhouette(picture, expected.labels)).toEqual(
    silhouette(rows, expected.labels, { missing: "drop" }),
  );
  expect(picture.data).toEqual(before);
  const colours = pixels.map((pixel) => pixel.slice(0, 3));
  for (const data of [colours.flat(), colours.flatMap((colour) => [...colour, 255])])
    expect(kmeans({ ...picture, data: Uint8Array.from(data) }, { k: 4 })).toEqual(
      kmeans(colours, { k: 4 }),
    );
});

test("what is not a point's value is never judged", async () => {
  const data = BigInt64Array.of(1n, 2n ** 60n + 1n, 3n, 2n ** 60n + 1n);
  expect((await offloaded.kmeans({ data, columns: 1, stride: 2 }, { k: 1 })).centers).toEqual([
    [2],
  ]);
  const absent = flechette.columnFromArray([null, null], flechette.timestamp());
  expect(() => kmeans(absent, { missing: "drop" })).toThrow("no row that counts");
});
