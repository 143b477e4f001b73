import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/data.js";
import { install, run } from "../support/installation.js";
import { fingerprintProgram, plainFingerprints } from "../support/programs.js";

const runtimes = (process.env.QUERN_RUNTIMES ?? "").split(delimiter).filter(Boolean);
let expected: object;
let folder: string;

beforeAll(() => {
  expected = plainFingerprints();
  folder = install();
});
afterAll(() => rmSync(folder, { recursive: true }));

function expectSameBits(project, runtime, threads) {
  writeFileSync(join(project, "main.js"), fingerprintProgram(threads));
  const args = basename(runtime).startsWith("deno") ? ["run", "--allow-all"] : [];
  expect(JSON.parse(run(project, runtime, ...args, "main.js"))).toEqual([expected, expected]);
}

test("from the tarball it runs all four analyses, and brings no other package", () => {
  expectSameBits(folder, process.execPath, 2);
  const installed = readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== ".");
  expect(installed).toEqual(["quern"]);
});

test("require() loads every entry, with one copy of each class", () => {
  const program = `
    const [quern, promised, io, plot] = ["", "/async", "/io", "/plot"].map((name) => require("quern" + name));
    const { rows } = io.readTable("x,y\\n1,2\\n2,4\\n3,6.1");
    promised.polyfit(rows, { x: "x", y: "y" }).then((fit) => {
      console.log(fit instanceof quern.PolynomialFit, plot.plotFit(fit).includes("<svg"));
    });`;
  expect(run(folder, process.execPath, "--input-type=commonjs", "--eval", program)).toBe(
    "true true",
  );
});

test("an error is a QuernError of either format", () => {
  const program = `
    const copies = [require("quern"), require("quern/io")];
    import("quern").then((quern) => {
      const thrown = (call) => { try { call(); } catch (error) { return error; } };
      const errors = [quern.kmeans, copies[0].kmeans, copies[1].readTable, JSON.parse].map(thrown);
      console.log(quern.kmeans === copies[0].kmeans, errors.map((error) => [quern, copies[0]].filter(({ QuernError }) => error instanceof QuernError).length).join());
    });`;
  const flags = ["--no-experimental-require-module", "--input-type=commonjs"];
  expect(run(folder, process.execPath, ...flags, "--eval", program)).toBe("false 2,2,2,0");
});

test("the paths that the packed docs name resolve, and the licences are whole", () => {
  const home = join(folder, "node_modules/quern");
  const pages = readdirSync(home, { recursive: true }).filter((file) =>
    /^(?!dist).*\.md$/.test(file),
  );
  const { resolve } = createRequire(join(folder, "main.js"));
  for (const page of pages) {
    const text = readFileSync(join(home, page), "utf8");
    for (const [, path] of text.matchAll(/[`"](quern\/[\w./]+)[`"]/g)) resolve(path);
  }
  const licences = readFileSync(join(home, "dist/LICENSES.md"), "utf8");
  for (const section of licences.split(/^# (?=\S+ \d\S* \()/m).slice(1))
    expect(section.length, section).toBeGreaterThan(500);
  expect(licences).toMatch(/musl/);
  expect(readFileSync(resolve("quern/worker.js"), "utf8")).toMatch(/^\/\*! quern/);
});

test("the command is installed", () => {
  const file = join(root, "examples/teachers.json");
  expect(
    JSON.parse(run(folder, "node_modules/.bin/quern", "rank", file, "--json")).ranking[0].name,
  ).toBe("P3");
});

test.each([
  ["nodenext", "typed.ts"],
  ["node16", "typed.cts"],
])(
  "with module %s, %s compiles strictly with neither the DOM's types nor Node's",
  (module, file) => {
    writeFileSync(
      join(folder, file),
      `import { kmeans } from "quern";
    export { polyfit } from "quern/async";
    import { readTable } from "quern/io";
    import { plotCandidates } from "quern/plot";
    export const picture: string = plotCandidates(kmeans([1, 2]));
    export const { columns } = readTable("a");`,
    );
    const flags = ["--noEmit", "--strict", "--module", module, "--lib", "es2022"];
    expect(run(folder, join(root, "node_modules/.bin/tsc"), ...flags, file)).toBe("");
  },
);

test("from a git URL, which builds the last commit, it runs all four analyses", () => {
  const project = install(`git+${pathToFileURL(root)}`);
  try {
    expectSameBits(project, process.execPath, 2);
  } finally {
    rmSync(project, { recursive: true });
  }
}, 300_000);

describe.skipIf(runtimes.length === 0)("each program that QUERN_RUNTIMES lists", () => {
  test.each([1, 2, 3, 8])("gives the same bits on %i threads, sync and async", (threads) => {
    for (const runtime of runtimes) expectSameBits(folder, runtime, threads);
  });
});
