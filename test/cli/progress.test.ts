import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ProgressLine } from "../../src/cli/progress-line.js";
import { COMMAND, folderWith } from "./command.js";

const ERASE = "\r\x1b[K";

function noise(rows: number, digits = 1): string {
  const row = (_, i: number) => [1, 2, 3].map((j) => Math.sin(i * i * j).toFixed(digits));
  return Array.from({ length: rows }, row).join("\n");
}

/** Runs the command with a standard error that claims to be a terminal. */
function onTerminal(folder: string, line: string) {
  const preload = join(folder, "terminal.cjs");
  writeFileSync(preload, "process.stderr.isTTY = true;");
  const child = spawn(process.execPath, ["--require", preload, COMMAND, ...line.split(" ")], {
    cwd: folder,
    env: { ...process.env, TERM: "xterm" },
  });
  onTestFinished(() => void child.kill());
  const heard = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (chunk) => (heard[name] += chunk));
  return {
    child,
    ended: once(child, "close").then(([status, signal]) => ({ ...heard, status, signal })),
  };
}

test("the line appears after a delay, fits the terminal, and is erased", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const written = [];
  const line = new ProgressLine(
    { columns: 25, write: (text) => written.push(text) },
    performance.now(),
  );
  line.update("choosing k", 0.5);
  vi.advanceTimersByTime(300);
  expect(written).toEqual([]);
  vi.advanceTimersByTime(100);
  await line.close();
  vi.advanceTimersByTime(1000);
  expect(written).toEqual([`${ERASE}[###---]  50%  0 s  choo`, ERASE]);
});

test.each([
  "fit in.csv --x 1 --y 2 --out out.csv",
  "cluster in.csv --out out.csv",
  "rules in.csv --layout rows --out out.csv",
  "rules in.csv --layout rows --itemsets --json --out out.csv",
  "rank in.json --robustness --out out.csv",
  "cluster in.csv --k 60000",
])("%s gives the same on a terminal", async (line) => {
  const decision = {
    name: "Lunch",
    description: "x".repeat(20_000),
    matrix: [
      [1, 3],
      ["1/3", 1],
    ],
  };
  const { folder, run, read } = folderWith({
    "in.csv": noise(1000),
    "in.json": JSON.stringify(decision),
    "out.csv": "",
  });
  const shown = await onTerminal(folder, line).ended;
  const written = read("out.csv");
  const { stdout, stderr, status } = run(line);
  expect(status).toBe(line.includes("--out") ? 0 : 1);
  expect([shown.stdout, shown.stderr.split(ERASE).at(-1), shown.status, written]).toEqual([
    stdout,
    stderr,
    status,
    read("out.csv"),
  ]);
});

test("Ctrl-C erases the line, ends the command and leaves no file", async () => {
  const { folder } = folderWith({ "in.csv": noise(200_000, 6) });
  const { child, ended } = onTerminal(folder, "cluster in.csv --k 20000 --out out.csv");
  const before = readdirSync(folder);
  child.stderr.once("data", () => child.kill("SIGINT"));
  const { stdout, stderr, signal } = await ended;
  expect(stderr).toMatch(/\[[#-]{19}\] +\d+%/);
  expect([stderr.endsWith(ERASE), stdout, signal, readdirSync(folder)]).toEqual([
    true,
    "",
    "SIGINT",
    before,
  ]);
});
