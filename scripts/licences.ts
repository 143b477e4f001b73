import { readdirSync, readFileSync } from "node:fs";
import type { Metafile } from "esbuild";

export const BANNER =
  "/*! quern (MIT), with parts of AssemblyScript (Apache-2.0) and pure-rand (MIT). See LICENSES.md. */";

/** Its standard library, with its mathematics, is compiled into the kernels. Its loader has the same licence. */
const COMPILER = "node_modules/assemblyscript";
const LOADER = "node_modules/@assemblyscript/loader";

function textsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
}

/** The licence of every package whose code is inside dist/. */
export function licences(bundles: Metafile[]): string {
  const folders = bundles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set([...folders, COMPILER])]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
      const texts =
        folder === LOADER ? [readFileSync(`${COMPILER}/LICENSE`, "utf8").trim()] : textsIn(folder);
      return [`# ${name} ${version} (${license})`, ...texts].join("\n\n");
    })
    .join("\n\n");
}
