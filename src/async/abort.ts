// A signal gets one listener however many calls share it, as Node warns of more than ten.

const callbacksOf = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

function onAbort(this: AbortSignal): void {
  for (const callback of callbacksOf.get(this) ?? []) callback();
}

/** Returns how to stop listening. */
export function whenAborted(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = callbacksOf.get(signal) ?? new Set();
  if (callbacks.size === 0) signal.addEventListener("abort", onAbort);
  callbacksOf.set(signal, callbacks.add(callback));
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0)
      signal.removeEventListener("abort", onAbort);
  };
}

export function abortError({ reason }: AbortSignal): Error {
  return Object.assign(new DOMException("The call was aborted.", "AbortError"), { cause: reason });
}
