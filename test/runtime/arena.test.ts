import { expect, test, vi } from "vitest";
import { binary } from "../../src/generated/regression.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { ARENA_START, Arena } from "../../src/runtime/memory/arena.js";
import { expectRefusal } from "../support/expectations.js";

test("a scope frees its blocks on return and on a throw", () => {
  const arena = new Arena(false);
  expect(arena.scoped(() => arena.allocate(100))).toBe(ARENA_START);
  expect(() => arena.scoped(() => expect.fail(`at ${arena.allocate(100)}`))).toThrow();
  expect(arena.allocate(1)).toBe(ARENA_START);
});

test.each([false, true])("contents survive growth (shared: %s)", (shared) => {
  const arena = new Arena(shared);
  const first = arena.copyInF64([1.5, 2.5]);
  const second = arena.zeros(1 << 20);
  expect(arena.numbers(first, 2)).toEqual([1.5, 2.5]);
  expect(arena.i32(second, 1 << 18).every((value) => value === 0)).toBe(true);
});

test("kernels work on addresses above 2 GiB", () => {
  const product = withWorkspace(binary, ({ arena, kernels }) => {
    arena.allocate(2 ** 31);
    const values = arena.copyInF64([1, 2, 3, 4, 5]);
    return kernels.dot(values, values, 5);
  });
  expect(product).toBe(55);
});

test("more than 4 GiB is a LIMIT error, and the next call works", () => {
  expectRefusal(
    () => withWorkspace(binary, ({ arena }) => arena.allocate(2 ** 32)),
    "LIMIT",
    "4 GiB",
  );
  expect(withWorkspace(binary, ({ arena }) => arena.allocate(8))).toBe(ARENA_START);
});

test("memory is kept after a small call, and dropped after a large one: soon, or at once", async () => {
  const arenaOf = (bytes) =>
    withWorkspace(binary, ({ arena }) => {
      arena.allocate(bytes);
      return arena;
    });
  expect(arenaOf(1000) === arenaOf(100 << 20)).toBe(true);
  await vi.waitUntil(() => arenaOf(1000).peak < 1 << 20, 60_000);
  arenaOf(300 << 20);
  expect(arenaOf(1000).peak).toBeLessThan(1 << 20);
});

test("a trap reaches the caller as a QuernError", () => {
  const trap = () => withWorkspace(binary, ({ kernels }) => kernels.dot(2 ** 32 - 64, 0, 8));
  expectRefusal(trap, "INTERNAL", "out of bounds");
});

test("the guard bytes of the tests notice a kernel that writes one value too many", () => {
  const add = (count) =>
    withWorkspace(binary, ({ arena, kernels }) => {
      const ones = arena.copyInF64([1, 1, 1, 1]);
      kernels.addScaled(arena.zeros(24), ones, 1, count);
    });
  add(3);
  expectRefusal(() => add(4), "INTERNAL", "past a block of 24");
});
