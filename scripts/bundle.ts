import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";

const common = { bundle: true, format: "esm", target: "es2022", metafile: true } as const;

const NOTICE =
  "/*! quern (MIT), with @assemblyscript/loader (Apache-2.0) and pure-rand (MIT). See LICENSES.md. */";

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

/** Leaves imports of other entries as imports, so that each class exists once. */
const otherEntries: Plugin = {
  name: "other-entries",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/((async|io|plot)\/)?index\.js$/ }, ({ path, importer }) => {
      if (importer.includes("node_modules")) return undefined;
      return { path: `./${path.split("/")[1].replace(".js", "")}.js`, external: true };
    });
  },
};

/** What only some runs of the command need, and is slow to load. */
const ENCODING_TABLES = "multi-byte.encodings.json";

/**
 * Loading code is most of a short run. So the command has its own copy of the readers that it
 * imports statically, and requires the tables of legacy encodings when it needs them.
 */
const quickStart: Plugin = {
  name: "quick-start",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/io\/index\.js$/ }, ({ kind }) =>
      kind === "import-statement" ? { path: resolve(ENTRIES.io), sideEffects: false } : undefined,
    );
    bundler.onResolve({ filter: new RegExp(`${ENCODING_TABLES}$`) }, ({ path, resolveDir }) => {
      mkdirSync("dist", { recursive: true });
      copyFileSync(resolve(resolveDir, path), `dist/${ENCODING_TABLES}`);
      return { path: `./${ENCODING_TABLES}`, external: true };
    });
    // Importing one of Node's modules loads all that it offers lazily, and requiring it does not.
    bundler.onResolve({ filter: /^node:/ }, ({ path, namespace }) =>
      namespace === "builtin" ? { path, external: true } : { path, namespace: "builtin" },
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      // commander requires child_process for subcommands in other files, of which there are none.
      contents: path === "node:child_process" ? "" : `module.exports = require("${path}");`,
    }));
  },
};

async function bundleEntries(entries: Entry[], options: BuildOptions): Promise<Metafile> {
  const entryPoints = Object.fromEntries(entries.map((entry) => [entry, ENTRIES[entry]]));
  return (await build({ ...common, entryPoints, outdir: "dist", ...options })).metafile as Metafile;
}

/** The licence of every package whose code is inside dist/. */
function licences(bundles: Metafile[]): string {
  const folders = bundles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
      const texts = readdirSync(folder)
        .filter((file) => /^(licen[cs]e|notice)/i.test(file))
        .map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
      return [`# ${name} ${version} (${license})`, ...texts].join("\n\n");
    })
    .join("\n\n");
}

/**
 * Writes dist/. The readers, the plots and the command carry their libraries inside them, so that
 * they load as one file each, and a program that imports only `quern` installs none of those.
 */
export async function bundle(): Promise<void> {
  const bundles = await Promise.all([
    bundleEntries(["index", "async"], {
      splitting: true,
      chunkNames: "core",
      packages: "external",
    }),
    bundleEntries(["io", "plot"], { plugins: [otherEntries], minify: true, keepNames: true }),
    bundleEntries(["browser"], { minify: true, keepNames: true, banner: { js: NOTICE } }),
    bundleEntries(["cli"], {
      plugins: [quickStart, otherEntries],
      minify: true,
      platform: "node",
      // commander is CommonJS, and requires Node's own modules.
      banner: {
        js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
      },
    }),
  ]);
  writeFileSync("dist/LICENSES.md", `${licences(bundles)}\n`);
}
