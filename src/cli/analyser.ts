import type { WriteStream } from "node:tty";
import * as quern from "../index.js";
import type { Analyse, Analyses } from "../summaries/answers/answer.js";
import { ProgressLine } from "./progress-line.js";

/** A smaller file is seldom worth the time that a worker takes to start. */
const LEAST_LONG_BYTES = 10_000;

/** Work that may be long runs on a worker, if there is a terminal to show its progress on. */
export function analyser(fileBytes: number, openErrors: () => WriteStream): Analyse {
  const terminal = fileBytes < LEAST_LONG_BYTES ? undefined : openErrors();
  if (!terminal?.isTTY || process.env.TERM === "dumb") {
    // A result that is there at once is awaited like a promised one.
    return async (call) => call(quern as unknown as Analyses, {});
  }
  const began = performance.now();
  return async (call, label) => {
    const offloaded = await import("../async/index.js");
    const line = new ProgressLine(terminal, began);
    try {
      return await call(offloaded, {
        onProgress: ({ phase, fraction }) => line.update(label ?? phase, fraction),
      });
    } finally {
      await line.close();
    }
  };
}
