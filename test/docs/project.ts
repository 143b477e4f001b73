// A reader's project, in which the samples run.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../support/data.js";

/** Calls `use` with a folder that holds examples/, quern and the other packages, given by name and place. */
export async function inProject(use, packages = {}) {
  const folder = mkdtempSync(join(tmpdir(), "quern-docs-"));
  try {
    cpSync(join(root, "examples"), join(folder, "examples"), { recursive: true });
    for (const [name, place] of Object.entries({ quern: root, ...packages })) {
      const link = join(folder, "node_modules", name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(place, link);
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const RUNNER = `
  import { format } from "node:util";
  import { configure } from "quern";
  const outputs = [];
  for (const file of process.argv.slice(2)) {
    const lines = [];
    console.log = (...values) => lines.push(format(...values));
    await import(file).catch((error) => lines.push(error.stack));
    configure({ threads: Infinity });
    outputs.push(lines.join("\\n"));
  }
  process.stdout.write(JSON.stringify(outputs));`;

/** Runs modules one after another in one process, and gives what each printed or threw. */
export const outputsOf = (modules: string[], packages = {}) =>
  inProject((cwd) => {
    const files = modules.map((_, i) => `./sample-${i}.mjs`);
    for (const [i, file] of files.entries()) writeFileSync(join(cwd, file), modules[i]);
    writeFileSync(join(cwd, "run.mjs"), RUNNER);
    const options = { cwd, encoding: "utf8", timeout: 100_000 };
    return JSON.parse(execFileSync(process.execPath, ["run.mjs", ...files], options));
  }, packages);
