import { expect, test } from "vitest";
import asconfig from "../../asconfig.json" with { type: "json" };
import { compileKernels } from "../../scripts/compile-kernels.js";
import { ARENA_START, Arena } from "../../src/runtime/memory/arena.js";
import { bytesOf } from "../../src/runtime/memory/binary.js";
import { runProgram } from "../support/programs.js";

const targets = Object.entries(asconfig.targets);
const binaryOf = async (name) => (await import(`../../src/generated/${name}.ts`)).binary;

test("patching one byte gives the compiler's own build for shared memory", async () => {
  const { bytes } = await compileKernels("regression", "--sharedMemory", "--enable", "threads");
  expect(Buffer.from(bytesOf(await binaryOf("regression"), true)).equals(bytes)).toBe(true);
});

test.each(targets)("the constants of %s stay in their slot", async (name, { memoryBase }) => {
  const bases = targets.map(([, target]) => target.memoryBase);
  const end = Math.min(ARENA_START, ...bases.filter((base) => base > memoryBase));
  const arena = new Arena(false);
  const bytes = new Uint8Array(arena.memory.buffer).fill(0xa5);
  arena.kernelsOf(await binaryOf(name));
  expect(bytes.every((byte, at) => byte === 0xa5 || (at >= memoryBase && at < end))).toBe(true);
});

test("importing compiles nothing, and a call compiles only its own analysis", () => {
  const output = runProgram(`
    let compiled = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct: (target, args) => (compiled++, new target(...args)),
    });
    const { priorities } = await import("quern");
    const before = compiled;
    priorities([[1]]);
    priorities([[1]]);
    console.log(before, compiled);`);
  expect(output).toBe("0 1");
});

test("a runtime without WebAssembly gets a clear error", () => {
  const output = runProgram(`
    import { priorities } from "quern";
    delete globalThis.WebAssembly;
    try { priorities([[1]]); } catch (error) { console.log(error.code, error.message); }`);
  expect(output).toMatch(/^UNSUPPORTED quern needs WebAssembly SIMD/);
});
