import { afterEach, expect, test, vi } from "vitest";
import * as quern from "../../src/index.js";
import { Arena } from "../../src/runtime/memory/arena.js";
import { fingerprints } from "../support/fingerprints.js";

afterEach(() => {
  vi.restoreAllMocks();
  quern.configure({ threads: Infinity });
});

/** Each call first takes a block that it never touches, so that all its own lie beyond. */
function skip(bytes) {
  const { scoped } = Arena.prototype;
  let depth = 0;
  vi.spyOn(Arena.prototype, "scoped").mockImplementation(function (use) {
    return scoped.call(this, () => {
      if (depth++ === 0) this.allocate(bytes);
      try {
        return use();
      } finally {
        depth--;
      }
    });
  });
}

// Kernels that took a pointer for a signed number would go wrong from 2 GiB on.
test("results are the same at addresses across and beyond 2 GiB", async () => {
  const expected = await fingerprints(quern);
  for (const [bytes, threads] of [
    [2 ** 31 - 1e6, 1],
    [3 * 2 ** 30, 2],
  ]) {
    vi.restoreAllMocks();
    skip(bytes);
    quern.configure({ threads });
    expect(await fingerprints(quern)).toEqual(expected);
  }
});
