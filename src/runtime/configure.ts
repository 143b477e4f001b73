import { optional, readOptions, satisfying, wholeNumber } from "../core/options.js";
import { coreCount } from "./threads/platform.js";

/** The argument of `configure`. */
export interface Configuration {
  /** The most threads of one call, and the most async calls that run at once. By default, every core. */
  threads?: number;
  /**
   * Where a page serves the file `quern/worker.js`, if its content security policy forbids workers
   * from `blob:`. Only `quern/async` uses it, and only in browsers.
   */
  workerUrl?: string | { href: string };
}

let cap = Number.POSITIVE_INFINITY;
let url: string | undefined;

/**
 * Sets the resources of later calls. Results do not depend on them.
 *
 * @example
 * configure({ threads: 1 }); // synchronous calls start no worker
 */
export function configure(configuration: Configuration): void {
  const { threads, workerUrl } = readOptions("configure", configuration, {
    threads: optional((name, value) =>
      value === Number.POSITIVE_INFINITY ? value : wholeNumber(1)(name, value),
    ),
    workerUrl: optional(
      satisfying<string | URL>(
        "a URL",
        (value) => typeof value === "string" || value instanceof URL,
      ),
    ),
  });
  cap = threads ?? cap;
  url = workerUrl?.toString() ?? url;
}

export function threadLimit(): number {
  return Math.min(cap, coreCount());
}

export function workerUrl(): string | undefined {
  return url;
}
