// npm run bench:interfaces -- [FILTER] [--scale N]
// Times the same jobs on one thread and on all, sync and async, in Node and in Chromium.
import { parseArgs } from "node:util";
import { openHosts } from "./hosts.js";
import { jobNames } from "./jobs.js";
import { printHeader, printRow, ratio } from "./table.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" } },
});
const hosts = await openHosts("jobs.ts");

printHeader(
  "Job",
  "1 thread, ms",
  "All, ms",
  "Gain",
  "Async, ms",
  "Chromium over Node: sync",
  "async",
);
for (const name of jobNames().filter((name) => new RegExp(positionals[0] ?? "", "i").test(name))) {
  const timing = (entry: string, threads = Infinity): string => `const quern = ${entry};
    quern.configure({ threads: ${threads} });
    return jobs.timeJob(quern, "${name}", ${values.scale});`;
  const one = hosts.inNode<number>(timing('await load("index")', 1));
  const all = hosts.inNode<number>(timing('await load("index")'));
  const promised = hosts.inNode<number>(timing('await load("async")'));
  const pageSync = await hosts.inChromium<number>(timing('await load("browser")'));
  const pageAsync = await hosts.inChromium<number>(timing('(await load("browser")).async'));
  printRow(
    name,
    one,
    all,
    ratio(one, all),
    promised,
    ratio(pageSync, one),
    ratio(pageAsync, promised),
  );
}
await hosts.close();
