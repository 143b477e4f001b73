import asc from "assemblyscript/asc";

export interface CompiledKernels {
  readonly bytes: Uint8Array;
  /** One TypeScript method signature for each exported kernel. */
  readonly signatures: string[];
}

/** Compiles one target of asconfig.json, from the folder of the same name under assembly/. */
export async function compileKernels(target: string, ...flags: string[]): Promise<CompiledKernels> {
  const files = new Map<string, string | Uint8Array>();
  const { error, stderr } = await asc.main(
    [`assembly/${target}/index.ts`, "--target", target, "-o", "out.wasm", "-b", "raw", ...flags],
    { writeFile: (name, contents) => void files.set(name, contents) },
  );
  if (error) throw new Error(`assembly/${target} does not compile\n${stderr}`, { cause: error });
  process.stderr.write(String(stderr));
  const declarations = String(files.get("out.d.ts"));
  return {
    bytes: files.get("out.wasm") as Uint8Array,
    signatures: Array.from(declarations.matchAll(/export function (.+;)/g), (match) => match[1]),
  };
}
