// npm run bench[:native] -- [FILTER] [--threads N] [--data FOLDER]
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Case, Suite } from "./case.js";
import type { Measurement } from "./processes.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { threads: { type: "string", default: "1" }, data: { type: "string" } },
});
const [suite, filter = ""] = positionals as [Suite, string?];
const threads = Number(values.threads);
if (values.data) process.env.QUERN_DATA = resolve(values.data);

// These read the data folder's name as they load.
const { dataFolder } = await import("../test/support/data.js");
const { cases } = await import("./cases/index.js");
const { measureNode, measurePython } = await import("./processes.js");

const digits = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 6 });
const cells = ({ ms, bytes }: Measurement): string => `${digits(ms)} | ${Math.round(bytes / 1e6)}`;

/** A peer that fails or gives another answer is named, and gets no ratio. */
function runCase(chosen: Case, peers: string[]): string {
  const index = cases.indexOf(chosen);
  const input = chosen.input();
  const ours = measureNode(index, suite, "quern", threads);
  const remarks: string[] = [];
  const agreeing = peers.flatMap((peer) => {
    const name = suite === "native" ? peer.split(".")[1] : peer;
    try {
      const theirs =
        suite === "npm"
          ? measureNode(index, suite, peer, threads)
          : measurePython(peer, input, threads);
      const remark = chosen.compare(ours.answer, theirs.answer, input);
      if (remark) remarks.push(`${name}: ${remark}`);
      return { name, ...theirs };
    } catch (error) {
      if ((error as { code?: string }).code === "ETIMEDOUT") {
        remarks.push(`${name} left out: not done in two minutes`);
        return [];
      }
      const lines = (error as Error).message.trim().split("\n");
      remarks.push(
        `${name} left out: ${(lines.findLast((line) => /Error/.test(line)) ?? lines[0]).slice(0, 120)}`,
      );
      return [];
    }
  });
  const [fastest] = agreeing.sort((a, b) => a.ms - b.ms);
  if (!fastest) {
    process.exitCode = 1;
    return `| ${chosen.name} | ${cells(ours)} | none agreed | | | | | ${remarks.join("; ")} |`;
  }
  if (suite === "native" && chosen.counters) {
    const [counter] = chosen.counters
      .map((peer) => measurePython(peer, input, threads))
      .sort((a, b) => a.ms - b.ms);
    remarks.push(
      `its engine alone counts ${counter.answer[0]} of our ${ours.answer[0]} in ${digits(counter.ms)} ms`,
    );
  }
  const ratio = fastest.ms / ours.ms;
  const target = chosen.targets[suite];
  const verdict = target === undefined ? "" : `${target}×${ratio >= target ? "" : " missed"}`;
  return `| ${chosen.name} | ${cells(ours)} | ${fastest.name} | ${cells(fastest)} | ${digits(ratio)}× | ${verdict} | ${remarks.join("; ")} |`;
}

console.log(
  `Node ${process.versions.node}, ${cpus()[0].model}, ${threads} thread(s) on each side\n`,
);
console.log("| Job | ms | MB | Fastest peer | ms | MB | Ratio | Target | Remarks |");
console.log("| --- | ---: | ---: | --- | ---: | ---: | ---: | --- | --- |");
for (const chosen of cases) {
  const peers = suite === "npm" ? Object.keys(chosen.npm ?? {}) : (chosen.native ?? []);
  if (peers.length === 0 || !new RegExp(filter, "i").test(chosen.name)) continue;
  const absent = chosen.file !== undefined && !existsSync(resolve(dataFolder, chosen.file));
  console.log(
    absent
      ? `| ${chosen.name} | | | | | | | | skipped: no ${chosen.file} |`
      : runCase(chosen, peers),
  );
}
