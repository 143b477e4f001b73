import type { Observer, Progress } from "../../runtime/progress.js";

const REPORT_MS = 40;

/** Passes on each new phase, and within one a report every few frames. */
export function throttled(report: (progress: Progress) => void): Observer {
  let [reported, due] = ["", 0];
  return (phase, fraction) => {
    const now = performance.now();
    if (phase === reported && now < due) return;
    [reported, due] = [phase, now + REPORT_MS];
    report({ phase, fraction });
  };
}
