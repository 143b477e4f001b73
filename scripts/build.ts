// tsx scripts/build.ts [ANALYSIS…] [--debug]: compiles the kernels, all by default, and writes dist/.
// With --debug, profilers see the kernels' names.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import asconfig from "../asconfig.json" with { type: "json" };
import { bundle } from "./bundle.js";
import { embedHelper, embedKernels, embedWorker, workerScript } from "./embed.js";
import { BANNER } from "./licences.js";
import { writeCommonJS, writeEdge } from "./other-runtimes.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { debug: { type: "boolean" } },
});
const targets = Object.keys(asconfig.targets);

mkdirSync("src/generated", { recursive: true });
for (const target of positionals.length > 0 ? positionals : targets) {
  await embedKernels(target, ...(values.debug ? ["--debug"] : []));
}
await embedHelper();
await Promise.all(targets.map(embedWorker));
rmSync("dist", { recursive: true, force: true });
await bundle();
writeFileSync("dist/worker.js", `${BANNER}\n${await workerScript(targets)}`);
writeCommonJS();
await writeEdge(targets);
