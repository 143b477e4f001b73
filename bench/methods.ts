// npm run bench:methods -- [FILTER]
// Times results' methods, the readers and the plots in Node and in Chromium, and the command from
// start to exit, each at three sizes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../test/support/data.js";
import { commandJobs } from "./command-jobs.js";
import { openHosts } from "./hosts.js";
import { jobNames } from "./method-jobs.js";
import { printHeader, printRow, ratio } from "./table.js";
import { medianMs } from "./timing.js";

const SCALES = [0.05, 1, 10];
const wanted = (name: string): boolean => new RegExp(process.argv[2] ?? "", "i").test(name);

printHeader("Job", "÷ 20: ms", "ms", "× 10: ms", "Growth", "Chromium over Node");
const hosts = await openHosts("method-jobs.ts");
for (const name of jobNames().filter(wanted)) {
  const timing = `return jobs.timeJob(load, "${name}", [${SCALES}]);`;
  const times = hosts.inNode<number[]>(timing);
  const inPage = await hosts.inChromium<number[]>(timing);
  const ratios = inPage.map((ms, size) => ratio(ms, times[size]));
  printRow(name, ...times, ratio(times[2], times[1]), ratios.join(" / "));
}
await hosts.close();

const cwd = mkdtempSync(join(tmpdir(), "quern-bench-"));
try {
  for (const name of Object.keys(commandJobs(1)).filter(wanted)) {
    const times: number[] = [];
    for (const scale of SCALES) {
      const [input, args] = commandJobs(scale)[name]();
      writeFileSync(join(cwd, "input"), input);
      const words = [join(root, "dist/cli.js"), ...args.split(" "), "input"];
      const run = () => execFileSync(process.execPath, words, { cwd, stdio: "pipe" });
      times.push(await medianMs(run, 0));
    }
    printRow(name, ...times, ratio(times[2], times[1]), "");
  }
} finally {
  rmSync(cwd, { recursive: true });
}
