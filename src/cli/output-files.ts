// Writes files whole or not at all, and never over an input.
import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { badOption } from "../core/refusal.js";
import { fileError } from "./input-file.js";
import { onInterrupt } from "./interrupt.js";

export interface OutputFile {
  readonly path: string;
  readonly chunks: (string | Uint8Array)[];
}

function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** Where a write would land, past any links. */
function resolved(path: string): string {
  return statsOf(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
}

/** The same for every name of one file. */
function identityOf(stats: BigIntStats): string {
  return `${stats.dev}:${stats.ino}`;
}

function inputIdentity(path: string): string | undefined {
  try {
    const stats = path === "-" ? fstatSync(0, { bigint: true }) : statsOf(path);
    return stats?.isFile() ? identityOf(stats) : undefined;
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** Refuses, before any work is done, a target that is an input or cannot be written. */
export function checkTargets(
  targets: (string | undefined)[],
  inputs: (string | undefined)[],
): void {
  const read = inputs.filter((path) => path !== undefined).map(inputIdentity);
  const taken = new Set<string>();
  for (const path of targets.filter((target) => target !== undefined)) {
    const refuse = (reason: string): Error =>
      badOption(`${JSON.stringify(path)} ${reason}. Choose another name for the output.`);
    if (/^-?$|[/\\]$/.test(path)) throw refuse("is not the name of a file");
    try {
      const stats = statsOf(path);
      if (stats?.isDirectory()) throw refuse("is a folder");
      const identity = stats ? identityOf(stats) : resolved(path);
      if (read.includes(identity)) throw refuse("is an input, which is never overwritten");
      if (taken.has(identity)) throw refuse("is given for two outputs");
      taken.add(identity);
      accessSync(stats ? path : dirname(path), constants.W_OK);
    } catch (error) {
      throw fileError("write", path, error);
    }
  }
}

/** Lets a signal's listener run after each chunk. */
async function writeChunks(descriptor: number, chunks: OutputFile["chunks"]): Promise<void> {
  try {
    for (const chunk of chunks) {
      writeFileSync(descriptor, chunk);
      await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Writes drafts beside the targets, and renames them once all are whole. */
async function writeDrafts(files: OutputFile[]): Promise<void> {
  const drafts = new Map<string, string>();
  const removeDrafts = (): void => {
    for (const draft of drafts.keys()) rmSync(draft, { force: true });
  };
  const stopListening = onInterrupt(removeDrafts);
  let current = "";
  try {
    for (const { path, chunks } of files) {
      current = path;
      const target = resolved(path);
      const draft = join(dirname(target), `.quern-${crypto.randomUUID()}.tmp`);
      const descriptor = openSync(draft, "wx", Number(statsOf(path)?.mode ?? 0o666));
      drafts.set(draft, target);
      await writeChunks(descriptor, chunks);
    }
    for (const [draft, target] of drafts) renameSync(draft, target);
  } catch (error) {
    removeDrafts();
    throw fileError("write", current, error);
  } finally {
    stopListening();
  }
}

export async function writeFiles(files: OutputFile[]): Promise<void> {
  // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
  const streams = files.filter(({ path }) => statsOf(path)?.isFile() === false);
  const plain = files.filter((file) => !streams.includes(file));
  if (plain.length > 0) await writeDrafts(plain);
  for (const { path, chunks } of streams) {
    try {
      await writeChunks(openSync(path, "w"), chunks);
    } catch (error) {
      throw fileError("write", path, error);
    }
  }
}
