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

/** From here a list of numbers is too long to get right by position. */
const LEAST_NAMED = 8;

/** A function that orders a kernel's arguments by their names, less the four that every range has. */
function argumentsByName(signature: string): string[] {
  const [kernel] = signature.split("(");
  const all = Array.from(signature.matchAll(/(\w+): number[,)]/g), ([, name]) => name);
  const names = all.slice(all[3]?.endsWith("scratch") && all[0] === "from" ? 4 : 0);
  if (names.length < LEAST_NAMED) return [];
  return [
    `export const ${kernel}Arguments = (named: Record<"${names.join('" | "')}", number>) =>
  [${names.map((name) => `named.${name}`).join(", ")}] as const;\n`,
  ];
}

export async function embedKernels(target: string, ...flags: string[]): Promise<void> {
  const compiled = await compileKernels(target, ...flags);
  const bytes = Buffer.from(compiled.bytes);
  writeFileSync(`src/generated/${target}.wasm`, bytes);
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
  const helpers = compiled.signatures.flatMap(argumentsByName);
  writeFileSync(`src/generated/${target}-arguments.ts`, helpers.join(""));
}

/** Puts other text in the place of generated modules. */
export function replacing(modules: Record<string, string>): Plugin {
  return {
    name: "replacing",
    setup(bundler) {
      bundler.onLoad({ filter: /generated[\\/][\w-]+\.ts$/ }, ({ path }) => {
        const contents = modules[path.match(/([\w-]+)\.ts$/)?.[1] ?? ""];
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
    import { runHelperTask } from "./runtime/threads/helper-task.js";
    import { nodeThreads } from "./runtime/threads/platform.js";
    nodeThreads().parentPort.on("message", runHelperTask);`);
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
