import { optional, readOptions, wholeNumber } from "../input/options.js";

export interface Configuration {
  /** The most threads a call may use, its own included. `Infinity`, the default, is every core. */
  threads?: number;
}

let cap = Number.POSITIVE_INFINITY;

/**
 * Sets the resources of later calls. Results do not depend on them.
 *
 * @example
 * configure({ threads: 1 }); // never start a worker
 */
export function configure(configuration: Configuration): void {
  const { threads } = readOptions("configure", configuration, {
    threads: optional((name, value) =>
      value === Number.POSITIVE_INFINITY ? value : wholeNumber(1)(name, value),
    ),
  });
  cap = threads ?? cap;
}

export function threadCap(): number {
  return cap;
}
