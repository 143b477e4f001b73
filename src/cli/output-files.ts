// Writes files whole or not at all, and never over an input.
import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { badOption } from "../core/refusal.js";
import { fileError } from "./input-file.js";
import { onInterrupt } from "./interrupt.js";
import { print } from "./standard-output.js";

export interface OutputFile {
  readonly path: string;
  readonly chunks: (string | Uint8Array)[];
}

function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** Where a write would land, past any links, also to a file that is not there yet. */
function resolved(path: string): string {
  if (statsOf(path)) return realpathSync(path);
  const folder = realpathSync(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  return isLink ? resolved(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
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
      accessSync(stats ? path : dirname(resolved(path)), constants.W_OK);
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

/** Gives a draft the owner and mode of the file that it is to replace, and tells whether it can do so. */
function takesPlace(descriptor: number, old: BigIntStats): boolean {
  try {
    fchownSync(descriptor, Number(old.uid), Number(old.gid));
    fchmodSync(descriptor, Number(old.mode) & 0o7777);
    return old.nlink === 1n;
  } catch {
    return false;
  }
}

/** Writes drafts beside the targets, and renames them once all are whole. */
async function writeDrafts(files: OutputFile[]): Promise<void> {
  const drafts = new Map<string, string>();
  // Another user's file, or one with a second name, is filled in place of being replaced.
  const toCopy = new Set<string>();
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
      const old = statsOf(path);
      const descriptor = openSync(draft, "wx", old ? 0o600 : 0o666);
      drafts.set(draft, target);
      if (old && !takesPlace(descriptor, old)) toCopy.add(draft);
      await writeChunks(descriptor, chunks);
    }
    for (const [draft, target] of drafts) {
      if (toCopy.has(draft)) writeFileSync(target, readFileSync(draft));
      else renameSync(draft, target);
    }
  } catch (error) {
    throw fileError("write", current, error);
  } finally {
    removeDrafts();
    stopListening();
  }
}

/** Whether a path is, by any name, what the command has open as a descriptor. */
function isOpenAs(descriptor: number, path: string): boolean {
  const stats = statsOf(path);
  return (
    stats !== undefined && identityOf(stats) === identityOf(fstatSync(descriptor, { bigint: true }))
  );
}

export async function writeFiles(files: OutputFile[]): Promise<void> {
  // A pipe, a device or a file that the shell has opened must be added to, and not replaced.
  const streams = files.filter(
    ({ path }) =>
      statsOf(path)?.isFile() === false ||
      /^\/(dev|proc\/\w+)\/fd\//.test(path) ||
      [1, 2].some((descriptor) => isOpenAs(descriptor, path)),
  );
  const plain = files.filter((file) => !streams.includes(file));
  if (plain.length > 0) await writeDrafts(plain);
  for (const { path, chunks } of streams) {
    try {
      if (isOpenAs(1, path)) for (const chunk of chunks) print(chunk);
      else if (isOpenAs(2, path)) for (const chunk of chunks) process.stderr.write(chunk);
      else await writeChunks(openSync(path, "a"), chunks);
    } catch (error) {
      throw fileError("write", path, error);
    }
  }
}
