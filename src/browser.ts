// One file for a page without a bundler: `quern`, with `quern/async` as its export `async`.
export * as async from "./async/index.js";
export * from "./index.js";
