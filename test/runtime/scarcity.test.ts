// Threads only ever make a call faster. Each program here lacks something that they need.
import { execFileSync } from "node:child_process";
import { beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/data.js";
import { runProgram } from "../support/programs.js";

/** Prints a hash of some results that would use threads, and how many workers were started. */
const programWith = (setup = "") => `
  process.getBuiltinModule("node:os").availableParallelism = () => 2;
  ${setup}
  const [quern, promised] = [await import("quern"), await import("quern/async")];
  let workers = 0;
  process.on("worker", () => workers++);
  const x = Float64Array.from({ length: 30000 }, (_, i) => (i * i) % 1009);
  const calls = (q) => [q.silhouette(x, x.map((v) => v % 3)), q.polyfit(x, x.map(Math.sqrt)), q.apriori([[1, 2], [1, 2]]), q.priorities([[1]])];
  const results = [calls(quern), await Promise.all(calls(promised)), calls(quern)].map((found) => JSON.stringify(found));
  console.log(new Set(results).size, (await import("node:crypto")).hash("md5", results[0]), workers);`;

let bits: string;
beforeAll(() => {
  bits = `1 ${runProgram(programWith()).split(" ")[1]}`;
});

test("without SharedArrayBuffer, async still has a plain worker for each analysis", () => {
  expect(
    runProgram(programWith('if (globalThis.SharedArrayBuffer) throw "it is there";'), [
      "--no-harmony-sharedarraybuffer",
    ]),
  ).toBe(`${bits} 4`);
});

test.each([
  [
    "SharedArrayBuffer is deleted, which stops Node's workers",
    "delete globalThis.SharedArrayBuffer;",
  ],
  [
    "a shared memory is refused",
    `WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, [sizes]) { if (sizes.shared) throw new RangeError("no"); return new Memory(sizes); } });`,
  ],
  [
    "asking for Node's modules throws",
    `process.getBuiltinModule = () => { throw new Error("no"); };`,
  ],
])("where %s, the bits are the same", (_, setup) => {
  expect(runProgram(programWith(setup))).toContain(bits);
});

describe.runIf(process.platform === "linux")("with a limit on address space", () => {
  const runWithin = (gibibytes, source, ...flags) =>
    execFileSync(
      "sh",
      [
        "-c",
        `ulimit -v ${gibibytes << 20}; exec "$@"`,
        "sh",
        process.execPath,
        ...flags,
        "--input-type=module",
        "--eval",
        source,
      ],
      { cwd: root, encoding: "utf8" },
    ).trim();

  test.each([[12, 0], [16, 0], [24, 4], [64]])(
    "of %i GiB, the bits are the same",
    (gibibytes, workers) => {
      expect(runWithin(gibibytes, programWith())).toContain(`${bits} ${workers ?? ""}`);
    },
  );

  test("that leaves room for no memory, the error names a remedy that works", () => {
    const program = `import { polyfit } from "quern/async";
      for (let i = 0; i < 2; i++) console.log(await polyfit([1, 2], [1, 2]).then(String, (error) => error.message));`;
    expect(runWithin(2, program)).toMatch(/^(.*ulimit -v.*--disable-wasm-trap-handler.*\n?){2}$/);
    expect(runWithin(8, programWith(), "--disable-wasm-trap-handler")).toBe(`${bits} 0`);
  });
});

test.each([
  [2, 3],
  [64, 15],
])(
  "where 64 cores are reported and %i get busy, a long call starts %i helpers",
  (real, helpers) => {
    const program = `
    import { configure, silhouette } from "quern";
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    let started = 0;
    // The helpers only count, and the clock runs fast, so that this takes a moment on any machine.
    process.getBuiltinModule("node:worker_threads").Worker = class extends Worker {
      constructor() { super("", { eval: true }); started++; }
    };
    let [now, used] = [0, 0];
    performance.now = () => { used += 50_000 * Math.min(${real}, started + 1); return (now += 50); };
    process.cpuUsage = () => ({ user: used, system: 0 });
    process.getBuiltinModule("node:os").availableParallelism = () => 64;
    configure({ threads: 16 });
    const x = Float64Array.from({ length: 40000 }, (_, i) => i);
    silhouette(x, x.map((i) => i % 2));
    console.log(started);`;
    expect(runProgram(program)).toBe(String(helpers));
  },
);
