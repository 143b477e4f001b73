import os from "node:os";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { rowsAt } from "../../src/clustering/space/rows.js";
import { binary } from "../../src/generated/clustering.js";
import { configure, polyfit } from "../../src/index.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { RangeQueue } from "../../src/runtime/threads/range-queue.js";
import { expectRefusal } from "../support/expectations.js";
import { runProgram, WITHOUT_WORKERS } from "../support/programs.js";

beforeAll(() => void vi.spyOn(os, "availableParallelism").mockReturnValue(8));
afterEach(() => configure({ threads: Infinity }));

const onPool = (job) => withWorkspace(binary, job, 1e6);

test("every range runs exactly once, round after round", () => {
  const values = onPool((workspace) => {
    const { arena, kernels } = workspace;
    const ones = arena.copyInF64(new Float64Array(40_000).fill(1));
    const { source } = rowsAt(workspace, ones, 40_000, 1);
    kernels.setTransform(source, 0, 0, 2);
    const partials = arena.allocate(16 * 41);
    const ranges = { total: 40_000, rangeSize: 999, partials, partialBytes: 16 };
    for (let round = 0; round < 1000; round++) {
      workspace.forEachRange(kernels.decodeRows, ranges, source, ones);
    }
    expect(arena.shared).toBe(true);
    return new Set(arena.f64(ones, 40_000));
  });
  expect(values).toEqual(new Set([2 ** 1000]));
});

test("a helper takes ranges with its own scratch, and its failure is reported to the caller", () => {
  const seen = [];
  const kernels = {
    work(from, _to, _partial, scratch) {
      seen.push([from, scratch]);
      if (scratch !== 0) throw new Error("trap");
    },
  };
  const caller = new RangeQueue(kernels);
  caller.post(kernels.work, [4, 1, 0, 0, 0, 64, 2]);
  caller.work(0);
  caller.work(0);
  new RangeQueue(kernels, caller.buffer).work(1);
  expect(caller.finish()).toBe(false);
  expect(caller.work(0)).toBe(0);
  expect(seen).toEqual([
    [0, 0],
    [1, 0],
    [2, 64],
  ]);
});

test("after a trap on the pool, the next call gets fresh memory and works", () => {
  let spoiled: unknown;
  const trap = (workspace) => {
    spoiled = workspace.arena;
    workspace.forEachRange(
      workspace.kernels.scaleRows,
      { total: 64, rangeSize: 1 },
      2 ** 32 - 1024,
      1,
      2,
    );
  };
  expectRefusal(() => onPool(trap), "INTERNAL");
  expect(onPool(({ arena }) => arena.shared && arena !== spoiled)).toBe(true);
});

const COUNTING_WORKERS = `
  import os from "node:os";
  import { configure, silhouette } from "quern";
  os.availableParallelism = () => 3;
  const count = { started: 0, ended: 0 };
  process.on("worker", (worker) => (count.started++, worker.on("exit", () => count.ended++)));
  const score = (n) => {
    const x = Array.from({ length: n }, (_, i) => i);
    return silhouette(x, x.map((i) => i % 2)).samples.length;
  };
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;

test("workers start for large calls only, obey configure, and end when idle", () => {
  const output = runProgram(`${COUNTING_WORKERS}
    score(100);
    configure({ threads: 1 });
    score(15000);
    await pause(0);
    console.log(count.started);
    configure({ threads: Infinity });
    score(15000);
    await pause(0);
    while (count.ended < count.started) await pause(50);
    console.log(count.ended, score(15000));`);
  expect(output).toBe("0\n2 15000");
});

test("where workers are denied the caller does all the work", () => {
  const program = `${COUNTING_WORKERS} console.log(score(15000)); await pause(0); console.log(count.started);`;
  expect(runProgram(program, WITHOUT_WORKERS)).toBe("15000\n0");
});

test.each([0, 1.5, "2", null, NaN])("configure refuses %s threads", (threads) => {
  expectRefusal(() => configure({ threads }), "INVALID_OPTION", "threads");
});

test.each([1, 2])(
  "on %i threads, a getter that calls quern does not disturb the call that reads it",
  (threads) => {
    const output = runProgram(`
    import { configure, kmeans, polyfit } from "quern";
    configure({ threads: ${threads} });
    const many = Array.from({ length: 900000 }, (_, i) => i);
    let inner;
    const records = many.map((x) => x % 1000 ? { x, y: 2 * x + 1 } : { x, get y() {
      inner ??= kmeans(many, { k: 3 });
      return 2 * x + 1;
    } });
    console.log(Math.round(polyfit(records, { x: "x", y: "y", degree: 4 }).predict(10)), inner.k);`);
    expect(output).toBe("21 3");
  },
);

test.each([1, 8])("on %i threads, predict names the first flaw", (threads) => {
  const x = Array.from({ length: 900_000 }, (_, i) => (i === 100 ? NaN : i === 30_000 ? "a" : i));
  const fit = polyfit(
    x.slice(0, 99),
    x.slice(0, 99).map((v) => v % 3),
    { degree: 15 },
  );
  configure({ threads });
  expectRefusal(() => fit.predict(x), "INVALID_INPUT", "x[100]");
});
