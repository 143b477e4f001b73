// Writes the builds for runtimes that cannot load dist/ as it is.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, transformSync } from "esbuild";
import { restoreClassNames } from "./bundle.js";
import { replacing } from "./embed.js";

/** The entries that hold no kernels. They import the others by relative paths. */
const WITHOUT_KERNELS = ["io.js", "plot.js"];

/** For Jest, and other loaders whose `require` takes no ES modules. */
export function writeCommonJS(): void {
  mkdirSync("dist/cjs");
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
  for (const file of ["index.js", "async.js", "core.js", ...WITHOUT_KERNELS]) {
    const { code } = transformSync(readFileSync(`dist/${file}`), {
      format: "cjs",
      minifyWhitespace: true,
    });
    writeFileSync(`dist/cjs/${file}`, code);
  }
}

/** How each edge runtime's bundler is asked for a compiled module. package.json maps `#modules` to these. */
const MODULE_SUFFIXES = { workerd: "", "edge-light": "?module" };

/** For runtimes that compile no WebAssembly from bytes, and have no threads. */
export async function writeEdge(targets: string[]): Promise<void> {
  const replaced = Object.fromEntries([
    ["helper", 'export const helperSource = "";'],
    ...targets.flatMap((name) => [
      [name, `import { ${name} as module } from "#modules"; export const binary = { module };`],
      [`${name}-worker`, 'export const program = () => "";'],
    ]),
  ]);
  await build({
    entryPoints: { index: "src/index.ts", async: "src/async/index.ts" },
    outdir: "dist/edge",
    bundle: true,
    splitting: true,
    chunkNames: "core",
    format: "esm",
    target: "es2022",
    external: ["#modules"],
    define: { "globalThis.process": "undefined", Worker: "undefined" },
    plugins: [replacing(replaced)],
  });
  restoreClassNames("dist/edge/core.js");
  for (const file of WITHOUT_KERNELS) copyFileSync(`dist/${file}`, `dist/edge/${file}`);
  for (const name of targets) copyFileSync(`src/generated/${name}.wasm`, `dist/edge/${name}.wasm`);
  for (const [runtime, suffix] of Object.entries(MODULE_SUFFIXES)) {
    const imports = targets.map((name) => `import ${name} from "./${name}.wasm${suffix}";\n`);
    writeFileSync(
      `dist/edge/${runtime}.js`,
      `${imports.join("")}export { ${targets.join(", ")} };\n`,
    );
  }
}
