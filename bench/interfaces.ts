// npm run bench:interfaces -- [FILTER] [--scale N]
// Times the same jobs on one thread and on all, sync and async, in Node and in Chromium.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ISOLATION, launchChromium, serveFolder } from "../test/browser/chromium.js";
import { root } from "../test/support/data.js";
import { plainSource } from "../test/support/programs.js";
import { jobNames } from "./jobs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" } },
});
const jobs = plainSource("../bench/jobs.ts").replaceAll(/^export /gm, "");

function inNode(entry: string, threads: number, name: string): number {
  const program = `import * as quern from "${entry}"; ${jobs}
    quern.configure({ threads: ${threads} });
    console.log(await timeJob(quern, "${name}", ${values.scale}));`;
  return Number(
    execFileSync(process.execPath, ["--input-type=module", "--eval", program], { cwd: root }),
  );
}

const server = await serveFolder(join(root, "dist"), ISOLATION);
const browser = await launchChromium();

async function inChromium(entry: string, name: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(`${server.url}LICENSES.md`);
  const ms = await page.evaluate<number>(
    `import("/browser.js").then((quern) => { ${jobs}; return timeJob(${entry}, "${name}", ${values.scale}); })`,
  );
  await page.close();
  return ms;
}

const digits = (value: number): number => Number(value.toPrecision(3));
const ratio = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;

console.log(
  "| Job | 1 thread, ms | All, ms | Gain | Async, ms | Chromium over Node: sync | async |\n" +
    "| --- | ---: | ---: | ---: | ---: | ---: | ---: |",
);
for (const name of jobNames().filter((name) => new RegExp(positionals[0] ?? "", "i").test(name))) {
  const [one, all] = [1, Infinity].map((threads) => inNode("quern", threads, name));
  const promised = inNode("quern/async", Infinity, name);
  const pageSync = ratio(await inChromium("quern", name), one);
  const pageAsync = ratio(await inChromium("quern.async", name), promised);
  const cells = [
    name,
    digits(one),
    digits(all),
    ratio(one, all),
    digits(promised),
    pageSync,
    pageAsync,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
await browser.close();
server.close();
