// Measures one JavaScript side of one case, in a process of its own, and prints it as JSON.
import { Bench } from "tinybench";
import { configure } from "../dist/index.js";
import type { Suite } from "./case.js";
import { cases } from "./cases/index.js";
import { peakBytes, settleMemory } from "./memory.js";

/** A call that takes longer is timed once. */
const SLOW_MS = 3000;

const [index, suite, name, threads] = process.argv.slice(2);
const chosen = cases[Number(index)];
configure({ threads: Number(threads) });
const entrant = chosen.npm?.[name] ?? chosen.quern;
const { call, answer } = await entrant(chosen.input(), suite as Suite);

const resting = await settleMemory();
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
