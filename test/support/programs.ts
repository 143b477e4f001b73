import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { root } from "./data.js";

/** Runs a module in a process of its own, where "quern" is the built package, and gives its output. */
export function runProgram(source: string, flags: string[] = [], input = ""): string {
  const args = [...flags, "--input-type=module", "--eval", source];
  return execFileSync(process.execPath, args, {
    cwd: root,
    encoding: "utf8",
    input,
    stdio: "pipe",
    timeout: 100_000,
  }).trim();
}

/** A test's module as plain JavaScript, for a program or a page to hold. */
export function plainSource(path: string): string {
  const source = readFileSync(join(root, "test", path), "utf8");
  return transformSync(source, { loader: "ts" }).code;
}

/** A program that prints the fingerprints of both interfaces, as if there were 8 cores. */
export function fingerprintProgram(threads: number): string {
  return `
    import * as quern from "quern";
    import * as promised from "quern/async";
    ${plainSource("support/fingerprints.ts")}
    process.getBuiltinModule("node:os").availableParallelism = () => 8;
    process.cpuUsage = () => ({ user: 8000 * performance.now(), system: 0 });
    quern.configure({ threads: ${threads} });
    console.log(JSON.stringify([await fingerprints(quern), await fingerprints(promised)]));`;
}

/** The fingerprints on one thread of this Node. */
export const plainFingerprints = () =>
  JSON.parse(
    runProgram(`
      import * as quern from "quern";
      ${plainSource("support/fingerprints.ts")}
      quern.configure({ threads: 1 });
      console.log(JSON.stringify(await fingerprints(quern)));`),
  );

/** Node's permission model, under which no worker may start. */
export const WITHOUT_WORKERS = [
  process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission",
  "--allow-fs-read=*",
];
