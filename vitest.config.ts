import { defineConfig } from "vitest/config";

const slow = { testTimeout: 120_000, hookTimeout: 240_000 };

/** Large inputs, fuzzing and many processes. `npm run test:long` runs these, so that `npm test` stays short. */
const LONG = [
  "test/{hostile,cli}/*.test.ts",
  "test/runtime/{same-bits,scarcity,high-addresses,threads,binary}.test.ts",
  "test/async/workers.test.ts",
  "test/clustering/{wide-rows,few-columns,k-choice,lloyd,silhouette,silhouette-kernel}.test.ts",
  "test/rules/layouts.test.ts",
  "test/decision/ranked-leaves.test.ts",
];
const setupFiles = ["test/support/guard-bytes.ts"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          setupFiles,
          exclude: ["test/{browser,installed}/**", ...LONG],
          ...slow,
        },
      },
      { test: { name: "long", include: LONG, setupFiles, ...slow } },
      { test: { name: "installed", include: ["test/installed/*.test.ts"], ...slow } },
      { test: { name: "browser", include: ["test/browser/*.test.ts"], ...slow } },
    ],
  },
});
