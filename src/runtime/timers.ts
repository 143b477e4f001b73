// No result waits for a timer, as a test may have replaced the timers with ones that never fire.

/** A thread with no work for this long ends, and its memory goes with it. */
const IDLE_MS = 2000;

/** Calls back later, without keeping the process alive. Returns how to call it off. */
export function after(ms: number, callback: () => void): () => void {
  // The flag holds even if `clearTimeout` has been replaced since.
  let wanted = true;
  const timer = setTimeout(() => wanted && callback(), ms);
  if (typeof timer === "number") (globalThis as { Deno?: DenoTimers }).Deno?.unrefTimer(timer);
  else timer.unref();
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
}

interface DenoTimers {
  unrefTimer(id: number): void;
}

export const whenIdle = (callback: () => void): (() => void) => after(IDLE_MS, callback);

/** Calls back once other events have had their turn, where the platform has a way. */
export function inNextTask(callback: () => void): void {
  if (typeof MessageChannel !== "function") return void Promise.resolve().then(callback);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(0);
}
