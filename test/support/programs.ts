import { execFileSync } from "node:child_process";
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
