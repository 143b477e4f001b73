import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./data.js";

export const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", timeout: 230_000 }).trim();

/** A new project outside the checkout, with quern installed from a URL or else from its tarball. */
export function install(url?: string): string {
  const folder = mkdtempSync(join(tmpdir(), "quern-user-"));
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  // The test commands have just built dist/, which `prepare` would rewrite under other tests' feet.
  const pack = () => run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", folder);
  run(folder, "npm", "install", "--no-audit", url ?? `./${pack().split("\n").at(-1)}`);
  return folder;
}
