// Embeds the kernels and the helper thread in src/generated/, then bundles dist/.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import asconfig from "../asconfig.json" with { type: "json" };
import { bundle } from "./bundle.js";
import { compileKernels } from "./compile-kernels.js";

/** The memory import ends in: its name, kind 2, the flag, 2 pages at least, 65,536 at most. */
function sharedFlagOffset(bytes: Buffer): number {
  const before = Buffer.from("\x03env\x06memory\x02", "latin1");
  const at = bytes.indexOf(before);
  if (at < 0) throw new Error("the binary imports no memory");
  return at + before.length;
}

async function embedKernels(target: string): Promise<void> {
  const compiled = await compileKernels(target);
  const bytes = Buffer.from(compiled.bytes);
  writeFileSync(
    `src/generated/${target}.ts`,
    `import type { Binary } from "../runtime/binary.js";

export type Kernels = {
  ${compiled.signatures.join("\n  ")}
};

export const binary: Binary<Kernels> = {
  sharedFlagAt: ${sharedFlagOffset(bytes)},
  base64: "${bytes.toString("base64")}",
};
`,
  );
}

async function embedHelper(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: ["src/runtime/helper.ts"],
    bundle: true,
    format: "iife",
    platform: "node",
    minify: true,
    write: false,
  });
  writeFileSync(
    "src/generated/helper.ts",
    `export const helperSource: string = ${JSON.stringify(outputFiles[0].text)};\n`,
  );
}

mkdirSync("src/generated", { recursive: true });
const named = process.argv.slice(2);
for (const target of named.length > 0 ? named : Object.keys(asconfig.targets)) {
  await embedKernels(target);
}
await embedHelper();
await bundle();
