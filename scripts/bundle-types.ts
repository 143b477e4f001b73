// Rolls tsc's declarations into one file for each entry. That leaves out the internal ones, which
// would need the types of the DOM and of Node in every user's project.
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

async function bundleTypes(input: Record<string, string>, external: RegExp): Promise<void> {
  const treeshake = { moduleSideEffects: false };
  const bundled = await rollup({
    input,
    external,
    plugins: [dts()],
    treeshake,
    makeAbsoluteExternalsRelative: false,
  });
  await bundled.write({
    dir: "dist",
    chunkFileNames: "shared-[hash].d.ts",
    minifyInternalExports: false,
    paths: (id) => (id.endsWith("/index.js") ? "./index.js" : id),
  });
}

await bundleTypes(
  { index: "dist/types/index.d.ts", async: "dist/types/async/index.d.ts" },
  /^node:/,
);
await bundleTypes(
  { io: "dist/types/io/index.d.ts", plot: "dist/types/plot/index.d.ts" },
  /^(\.\.\/)+index\.js$/,
);
rmSync("dist/types", { recursive: true });
for (const file of readdirSync("dist").filter((name) => name.endsWith(".d.ts")))
  copyFileSync(`dist/${file}`, `dist/cjs/${file}`);
