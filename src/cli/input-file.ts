import { createReadStream, readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { badInput, checkSize } from "../core/refusal.js";
import { MAX_FILE_BYTES } from "../io/index.js";

/** The system's reason, with the name that the user gave. Other errors pass through. */
export function fileError(verb: string, path: string, error: unknown): unknown {
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return reason ? badInput(`Cannot ${verb} ${JSON.stringify(path)}: ${reason}.`) : error;
}

async function readStream(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkSize("The input so far", size, "byte", MAX_FILE_BYTES);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The bytes of a file or pipe, or for "-" of standard input. */
export async function readInput(path: string): Promise<Buffer> {
  try {
    if (path === "-") return await readStream(process.stdin);
    const stats = statSync(path);
    if (!stats.isFile()) return await readStream(createReadStream(path));
    checkSize("The file", stats.size, "byte", MAX_FILE_BYTES);
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** Opens a model that `--save` wrote. */
export async function readModel<Model>(
  path: string,
  open: (json: string) => Model,
): Promise<Model> {
  const text = new TextDecoder().decode(await readInput(path));
  try {
    return open(text);
  } catch (error) {
    const reason = (error as Error).message;
    throw badInput(`${JSON.stringify(path)} is not a model that this subcommand saved. ${reason}`);
  }
}
