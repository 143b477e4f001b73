import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const CLEAR_REFS = "/proc/self/clear_refs";

/** The highest resident memory so far, or on Linux since `settleMemory`. */
export function peakBytes(): number {
  if (!existsSync(CLEAR_REFS)) return 1024 * process.resourceUsage().maxRSS;
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}

/** Gives the resting memory. The collector frees in the background, which would hide what a call takes. */
export async function settleMemory(): Promise<number> {
  for (let round = 0; round < 3; round++) {
    globalThis.gc?.();
    await setTimeout(100);
  }
  if (existsSync(CLEAR_REFS)) writeFileSync(CLEAR_REFS, "5");
  return peakBytes();
}
