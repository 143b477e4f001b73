// Writes src/generated/: the binaries with their types, and the programs of the workers.
import { writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { compileKernels } from "./compile-kernels.js";

/** The memory import ends in: its name, kind 2, the flag, 2 pages at least, 65,536 at most. */
function sharedFlagOffset(bytes: Buffer): number {
  const before = Buffer.from("\x03env\x06memory\x02", "latin1");
  const at = bytes.indexOf(before);
  if (at < 0) throw new Error("the binary imports no memory");
  return at + before.length;
}

export async function embedKernels(target: string, ...flags: string[]): Promise<void> {
  const compiled = await compileKernels(target, ...flags);
  const bytes = Buffer.from(compiled.bytes);
  writeFileSync(
    `src/generated/${target}.ts`,
    `import type { Binary } from "../runtime/memory/binary.js";

export type Kernels = {
  ${compiled.signatures.join("\n  ")}
};

export const binary: Binary<Kernels> = {
  sharedFlagAt: ${sharedFlagOffset(bytes)},
  text: ${JSON.stringify(bytes.toString("base64"))},
};
`,
  );
}

/** Puts other text in the place of generated modules. */
function replacing(modules: Record<string, string>): Plugin {
  return {
    name: "replacing",
    setup(bundler) {
      bundler.onLoad({ filter: /generated[\\/]\w+\.ts$/ }, ({ path }) => {
        const contents = modules[path.match(/(\w+)\.ts$/)?.[1] ?? ""];
        return contents === undefined ? undefined : { contents };
      });
    },
  };
}

async function script(contents: string, replaced: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: "src" },
    plugins: [replacing(replaced)],
    bundle: true,
    format: "iife",
    target: "es2022",
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

export async function embedHelper(): Promise<void> {
  const source = await script(`
    import { answerSummons } from "./runtime/threads/helper-task.js";
    import { nodeThreads } from "./runtime/threads/platform.js";
    nodeThreads().parentPort.on("message", answerSummons);`);
  writeFileSync(
    "src/generated/helper.ts",
    `export const helperSource: string = ${JSON.stringify(source)};\n`,
  );
}

/** A worker for some analyses. */
export function workerScript(
  targets: string[],
  replaced: Record<string, string> = {},
): Promise<string> {
  const imports = targets.map((name) => `import * as ${name} from "./async/workers/${name}.js";`);
  return script(
    `import { serve } from "./async/workers/serve.js"; ${imports.join(" ")}
    serve({ ${targets.map((name) => `...${name}`).join(", ")} });`,
    replaced,
  );
}

/** The binary is put before the script as the worker starts, so that a bundle holds it once. */
export async function embedWorker(target: string): Promise<void> {
  const source = await workerScript([target], { [target]: "export const binary = BINARY;" });
  writeFileSync(
    `src/generated/${target}-worker.ts`,
    `import { binary } from "./${target}.js";

export function program(): string {
  return \`const BINARY = \${JSON.stringify(binary)};\` + ${JSON.stringify(source)};
}
`,
  );
}
