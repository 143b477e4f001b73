import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  linkSync,
  openSync,
  readdirSync,
  statSync,
  symlinkSync,
  watch,
} from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { times } from "../support/random.js";
import { COMMAND, folderWith } from "./command.js";

test("no name of the input is overwritten, and no file gets two outputs", () => {
  const { run, read, folder } = folderWith();
  const original = read("melons.csv");
  symlinkSync("melons.csv", join(folder, "soft.csv"));
  linkSync(join(folder, "melons.csv"), join(folder, "hard.csv"));
  const stdin = openSync(join(folder, "melons.csv"), "r");
  for (const call of [
    "melons.csv --out soft.csv",
    "melons.csv --save hard.csv",
    "- --report ./melons.csv",
  ]) {
    expect(run(`cluster ${call}`, { stdio: [stdin, "pipe", "pipe"] }).stderr).toMatch(
      "is an input",
    );
  }
  closeSync(stdin);
  expect(read("melons.csv")).toBe(original);
  expect(run("cluster melons.csv --out a --save ./a").stderr).toMatch("two outputs");
});

test("an earlier output is replaced through its link, and stays private", () => {
  const { output, read, folder } = folderWith({ "old.csv": "old" });
  chmodSync(join(folder, "old.csv"), 0o600);
  symlinkSync("old.csv", join(folder, "link.csv"));
  output("rank teachers.json --out link.csv");
  expect(read("old.csv")).toMatch(/^rank,/);
  expect(statSync(join(folder, "old.csv")).mode & 0o777).toBe(0o600);
});

test("Ctrl-C while a file is written leaves the earlier one, and nothing else", async () => {
  // A wide table is written in many chunks, so the signal comes long before the last.
  const rows = times(100_000, (i) => `${i},${i % 7}${",1".repeat(30)}`);
  const { folder, read } = folderWith({ "in.csv": rows.join("\n"), "out.csv": "old" });
  const before = readdirSync(folder);
  const watcher = watch(folder);
  const args = "fit in.csv --x 1 --y 2 --degree 0 --out out.csv".split(" ");
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder });
  watcher.once("change", () => child.kill("SIGINT"));
  const [, signal] = await once(child, "exit");
  watcher.close();
  expect([signal, readdirSync(folder)]).toEqual(["SIGINT", before]);
  // On a busy machine the writing may still win the race, and then the file is whole.
  expect([1, rows.length + 2]).toContain(read("out.csv").split("\n").length);
});

const HOSTILE = ["<script>alert(1)</script>", "=1+1", "\x1b[2J\x9b31m"];
const [TAG, FORMULA, ESCAPE] = HOSTILE;

test.each([
  ["fit", `${TAG},${ESCAPE},${FORMULA}\n1,2,@a\n2,-5,b\n3,7,c\n5,1,d`, 2],
  ["cluster", `${TAG},${ESCAPE},${FORMULA}\n1,2,@a\n2,-5,b\n3,7,c\n5,1,d`, 3],
  ["rules", `${HOSTILE}\n${HOSTILE}\ntea`, 1],
  ["rank", `${HOSTILE}\n1,2,4\n,1,2\n,,1`, 2],
])("%s keeps names as text in every output", (command, text, pictures) => {
  const { output, read } = folderWith({ "in.csv": text });
  const shown = output(`${command} in.csv --out out.csv --plot plot.svg --report page.html`);
  for (const written of [
    shown,
    read("plot.svg"),
    read("page.html"),
    output(`${command} in.csv --json`),
  ]) {
    expect(written).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect(read("plot.svg")).toMatch(/^<svg /);
  expect(read("plot.svg")).not.toMatch("<script");
  const { document } = parseHTML(read("page.html"));
  expect(document.querySelectorAll("script, link, [src]")).toHaveLength(0);
  expect(document.querySelectorAll("figure > svg")).toHaveLength(pictures);
  expect(document.body.textContent).toContain(TAG);
  expect(read("out.csv")).toContain(`"'=1+1"`);
  expect(read("out.csv")).not.toMatch(/(^|,)"?[=@]|'-5/m);
});

test("--out quotes just the cells that need it, wherever they lie among plain ones", () => {
  const names = ["a b", "-", "-1.5", '"a,b"', '"a""b"', '"a\nb"', "-a", "a;b"];
  const rows = times(12_000, (i) => `${i},${i % 7},${i % 1000 === 999 ? names[i % 7] : names[7]}`);
  const { output, read } = folderWith({ "in.csv": `x,y,name\n${rows.join("\n")}` });
  output("fit in.csv --x x --y y --degree 0 --out out.csv");
  const written = read("out.csv").replace(/(,[^,\n]+){4}$/gm, "");
  expect(written).toBe(`x,y,name\n${rows.join("\n").replaceAll("-a", `"'-a"`)}\n`);
});

test("--totals and --no-totals settle a row that may be a total", () => {
  const { run, output } = folderWith({ "in.csv": "n,x,y\na,1,2\nb,2,5\nc,4,6\nTotal,30,40" });
  expect(run("fit in.csv").stderr).toMatch("with --totals");
  const rowsWith = (flag: string) => JSON.parse(output(`fit in.csv --json ${flag}`)).n;
  expect(["--totals", "--no-totals"].map(rowsWith)).toEqual([3, 4]);
});
