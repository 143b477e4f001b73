import { afterEach, describe, expect, test } from "vitest";
import * as promised from "../../src/async/index.js";
import * as quern from "../../src/index.js";
import { melons, shopBaskets, teachers } from "../support/data.js";
import { draws, times } from "../support/random.js";

afterEach(() => quern.configure({ threads: Infinity }));

const lunch = () => ({ name: "Lunch", alternatives: ["soup", "salad"] });
const records = () =>
  melons().map(([density, sugar], i) => ({ density, sugar, day: new Date(i * 864e5) }));
const shared = (values) => {
  const copy = new Float64Array(new SharedArrayBuffer(8 * values.length));
  copy.set(values);
  return copy;
};

const CALLS = [
  ["polyfit", () => [Float32Array.of(1, 2, 3, 4), [1, 4, null, 17], { missing: "drop" }]],
  ["polyfit", () => [records(), { x: "day", y: "sugar", weights: "density" }]],
  ["regress", () => [records(), { features: ["day", "density"], y: "sugar" }]],
  ["kmeans", () => [records(), { features: ["density", "sugar"] }]],
  ["kmeans", () => [Buffer.from([0, 1, 9, 10]), { init: shared([0, 8]) }]],
  ["kmeans", () => [shared([0, 1, 9, 10, 4]), { k: 2, weights: [1, 2, 3, 4, 0] }]],
  [
    "silhouette",
    () => [{ data: shared(melons().flat()), columns: 2 }, times(30, (i) => "ab"[i % 2])],
  ],
  ["standardize", () => [Int16Array.of(1, 2, 6)]],
  ["frequentItemsets", () => [shopBaskets(), { top: 5, ignore: ["啤酒"] }]],
  ["apriori", () => [shopBaskets(), { measures: ["fisher"] }]],
  [
    "priorities",
    () => [
      [
        [1, 3, 2],
        ["1/3", 1, 5],
        [0.5, 0.2, 1],
      ],
      { randomIndex: [0, 0, 0.5] },
    ],
  ],
  ["prioritiesBatch", () => [Float64Array.of(1, 3, 1 / 3, 1), 2]],
  ["ahp", () => [teachers(), { synthesis: "ideal" }]],
  ["questions", () => [lunch()]],
  ["answer", () => [lunch(), { path: ["Lunch"], a: "soup", b: "salad" }, 3]],
];

function spoil(value) {
  if (ArrayBuffer.isView(value)) value.fill(7);
  else if (typeof value === "object" && value !== null) {
    for (const key of Object.keys(value)) {
      spoil(value[key]);
      value[key] = 7;
    }
  }
}

test("it exports all that quern does, with the same classes and a promise for each analysis", () => {
  expect(Object.keys(promised).sort()).toEqual(Object.keys(quern).sort());
  const own = Object.keys(quern).filter((name) => promised[name] !== quern[name]);
  const analyses = Object.keys(quern).filter((name) => /^[a-z]/.test(name) && name !== "configure");
  expect(own).toEqual(analyses);
  expect(new Set(CALLS.map(([name]) => name))).toEqual(new Set(analyses));
});

test.each(CALLS)(
  "%s gives the synchronous result, whatever then happens to its input",
  async (name, input) => {
    const expected = quern[name](...input());
    const args = input();
    // The first call takes the only worker, so that the second must wait with its own copy.
    quern.configure({ threads: 1 });
    const calls = [promised[name](...input()), promised[name](...args)];
    expect(args).toEqual(input());
    spoil(args);
    const [, found] = await Promise.all(calls);
    expect(found).toStrictEqual(expected);
    expect(JSON.stringify(found)).toBe(JSON.stringify(expected));
  },
);

test.each([
  [
    "polyfit",
    [
      [1, 2, 3],
      [1, null, 3],
    ],
  ],
  [
    "polyfit",
    [
      [
        { a: 1, b: 2 },
        { a: new Date(NaN), b: 3 },
      ],
      { x: "a", y: "b" },
    ],
  ],
  [
    "polyfit",
    [
      [1, "2"],
      [NaN, 2],
    ],
  ],
  ["polyfit", [[1, 2], [1, 2], { weights: [1, -1] }]],
  ["polyfit", [[1, 1], [1, 2], { degree: 1 }]],
  ["kmeans", [Float64Array.of(1, Infinity)]],
  ["kmeans", [[1, 2], { kk: 2 }]],
  ["kmeans", [[1, 2], null]],
  ["apriori", [times(3, () => times(40, (i) => i)), { minCount: 2 }]],
  ["prioritiesBatch", [[1, 3, 3, 1], 2]],
  ["ahp", [lunch()]],
])("%s rejects with the synchronous error (%#)", async (name, args) => {
  const expected = await (async () => quern[name](...args))().catch((error) => error);
  const found = await promised[name](...args).catch((error) => error);
  expect(found).toBeInstanceOf(quern.QuernError);
  expect([found.code, found.message]).toEqual([expected.code, expected.message]);
});

test.each([{ signal: {} }, { signal: null }, { onProgress: 1 }])(
  "%j is refused",
  async (options) => {
    await expect(promised.kmeans([1, 2], options)).rejects.toMatchObject({
      code: "INVALID_OPTION",
    });
  },
);

test("calls made at once all finish, among them failing and cancelled ones", async () => {
  const outcomes = await Promise.allSettled(
    times(600, (i) => {
      const controller = new AbortController();
      const { signal } = controller;
      const call = [
        () =>
          promised.polyfit([0, 1], [0, i], { signal }).then((fit) => Math.round(fit.predict(1))),
        () => promised.kmeans([i], { k: 1, signal }).then(({ centers }) => centers[0][0]),
        () => promised.kmeans([i], { k: 2, signal }),
      ][i % 3]();
      if (i % 5 === 0) controller.abort();
      return call;
    }),
  );
  expect(outcomes.map(({ value, reason }) => value ?? reason.name)).toEqual(
    times(600, (i) => (i % 5 === 0 ? "AbortError" : i % 3 === 2 ? "QuernError" : i)),
  );
});

describe("a long call", () => {
  const { blobs, below } = draws(1);
  const points = blobs(60_000, 8, 4, 1);
  const labels = points.map((_, i) => i % 2);
  const baskets = times(2000, () => times(30, (q) => 2 * q + (below(4) ? 0 : 1)));
  const x = new Float64Array(3e6).map((_, i) => i);

  test.each([
    ["polyfit", [x, x], {}, ["checking", "fitting", "refining"]],
    ["kmeans", [points.slice(0, 9000)], { maxK: 3 }, ["choosing k", "searching", "iterating"]],
    [
      "silhouette",
      [points.slice(0, 9000), labels.slice(0, 9000)],
      {},
      ["within clusters", "between clusters"],
    ],
    ["apriori", [baskets], {}, ["choosing a count", "mining", "making rules"]],
    ["prioritiesBatch", [new Float64Array(9e5).fill(1), 3], {}, ["weighing"]],
  ])(
    "of %s reports its phases, with a fraction that rises to 1",
    async (name, args, options, phases) => {
      const reports = [];
      await promised[name](...args, { ...options, onProgress: (report) => reports.push(report) });
      const named = [...new Set(reports.map(({ phase }) => phase))].filter(
        (phase) => phase !== "preparing",
      );
      expect(named).toEqual([...phases, "done"]);
      const fractions = reports.map(({ fraction }) => fraction);
      expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
      expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
    },
  );

  test("rejects as soon as it is aborted, reports no more, and leaves the worker to the next", async () => {
    quern.configure({ threads: 1 });
    const controller = new AbortController();
    const events = [];
    const onProgress = ({ fraction }) => {
      if (controller.signal.aborted) events.push("late report");
      if (fraction === 0) return;
      controller.abort("enough");
      setTimeout(() => events.push("next task"));
    };
    const error = await promised
      .silhouette(points, labels, { signal: controller.signal, onProgress })
      .catch((error) => error);
    expect([error.name, error.cause, events]).toEqual(["AbortError", "enough", []]);
    expect((await promised.kmeans([1, 3], { k: 1 })).centers).toEqual([[2]]);
    expect(events).not.toContain("late report");
  });

  test("rejects with the error of its onProgress", async () => {
    const onProgress = () => {
      throw new RangeError("mine");
    };
    await expect(promised.silhouette(points, labels, { onProgress })).rejects.toThrow("mine");
  });
});

test("a signal that is aborted already, or by a timeout, gives an AbortError", async () => {
  const signal = AbortSignal.abort(new DOMException("late", "TimeoutError"));
  await expect(promised.kmeans([1, 2], { signal })).rejects.toMatchObject({ name: "AbortError" });
});

test("an abort while the input is still being read is not lost", async () => {
  const controller = new AbortController();
  function* baskets() {
    controller.abort();
    yield [1, 2];
  }
  await expect(promised.apriori(baskets(), { signal: controller.signal })).rejects.toMatchObject({
    name: "AbortError",
  });
});

test("inherited options count beside a signal, as they do without", async () => {
  const options = Object.assign(Object.create({ degree: 1 }), {
    signal: new AbortController().signal,
  });
  expect((await promised.polyfit([0, 1, 2, 3], [0, 1, 4, 9], options)).degree).toBe(1);
});
