// Calls start in their order, as many at once as there may be threads. Beside those there is one place
// for a small call, so that it need not wait for large ones.
import { threadLimit } from "../runtime/configure.js";
import { mostWorkers, USAGE_SAMPLE_MS, usefulThreads } from "../runtime/threads/platform.js";
import { after } from "../runtime/timers.js";
import { type Call, Runner, withoutWorker } from "./runner.js";

/** A call may pass others if its input is no larger than this, and so many times smaller than a running one's. */
const PASSING = { bytes: 262_144, smaller: 4 };

const waiting = /* @__PURE__ */ new Set<Call>();
const waitingSmall = /* @__PURE__ */ new Set<Call>();
let runners: Runner[] = [];
let passing: Call | undefined;
let stopRetry: (() => void) | undefined;

export function submit(call: Call): void {
  waiting.add(call);
  if (call.bytes <= PASSING.bytes) waitingSmall.add(call);
  dispatch();
}

function take(call: Call): boolean {
  waitingSmall.delete(call);
  return waiting.delete(call);
}

/** Takes a call out of the queue, or stops its run. */
export function withdraw(call: Call): void {
  if (!take(call)) runners.find((runner) => runner.call === call)?.cancel();
}

const inOrder = (): Runner[] =>
  runners.filter(({ state, call }) => state === "busy" && (!call || call !== passing));

function dispatch(): void {
  runners = runners.filter(({ state }) => state !== "ended");
  const limit = threadLimit();
  const places = Math.min(limit, usefulThreads());
  for (const call of waiting) {
    const busy = inOrder().length;
    if (busy >= places || !begin(call, Math.max(1, Math.floor(limit / (busy + waiting.size)))))
      break;
  }
  const [small] = waitingSmall;
  const isFree = !passing || runners.every(({ call }) => call !== passing);
  if (
    small &&
    isFree &&
    inOrder().some(({ call }) => call && call.bytes > PASSING.smaller * small.bytes)
  ) {
    passing = small;
    begin(small, 1);
    if (waiting.has(small)) passing = undefined;
  }
  stopRetry?.();
  if (waiting.size > 0 && places < limit) stopRetry = after(USAGE_SAMPLE_MS, dispatch);
}

/** False if the call must wait for a worker. */
function begin(call: Call, threads: number): boolean {
  const own = runners.filter(({ program }) => program === call.program);
  const idle = own.find(({ state }) => state === "idle");
  if (idle) {
    take(call);
    idle.run(call, threads);
    return true;
  }
  if (own.some(({ state }) => state === "starting")) return false;
  if (runners.length === 0 || runners.length < mostWorkers()) return !startRunner(call);
  if (runners.every(({ state }) => state !== "ending"))
    runners.find(({ state }) => state === "idle")?.end();
  return false;
}

/** False if workers are denied, and the call has been settled otherwise. */
function startRunner(call: Call): boolean {
  const { program } = call;
  const onChange = (failedStart?: (call: Call) => void): void => {
    const first = failedStart && [...waiting].find((other) => other.program === program);
    if (first && take(first)) failedStart(first);
    dispatch();
  };
  try {
    runners.push(new Runner(program, onChange));
    return true;
  } catch (cause) {
    take(call);
    withoutWorker(call, cause);
    return false;
  }
}
