import { expect, test } from "vitest";
import { binary } from "../../src/generated/rules.js";
import { frequentItemsets } from "../../src/index.js";
import { tableSets } from "../../src/rules/generation.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { countAll, plainItemsets } from "../references/rules.js";
import { byName } from "../support/baskets.js";
import { draws, times } from "../support/random.js";

const WIDTHS = [1, 7, 8, 9, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 769, 1025];

test.each(WIDTHS)("intersecting bitsets of %i bits matches a plain loop", (bits) => {
  const { below } = draws(bits);
  const [a, b] = times(2, () => times(bits, () => below(2)));
  const both = a.map((bit, i) => bit & b[i]);
  withWorkspace(binary, ({ arena, kernels }) => {
    const bytes = kernels.bitsetBytes(bits);
    const words = (set) =>
      times(bytes / 4, (w) =>
        set.slice(32 * w, 32 * w + 32).reduce((word, bit, i) => word | (bit << i), 0),
      );
    const out = arena.allocate(bytes);
    const count = kernels.intersect(
      arena.copyInI32(words(a)),
      arena.copyInI32(words(b)),
      out,
      bytes,
    );
    expect(count).toBe(both.filter(Boolean).length);
    expect([...arena.i32(out, bytes / 4)]).toEqual(words(both));
  });
});

test.each(WIDTHS)(
  "items in %i baskets are counted rightly, on whole and on projected bitsets",
  (size) => {
    const { below } = draws(size);
    const core = times(size, () => [0, ...times(6, (item) => item + 1).filter(() => below(3))]);
    for (const [others, empty] of [
      [0, 0],
      [5, 0],
      [40, 0],
      [5, 40],
    ]) {
      const baskets = [
        ...core,
        ...times(others * size, () => [1 + below(6)]),
        ...times(empty * size, () => []),
      ];
      const found = frequentItemsets(baskets, { minCount: 1 }).toArray();
      expect(byName(found)).toEqual(byName(plainItemsets(countAll(baskets, 7), { minCount: 1 })));
    }
  },
);

test.each([7, 8, 9, 14, 15, 16, 17, 31, 32, 33, 200])(
  "baskets of %i items are projected whole",
  (length) => {
    const long = times(length, (item) => item);
    const baskets = [
      long,
      long,
      long.slice(1),
      ...times(200, () => [-1]),
      ...times(4000, () => []),
    ];
    const found = frequentItemsets(baskets, { minCount: 2, maxLength: 2 });
    expect(found.length).toBe(1 + (length * (length + 1)) / 2);
    expect([found.count([0, length - 1]), found.count([1, length - 1])]).toEqual([2, 3]);
  },
);

test("a search that outgrows its stack or its trace resumes with the same result", () => {
  // Basket i lacks item i, so the search runs 300 levels deep and every set is closed.
  const baskets = times(300, (i) => times(300, (item) => item).filter((item) => item !== i));
  const longest = frequentItemsets(baskets, { minCount: 1, minLength: 299 });
  expect(
    longest
      .toArray()
      .map(({ items }) => String(items))
      .sort(),
  ).toEqual(baskets.map(String).sort());
  expect(frequentItemsets(baskets, { minCount: 298 }).length).toBe(300 + (300 * 299) / 2);
});

test("the table of sets reports a clash of hashes, so that another salt is taken", () => {
  withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const records = { parents: Int32Array.of(-1, 0, -1), items: Int32Array.of(0, 1, 1) };
    const { table, parents, items } = tableSets(workspace, records);
    const clashes = (salt) =>
      kernels.fillSetTable(table, parents, items, 3, 0, salt, arena.allocate(24));
    expect([clashes(0), clashes(1)]).toEqual([2, 0]);
  });
});
