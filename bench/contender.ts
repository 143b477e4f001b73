// Measures one JavaScript side of one case, in a process of its own, and prints it as JSON.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Bench } from "tinybench";
import { configure } from "../dist/index.js";
import type { Suite } from "./case.js";
import { cases } from "./cases/index.js";

/** A call that takes longer is timed once. */
const SLOW_MS = 3000;
const CLEAR_REFS = "/proc/self/clear_refs";

/** On Linux the peak can be reset, so that it belongs to the call and not to making its input. */
function peakBytes(): number {
  if (!existsSync(CLEAR_REFS)) return 1024 * process.resourceUsage().maxRSS;
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}

const [index, suite, name, threads] = process.argv.slice(2);
const chosen = cases[Number(index)];
configure({ threads: Number(threads) });
const entrant = chosen.npm?.[name] ?? chosen.quern;
const { call, answer } = await entrant(chosen.input(), suite as Suite);

// The collector frees memory in the background, which would hide what the call takes.
for (let round = 0; round < 3; round++) {
  globalThis.gc?.({ type: "major", execution: "sync", flavor: "last-resort" });
  await new Promise((resolve) => setTimeout(resolve, 100));
}
if (existsSync(CLEAR_REFS)) writeFileSync(CLEAR_REFS, "5");
const resting = peakBytes();
const started = performance.now();
let result = await call();
let ms = performance.now() - started;
const bytes = peakBytes() - resting;
const numbers = answer(result);
result = undefined;

if (ms < SLOW_MS) {
  const bench = new Bench({
    time: 1000,
    iterations: 5,
    warmupTime: 300,
    warmupIterations: 1,
    throws: true,
  });
  const [task] = await bench.add(name, call).run();
  if (task.result.state !== "completed") throw new Error(`the benchmark ${task.result.state}`);
  ms = task.result.latency.p50;
}
console.log(JSON.stringify({ ms, bytes, answer: numbers }));
