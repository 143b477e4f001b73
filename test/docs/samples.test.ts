import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/data.js";
import { promisedOutput, samplesIn } from "../support/samples.js";
import { outputsOf } from "./project.js";

const DUCKDB = "@duckdb/duckdb-wasm";
const tools = process.env.QUERN_TOOLS;
const samples = samplesIn("js");
const needsDuckDb = ([, , code]) => code.includes(DUCKDB);

function checkSamples(chosen, names, folder) {
  const outputs = new Map();
  beforeAll(async () => {
    const codes = chosen.map(([, , code]) => code);
    const packages = names.map((name) => [name, join(folder, "node_modules", name)]);
    const printed = await outputsOf(codes, Object.fromEntries(packages));
    for (const [i, code] of codes.entries()) outputs.set(code, printed[i]);
  });
  test.each(chosen)("%s: sample %i runs, and prints what its comments say", (_page, _i, code) => {
    expect(outputs.get(code)).toBe(promisedOutput(code));
  });
}

describe("the manual", () => {
  const chosen = samples.filter((sample) => !needsDuckDb(sample));
  checkSamples(chosen, ["@observablehq/plot", "linkedom"], root);
});

describe.skipIf(!tools)("with DuckDB, installed in the folder QUERN_TOOLS", () => {
  checkSamples(samples.filter(needsDuckDb), [DUCKDB], tools);
});
