import { beforeAll, expect, test } from "vitest";
import { fingerprintProgram, plainFingerprints, runProgram } from "../support/programs.js";

let expected: object;
beforeAll(() => {
  expected = plainFingerprints();
});

test.each([1, 2, 3, 8])(
  "every analysis has the same bits on %i threads, sync and async",
  (threads) => {
    expect(JSON.parse(runProgram(fingerprintProgram(threads)))).toEqual([expected, expected]);
  },
);
