import { expect, test } from "vitest";
import { runProgram, WITHOUT_WORKERS } from "../support/programs.js";

const WATCHING = `
  import { configure, kmeans, silhouette } from "quern/async";
  const [started, ended] = [[], []];
  process.on("worker", (worker) => (started.push(worker), worker.on("exit", () => ended.push(worker))));
  const x = Array.from({ length: 200000 }, (_, i) => i);
  const long = (options) => silhouette(x, x.map((i) => i % 2), options);
  const short = async () => (await kmeans([1, 3], { k: 1 })).centers[0][0];
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;

test("a call keeps the process alive, and an idle worker does not", () => {
  const output = runProgram(`${WATCHING}
    short().then(console.log);
    process.on("exit", () => console.log(started.length, ended.length));`);
  expect(output).toBe("2\n1 0");
});

test("calls in a row share a worker, which ends when idle", () => {
  const output = runProgram(`${WATCHING}
    for (let i = 0; i < 20; i++) await short();
    while (ended.length === 0) await pause(50);
    console.log(started.length, await short(), started.length);`);
  expect(output).toBe("1 2 2");
});

test("a worker that dies gives an error, and the calls behind it and after it work", () => {
  const output = runProgram(`${WATCHING}
    configure({ threads: 1 });
    const doomed = long({ onProgress: () => started[0].terminate() }).catch((error) => error.code);
    console.log(...(await Promise.all([doomed, short()])), await short());`);
  expect(output).toBe("INTERNAL 2 2");
});

test("if one dies as it starts, the calling thread runs the call", () => {
  const output = runProgram(`${WATCHING}
    process.once("worker", (worker) => worker.terminate());
    console.log(await short().catch((error) => error.code), await short());`);
  expect(output).toBe("2 2");
});

test("a short call need not wait for a long one, and an aborted one lets the process end", () => {
  const output = runProgram(`${WATCHING}
    process.getBuiltinModule("node:os").availableParallelism = () => 2;
    const controller = new AbortController();
    const first = long({ signal: controller.signal }).catch((error) => error.name);
    console.log(await Promise.race([first, short()]));
    controller.abort();
    console.log(await first);`);
  expect(output).toBe("2\nAbortError");
});

test("where workers are denied the calling thread runs the call", () => {
  const program = `${WATCHING}
    console.log(await short(), await kmeans([1], { k: 2 }).catch((error) => error.code), started.length);`;
  expect(runProgram(program, WITHOUT_WORKERS)).toBe("2 TOO_FEW_POINTS 0");
});

test("a small call passes large ones that hold every thread", () => {
  const output = runProgram(`${WATCHING}
    configure({ threads: 2 });
    const controller = new AbortController();
    const large = [1, 2, 3].map(() => long({ signal: controller.signal }).catch((error) => error.name));
    console.log(await Promise.race([...large, Promise.all([short(), short(), short()])]));
    controller.abort();`);
  expect(output).toBe("[ 2, 2, 2 ]");
});

test.each([[[]], [WITHOUT_WORKERS]])("a call settles under fake timers (%j)", (flags) => {
  const output = runProgram(
    `${WATCHING}
    const real = setTimeout;
    let idle;
    globalThis.setTimeout = (callback) => ((idle = callback), real(() => {}));
    await short();
    // As with fake timers, none fires any more, and the one that is set cannot be cleared.
    globalThis.setTimeout = () => ({ unref() {} });
    globalThis.clearTimeout = () => {};
    const call = short();
    idle?.();
    console.log(await call);`,
    flags,
  );
  expect(output).toBe("2");
});

test("calls that share a signal leave no warning and no listener", () => {
  const output = runProgram(`${WATCHING}
    import { getEventListeners } from "node:events";
    process.on("warning", () => console.log("warned"));
    const controller = new AbortController();
    const { signal } = controller;
    const many = () => Array.from({ length: 50 }, () => kmeans([1, 3], { k: 1, signal }).catch((error) => error.name));
    await Promise.all(many());
    const [left, calls] = [getEventListeners(signal, "abort").length, many()];
    controller.abort();
    console.log(left, ...new Set(await Promise.all(calls)));`);
  expect(output).toBe("0 AbortError");
});
