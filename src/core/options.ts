import { QuernError, type QuernErrorCode } from "./error.js";
import { describe, refusal } from "./refusal.js";
import { isRecord } from "./shapes.js";
import { isWhole, wholeRange } from "./whole-numbers.js";
import { option, optionFirst, say, type Words } from "./words.js";

/** Checks one option's value, which is undefined when it was left out. A message starts with `subject`. */
export type Check<Value> = (name: string, value: unknown, subject?: Words) => Value;

export type Checked<Checks> = {
  [Name in keyof Checks]: Checks[Name] extends Check<infer V> ? V : never;
};

/** Refuses the first key of a record that is not among `known`. */
export function checkKeys(
  place: string,
  record: object,
  known: readonly string[],
  noun: string,
  code: QuernErrorCode,
): void {
  for (const key of Object.keys(record)) {
    if (known.includes(key)) continue;
    const list = known.length > 0 ? `Its ${noun}s are ${known.join(", ")}` : `It has no ${noun}s`;
    throw new QuernError(code, `${place} has the unknown ${noun} ${describe(key)}. ${list}.`);
  }
}

/** Checks a function's options, one check for each. A name without a check is refused. */
export function readOptions<Checks extends Record<string, Check<unknown>>>(
  functionName: string,
  options: unknown,
  checks: Checks,
): Checked<Checks> {
  const given = options === undefined ? {} : options;
  if (!isRecord(given)) {
    throw refusal(`The options argument of ${functionName}`, given, "an object", "INVALID_OPTION");
  }
  const names = Object.keys(checks);
  checkKeys(functionName, given, names, "option", "INVALID_OPTION");
  const checked: Record<string, unknown> = { ...checks };
  for (const name in checks) checked[name] = checks[name](name, given[name]);
  return checked as Checked<Checks>;
}

export function satisfying<Value>(
  expected: Words,
  test: (value: unknown) => boolean,
): Check<Value> {
  return (name, value, subject) => {
    if (!test(value))
      throw refusal(subject ?? optionFirst(name), value, expected, "INVALID_OPTION");
    return value as Value;
  };
}

export function optional<Value>(check: Check<Value>): Check<Value | undefined> {
  return withDefault<Value | undefined>(undefined, check);
}

export function withDefault<Value>(fallback: Value, check: Check<Value>): Check<Value> {
  return (name, value) => (value === undefined ? fallback : check(name, value));
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): Check<number> {
  return satisfying(wholeRange(least, most), (value) => isWhole(value, least, most));
}

export function orAuto<Value>(check: Check<Value>): Check<Value | "auto"> {
  return (name, value) =>
    value === undefined || value === "auto"
      ? "auto"
      : check(name, value, say`${optionFirst(name)}, unless it is "auto",`);
}

export function missingOption(): Check<"error" | "drop"> {
  return withDefault("error", oneOf("error", "drop"));
}

export function seedOption(): Check<number> {
  return withDefault(0, wholeNumber(0, 0xffff_ffff));
}

export function finiteNumber(expected: Words, test: (value: number) => boolean): Check<number> {
  return satisfying(expected, (value) => Number.isFinite(value) && test(value as number));
}

export function nonNegative(): Check<number> {
  return finiteNumber("a number from 0 up", (value) => value >= 0);
}

export function columnName(): Check<string> {
  return satisfying("the name of a column", (value) => typeof value === "string");
}

export function boolean(): Check<boolean> {
  return satisfying("true or false", (value) => typeof value === "boolean");
}

export function oneOf<const Value extends string>(...choices: Value[]): Check<Value> {
  return satisfying(`one of "${choices.join('", "')}"`, (value) =>
    choices.includes(value as Value),
  );
}

export function listOf<Value>(check: Check<Value>): Check<Value[]> {
  return (name, value) => {
    const list = satisfying<unknown[]>("an array", Array.isArray)(name, value);
    return Array.from(list, (element, index) =>
      check(name, element, option(name, `Option ${name}[${index}]`)),
    );
  };
}

/** For an option that a reader of its own checks later. */
export function unchecked(_name: string, value: unknown): unknown {
  return value;
}
