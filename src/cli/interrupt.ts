const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Tidies up before a signal ends the process, until the function that it gives is called. Listen
 * only while the event loop turns: without a listener, a signal ends even a long computation at once.
 */
export function onInterrupt(tidy: () => void): () => void {
  const interrupt = (signal: NodeJS.Signals): void => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  return () => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
}
