// Rolls tsc's declarations into one file for each entry. That leaves out the internal ones, which
// would need the types of the DOM and of Node in every user's project.
import { rmSync } from "node:fs";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const input = {
  index: "dist/types/index.d.ts",
  async: "dist/types/async/index.d.ts",
  io: "dist/types/io/index.d.ts",
  plot: "dist/types/plot/index.d.ts",
};

const bundled = await rollup({
  input,
  external: /^node:/,
  plugins: [dts()],
  treeshake: { moduleSideEffects: false },
});
await bundled.write({
  dir: "dist",
  chunkFileNames: "shared-[hash].d.ts",
  minifyInternalExports: false,
});
rmSync("dist/types", { recursive: true });
