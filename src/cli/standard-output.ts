import { writeSync } from "node:fs";

/** Once the stream has some of the output, it gets the rest, which keeps the order. */
let isStreaming = false;

/** A reader such as `head` may leave before the output ends. */
function giveUp(error: NodeJS.ErrnoException): never {
  if (error.code !== "EPIPE") process.stderr.write(`quern: ${error.message}\n`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
}

function stream(bytes: Buffer): void {
  if (!isStreaming) process.stdout.on("error", giveUp);
  isStreaming = true;
  process.stdout.write(bytes);
}

/** Node's streams are slow to load, so they serve only a full pipe, and the consoles of Windows. */
export function print(text: string | Uint8Array): void {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0 && !isStreaming && process.platform !== "win32") {
      rest = rest.subarray(writeSync(1, rest));
    }
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    if (failure.code !== "EAGAIN") giveUp(failure);
  }
  if (rest.length > 0) stream(rest);
}
