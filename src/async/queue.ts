import { threadLimit } from "../runtime/configure.js";
import { type Call, Runner, withoutWorker } from "./runner.js";

// Calls start in their order, as many at once as there may be threads.
const waiting = /* @__PURE__ */ new Set<Call>();
let runners: Runner[] = [];

export function submit(call: Call): void {
  waiting.add(call);
  dispatch();
}

/** Takes a call out of the queue, or stops its run. */
export function withdraw(call: Call): void {
  if (!waiting.delete(call)) runners.find((runner) => runner.call === call)?.cancel();
}

function dispatch(): void {
  runners = runners.filter(({ state }) => state !== "ended");
  for (const call of waiting) {
    const limit = threadLimit();
    const busy = runners.filter(({ state }) => state === "busy").length;
    if (busy >= limit) return;
    const own = runners.filter(({ program }) => program === call.program);
    const idle = own.find(({ state }) => state === "idle");
    if (idle) {
      const threads = Math.max(1, Math.floor(limit / (busy + waiting.size)));
      waiting.delete(call);
      idle.run(call, threads);
    } else if (own.some(({ state }) => state === "starting") || startRunner(call)) {
      return;
    }
  }
}

/** False if workers are denied, and the call has been settled otherwise. */
function startRunner(call: Call): boolean {
  const { program } = call;
  const onChange = (failedStart?: (call: Call) => void): void => {
    const [first] = waiting;
    if (failedStart && first?.program === program && waiting.delete(first)) failedStart(first);
    dispatch();
  };
  try {
    runners.push(new Runner(program, onChange));
    return true;
  } catch (cause) {
    waiting.delete(call);
    withoutWorker(call, cause);
    return false;
  }
}
