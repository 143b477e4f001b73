/** How far a call has come. `fraction` is an estimate for the whole call, and never falls. */
export interface Progress {
  readonly phase: string;
  readonly fraction: number;
}

/** Hears of a run's progress very often. It may throw, which ends the run. */
export type Observer = (phase: string, fraction: number) => void;

let observer: Observer | undefined;
let phase = "";
let reached = 0;
let phaseStart = 0;
let phaseEnd = 0;

export function observed<Result>(by: Observer, run: () => Result): Result {
  [observer, phase, reached, phaseEnd] = [by, "preparing", 0, 0];
  try {
    return run();
  } finally {
    observer = undefined;
  }
}

/** Ends the present phase, and begins one that will take the call to the fraction `end`. */
export function enterPhase(name: string, end: number): void {
  if (!observer) return;
  reached = phaseStart = Math.max(reached, phaseEnd);
  phase = name;
  phaseEnd = end;
  checkpoint();
}

/** Says how much of a phase is done. Where the same code serves another phase, it is not heard. */
export function advancePhase(name: string, done: number): void {
  if (!observer || name !== phase) return;
  reached = Math.max(reached, phaseStart + Math.min(done, 1) * (phaseEnd - phaseStart));
  checkpoint();
}

/** A place where the run may be cancelled. */
export function checkpoint(): void {
  observer?.(phase, reached);
}
