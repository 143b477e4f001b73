import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "./support/data.js";
import { runProgram } from "./support/programs.js";
import { promisedOutput, samplesIn } from "./support/samples.js";

test.each(samplesIn("js"))(
  "%s: sample %i runs, and prints what its comments say",
  (_page, _index, code) => {
    expect(runProgram(code)).toBe(promisedOutput(code));
  },
);

const CALL = /(?<=^quern |npm start -- ).*/gm;

/** The files that samples name, beside those of examples/. */
const FILES = {
  "orders.csv":
    "customer,day,product\n1,1,tea\n1,1,milk\n1,2,tea\n1,2,milk\n2,1,jam\n2,1,carrier bag\n",
  "carts.csv": "tea,jam\njam\n",
};

test.each(samplesIn("sh").filter(([, , code]) => code.match(CALL)))(
  "%s: the commands of sample %i succeed",
  (_page, _index, code) => {
    const cwd = mkdtempSync(join(tmpdir(), "quern-docs-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
    for (const args of code.match(CALL)) {
      const command = `"${process.execPath}" "${join(root, "dist/cli.js")}" ${args}`;
      expect(execSync(command, { cwd, encoding: "utf8", stdio: "pipe" })).not.toBe("");
    }
  },
);
