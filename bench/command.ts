// npm run bench:command -- [FILTER]
// Times the command from start to exit: on examples/ beside a bare node, and on a million rows
// beside pandas. Both sides may use every core.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../test/support/data.js";
import { draws } from "../test/support/random.js";
import { pythonEnvironment, pythonFor } from "./processes.js";

const ROWS = 1_000_000;
const START_BUDGET_MS = 150;
const filter = new RegExp(process.argv[2] ?? "", "i");

function run(program: string[]): string {
  const options = {
    cwd: root,
    env: pythonEnvironment(),
    maxBuffer: 1 << 30,
    stdio: "pipe",
  } as const;
  return execFileSync(program[0], program.slice(1), options).toString();
}

/** The median times of programs that take turns. */
function medians(rounds: number, ...programs: string[][]): number[] {
  const times = programs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    programs.forEach((program, i) => {
      const started = performance.now();
      run(program);
      times[i].push(performance.now() - started);
    });
  }
  return times.map((own) => Math.round(own.sort((a, b) => a - b)[rounds >> 1]));
}

const quern = (...args: string[]): string[] => [process.execPath, "dist/cli.js", ...args];

const EXAMPLES = {
  fit: "us-population.csv",
  cluster: "melons.csv",
  rules: "baskets.csv",
  rank: "teachers.json",
};

console.log(
  `| Example | ms | Over a bare node (at most ${START_BUDGET_MS}) |\n| --- | ---: | ---: |`,
);
for (const [command, file] of Object.entries(EXAMPLES)) {
  if (!filter.test(`example ${command}`)) continue;
  const [bare, ours] = medians(
    11,
    [process.execPath, "-e", ""],
    quern(command, `examples/${file}`),
  );
  console.log(`| ${command} ${file} | ${ours} | ${ours - bare} |`);
}

type Show = (value: number) => string;
const short: Show = (value) => value.toFixed(4);

function curveRows(show: Show): string[] {
  const draw = draws(1);
  const row = (x: number): string => `${show(x)},${show(x ** 3 - 12 * x * x + 20 * draw.normal())}`;
  return ["x,y", ...Array.from({ length: ROWS }, () => row(10 * draw.uniform()))];
}

function blobRows(show: Show): string[] {
  const draw = draws(2);
  const centres = Array.from({ length: 8 }, () => [0, 0, 0, 0].map(() => 20 * draw.uniform()));
  const row = (centre: number[]): string => centre.map((at) => show(at + draw.normal())).join();
  return [
    "a,b,c,d",
    ...Array.from({ length: ROWS }, () => row(centres[Math.floor(8 * draw.uniform())])),
  ];
}

function orderRows(): string[] {
  const draw = draws(3);
  let order = 0;
  const row = (): string => {
    if (draw.uniform() < 0.2) order++;
    return `${order},product ${Math.floor(300 * draw.uniform() ** 3)}`;
  };
  return ["order,product", ...Array.from({ length: ROWS }, row)];
}

interface Job {
  readonly name: string;
  readonly rows: () => string[];
  readonly args: string;
  readonly peer: string;
  /** The field of the command's JSON that the peer prints. */
  readonly answer: string;
  readonly writes?: boolean;
}

const fit = { args: "fit --degree 3", peer: "fit", answer: "r2" };
const cluster = { args: "cluster --k 8", peer: "cluster", answer: "inertia" };
const JOBS: Job[] = [
  { name: "fit, 4 decimals", rows: () => curveRows(short), ...fit },
  { name: "fit, 17 digits", rows: () => curveRows(String), ...fit },
  { name: "fit, beside numpy alone", rows: () => curveRows(short), ...fit, peer: "fit_numpy" },
  { name: "cluster, 4 decimals", rows: () => blobRows(short), ...cluster },
  { name: "cluster, 17 digits", rows: () => blobRows(String), ...cluster },
  { name: "cluster, with --out", rows: () => blobRows(short), ...cluster, writes: true },
  {
    name: "rules, one item a row",
    rows: orderRows,
    args: "rules --basket order --item product --min-support 0.005 --min-confidence 0.2",
    peer: "rules",
    answer: "found",
  },
];

console.log("\n| A million rows | ms | pandas, ms | Ratio | Answer | pandas' answer |");
console.log("| --- | ---: | ---: | ---: | ---: | ---: |");
const folder = mkdtempSync(join(tmpdir(), "quern-bench-"));
try {
  const [input, out] = ["input.csv", "out.csv"].map((name) => join(folder, name));
  for (const { name, rows, args, peer, answer, writes } of JOBS.filter(({ name }) =>
    filter.test(name),
  )) {
    writeFileSync(input, `${rows().join("\n")}\n`);
    const ours = quern(...args.split(" "), input, ...(writes ? ["--out", out] : []));
    const theirs = [
      pythonFor("command"),
      "bench/native/command.py",
      peer,
      input,
      ...(writes ? [out] : []),
    ];
    const answers = [JSON.parse(run([...ours, "--json"]))[answer], Number(run(theirs))];
    const [ourMs, theirMs] = medians(3, ours, theirs);
    const ratio = `${(theirMs / ourMs).toFixed(2)}×`;
    const shown = answers.map((value) => Number(value.toPrecision(8)));
    console.log(`| ${[name, ourMs, theirMs, ratio, ...shown].join(" | ")} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
