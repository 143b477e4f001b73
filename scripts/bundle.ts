import { readFileSync, writeFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { BANNER, licences } from "./licences.js";

const common = { bundle: true, format: "esm", target: "es2022", metafile: true } as const;

/** Classes keep their names. `keepNames` would do that too, but slows the making of every closure. */
const compact = { minifyWhitespace: true, minifySyntax: true } as const;

/** The source of each public entry, and its name in dist/. */
const ENTRIES = {
  index: "src/index.ts",
  async: "src/async/index.ts",
  browser: "src/browser.ts",
  io: "src/io/index.ts",
  plot: "src/plot/index.ts",
  cli: "src/cli/main.ts",
};
type Entry = keyof typeof ENTRIES;

const entryOf = (source: string): string | undefined =>
  Object.entries(ENTRIES).find(([, file]) => file === source)?.[0];

/** Leaves imports of other entries as imports, so that each class exists once. */
const otherEntries: Plugin = {
  name: "other-entries",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\/(error|index)\.js$/ }, ({ path, resolveDir }) => {
      const source = relative(".", resolve(resolveDir, path))
        .replace(/js$/, "ts")
        .replaceAll(sep, "/");
      const entry = source === "src/core/error.ts" ? "index" : entryOf(source);
      return entry ? { path: `./${entry}.js`, external: true } : undefined;
    });
  },
};

/** The libraries that only some runs of the command need: their files in dist/, and what it uses. */
const ON_DEMAND: Record<string, { file: string; names: string[] }> = {
  yaml: { file: "cli-yaml", names: ["isMap", "isScalar", "isSeq", "parseDocument", "visit"] },
  fflate: { file: "cli-zip", names: ["unzipSync", "zipSync"] },
  "read-excel-file/universal": { file: "cli-xlsx", names: ["readSheet"] },
  papaparse: { file: "cli-csv", names: ["unparse"] },
};

/** `require` for commander and the stand-ins. It loads node:module only if it has to. */
const REQUIRE = `const builtin = process.getBuiltinModule ?? (await import("node:module")).createRequire(import.meta.url);
const require = (id) => id.startsWith("node:") ? builtin(id) : builtin("node:module").createRequire(import.meta.url)(id);`;

/** A module that stands for another in the command, and loads no more than is used. */
function standIn(path: string): string {
  // commander wants it for subcommands in other files, of which there are none.
  if (path === "node:child_process") return "";
  // Importing one of Node's modules loads all that it offers lazily, and requiring it does not.
  if (path.startsWith("node:")) return `module.exports = require("${path}");`;
  const { file, names } = ON_DEMAND[path];
  return `let library; const load = () => (library ??= require("./${file}.cjs"));
module.exports = { ${names.map((name) => `get ${name}() { return load().${name}; }`)} };`;
}

/** Loading code is most of a short run, so the command has its own readers, less their libraries. */
const quickStart: Plugin = {
  name: "quick-start",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, namespace }) => {
      if (namespace === "stand-in") return { path, external: true };
      if (path === "../io/index.js") return { path: resolve(ENTRIES.io) };
      const hasStandIn = path.startsWith("node:") || path in ON_DEMAND;
      return hasStandIn ? { path, namespace: "stand-in" } : undefined;
    });
    // The tables of the text encodings are seldom used, and as a string take no time to compile.
    bundler.onLoad({ filter: /\.json$/ }, ({ path }) => ({
      contents: `module.exports = JSON.parse(${JSON.stringify(readFileSync(path, "utf8"))});`,
    }));
    bundler.onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({
      contents: standIn(path),
    }));
  },
};

async function bundleEntries(entries: Entry[], options: BuildOptions): Promise<Metafile> {
  const entryPoints = Object.fromEntries(entries.map((entry) => [entry, ENTRIES[entry]]));
  return (await build({ ...common, entryPoints, outdir: "dist", ...options })).metafile as Metafile;
}

/** esbuild calls a class that mentions itself `_Name`, which is how its instances would be logged. */
export function restoreClassNames(file: string): void {
  const code = readFileSync(file, "utf8");
  const names = Array.from(code.matchAll(/\b(\w+) ?= ?class _\1\b/g), ([, name]) => name);
  writeFileSync(file, code.replace(new RegExp(`\\b_(${names.join("|")})\\b`, "g"), "$1"));
}

/** Writes dist/. Each entry carries its libraries with it, so that it loads quickly. */
export async function bundle(): Promise<void> {
  const bundles = await Promise.all([
    bundleEntries(["index", "async"], {
      splitting: true,
      chunkNames: "core",
    }),
    bundleEntries(["io"], { plugins: [otherEntries], ...compact }),
    bundleEntries(["plot"], { plugins: [otherEntries], minify: true }),
    bundleEntries(["browser"], { ...compact, banner: { js: BANNER } }),
    bundleEntries([], {
      entryPoints: Object.entries(ON_DEMAND).map(([name, { file }]) => ({ in: name, out: file })),
      outExtension: { ".js": ".cjs" },
      format: "cjs",
      platform: "node",
      minify: true,
    }),
    bundleEntries(["cli"], {
      plugins: [quickStart, otherEntries],
      minify: true,
      platform: "node",
      banner: { js: REQUIRE },
    }),
  ]);
  for (const file of ["dist/core.js", "dist/browser.js"]) restoreClassNames(file);
  writeFileSync("dist/LICENSES.md", `${licences(bundles)}\n`);
}
