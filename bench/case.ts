/** Python peers see typed arrays as numpy arrays, and everything else as JSON. */
export type Input = Record<string, unknown>;

/** What one side does. Only `call` is timed; `answer` turns its result into numbers to compare. */
export interface Contender<Result = unknown> {
  call(): Result | Promise<Result>;
  answer(result: Result): number[];
}

export type Suite = "npm" | "native";

/** Against npm, quern gets plain arrays as the peers do; against numpy, typed arrays. */
export type Entrant<In> = (input: In, suite: Suite) => Contender | Promise<Contender>;

export interface Case<In extends Input = Input> {
  readonly name: string;
  /** A file, under the data folder unless its path is absolute, without which the case is skipped. */
  readonly file?: string;
  input(): In;
  readonly quern: Entrant<In>;
  /** The peers by name. A native one is "module.function" under bench/native/. */
  readonly npm?: Record<string, Entrant<In>>;
  readonly native?: string[];
  /** Native peers that only count the results. The fastest is reported, and sets no ratio. */
  readonly counters?: string[];
  /** The least ratio of the fastest peer's time to ours. */
  readonly targets: Partial<Record<Suite, number>>;
  /** Throws if two answers do not agree; may return a remark for the report. */
  compare(ours: number[], theirs: number[], input: In): string | undefined;
}

/** Answers agree if no number differs by more than a share of the largest. */
export function within(tolerance: number): (ours: number[], theirs: number[]) => undefined {
  return (ours, theirs) => {
    const size = ours.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (ours.length !== theirs.length)
      throw new Error(`${theirs.length} numbers, not ${ours.length}`);
    const wrong = ours.findIndex((value, i) => !(Math.abs(value - theirs[i]) <= tolerance * size));
    if (wrong >= 0) throw new Error(`${theirs[wrong]}, not ${ours[wrong]}`);
  };
}

export function contender<Result>(
  call: () => Result | Promise<Result>,
  answer: (result: Result) => number[],
): Contender {
  return { call, answer } as Contender;
}

/** Narrows the type of a case's input for its own functions. */
export function defineCase<In extends Input>(definition: Case<In>): Case {
  return definition as unknown as Case;
}

export const short = (count: number): string =>
  count >= 1e6 ? `${count / 1e6}M` : count >= 1e3 ? `${count / 1e3}k` : `${count}`;
