import { defineConfig } from "vitest/config";

const slow = { testTimeout: 120_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          setupFiles: ["test/support/guard-bytes.ts"],
          exclude: ["test/{browser,installed}/**"],
          ...slow,
        },
      },
      { test: { name: "installed", include: ["test/installed/*.test.ts"], ...slow } },
      { test: { name: "browser", include: ["test/browser/*.test.ts"], ...slow } },
    ],
  },
});
