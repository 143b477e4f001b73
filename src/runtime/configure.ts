import { optional, readOptions, satisfying, wholeNumber } from "../core/options.js";
import { coreCount } from "./threads/platform.js";

/** The argument of `configure`. */
export interface Configuration {
  /** The most threads of one call, and of the async calls that run at once, beside one small one. By default, every core. */
  threads?: number;
  /**
   * Where a page serves the file `quern/worker.js`, if its content security policy forbids workers
   * from `blob:`. Only `quern/async` uses it, and only in browsers. Under Trusted Types it must be a
   * `TrustedScriptURL`.
   */
  workerUrl?: string | { toString(): string };
}

let cap = Number.POSITIVE_INFINITY;
let url: string | URL | undefined;

/**
 * Sets the resources of later calls. Results do not depend on them.
 *
 * @example
 * // Synchronous calls then start no worker.
 * configure({ threads: 1 });
 */
export function configure(configuration: Configuration): void {
  const { threads, workerUrl } = readOptions("configure", configuration, {
    threads: optional((name, value) =>
      value === Number.POSITIVE_INFINITY ? value : wholeNumber(1)(name, value),
    ),
    workerUrl: optional(
      satisfying<string | URL>(
        "a URL or a TrustedScriptURL",
        (value) =>
          typeof value === "string" ||
          /^\[object (TrustedScript)?URL]$/.test(Object.prototype.toString.call(value)),
      ),
    ),
  });
  cap = threads ?? cap;
  url = workerUrl instanceof URL ? workerUrl.href : (workerUrl ?? url);
}

export function threadLimit(): number {
  return Math.min(cap, coreCount());
}

export function workerUrl(): string | URL | undefined {
  return url;
}
