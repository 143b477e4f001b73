// Runs the built command, in a folder of its own.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { root } from "../support/data.js";

export const COMMAND = join(root, "dist/cli.js");

export const file = (name: string) => readFileSync(join(root, "test/fixtures/files", name), "utf8");

/** A folder with the examples and these files, which lasts for one test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "quern-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(root, "examples"), folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  const run = (line: string, options = {}) =>
    spawnSync(process.execPath, [COMMAND, ...line.split(" ").filter(Boolean)], {
      cwd: folder,
      encoding: "utf8",
      ...options,
    });
  const output = (line: string, input?: string) => {
    const { status, stdout, stderr } = run(line, { input });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  return {
    folder,
    run,
    output,
    json: (line: string, input?: string) => JSON.parse(output(`${line} --json`, input)),
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
  };
}
