// The package in edge runtimes and under Jest. QUERN_TOOLS names a folder in which those are installed.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { install, run } from "../support/installation.js";
import { plainFingerprints, plainSource } from "../support/programs.js";

const tools = process.env.QUERN_TOOLS;
const tool = (name) => join(tools, "node_modules/.bin", name);

const HANDLER = `
  import * as quern from "quern";
  import * as promised from "quern/async";
  import { readTable } from "quern/io";
  import { plotFit } from "quern/plot";
  ${plainSource("support/fingerprints.ts").replace("export ", "")}
  export async function handle() {
    const fit = quern.polyfit(readTable("x,y\\n1,2\\n2,4\\n3,6.1").rows, { x: "x", y: "y" });
    return Response.json([await fingerprints(quern), await fingerprints(promised), plotFit(fit).slice(0, 4)]);
  }`;

describe.skipIf(!tools)("from the tarball", () => {
  let [folder, expected] = [];
  beforeAll(() => {
    [folder, expected] = [install(), plainFingerprints()];
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  /** Bundles as a runtime's own tool does: with its condition, and with WebAssembly left in files. */
  async function bundle(contents, condition, onModule, options) {
    const wasm = { name: "wasm", setup: (bundler) => onModule(bundler) };
    const stdin = { contents, resolveDir: folder };
    await build({
      stdin,
      bundle: true,
      conditions: [condition, "worker"],
      plugins: [wasm],
      outfile: join(folder, "main.js"),
      ...options,
    });
  }

  test.each(["", '"nodejs_compat"'])(
    "workerd gives Node's bits inside a request (flags: %s)",
    async (flags) => {
      const modules = new Set(['(name = "main.js", esModule = embed "main.js")']);
      const copyModules = (bundler) =>
        bundler.onResolve({ filter: /\.wasm$/ }, ({ path, resolveDir }) => {
          copyFileSync(join(resolveDir, path), join(folder, path));
          modules.add(`(name = "${basename(path)}", wasm = embed "${basename(path)}")`);
          return { path, external: true };
        });
      // `workerd test` calls `test`, which sends the worker a request.
      const worker = `${HANDLER}
      export default { fetch: handle, test: async (_, { self }) => console.log(await (await self.fetch("http://self/")).text()) };`;
      await bundle(worker, "workerd", copyModules, { format: "esm" });
      writeFileSync(
        join(folder, "config.capnp"),
        `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        modules = [${[...modules]}], bindings = [(name = "self", service = "main")],
        compatibilityDate = "2025-10-01", compatibilityFlags = [${flags}]))]);`,
      );
      const output = run(folder, tool("workerd"), "test", "config.capnp");
      expect(JSON.parse(output.match(/^\[\{.*/m)[0])).toEqual([expected, expected, "<svg"]);
    },
  );

  test("Vercel's edge runtime gives Node's bits", async () => {
    const modules = {};
    const passModules = (bundler) =>
      bundler.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => {
        modules[basename(path) + suffix] = new WebAssembly.Module(readFileSync(path));
        return { contents: `export default MODULES["${basename(path)}?module"]` };
      });
    await bundle(HANDLER, "edge-light", passModules, { globalName: "worker" });
    const { EdgeVM } = createRequire(join(tools, "index.js"))("@edge-runtime/vm");
    const runtime = new EdgeVM({
      extend: (context) => Object.assign(context, { MODULES: modules }),
    });
    // Deployed, it makes no module from bytes.
    runtime.evaluate(`const refuse = () => { throw new Error("refused"); };
      WebAssembly.compile = refuse;
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: refuse });`);
    const response = await runtime.evaluate(
      `${readFileSync(join(folder, "main.js"))}; worker.handle()`,
    );
    expect(JSON.parse(await response.text())).toEqual([expected, expected, "<svg"]);
  });

  test("stock Jest loads every entry, and gives Node's bits under fake timers", () => {
    writeFileSync(
      join(folder, "quern.test.cjs"),
      `const [quern, promised, io, plot] = ["", "/async", "/io", "/plot"].map((name) => require("quern" + name));
      ${plainSource("support/fingerprints.ts").replace("export ", "")}
      test("quern", async () => {
        jest.useFakeTimers();
        const fit = await promised.polyfit(io.readTable(Buffer.from("x,y\\n1,2\\n2,4\\n3,6.1")).rows, { x: "x", y: "y" });
        expect(plot.plotFit(fit)).toContain("<svg");
        expect(() => io.readTable(1)).toThrow(quern.QuernError);
        console.log(JSON.stringify([await fingerprints(quern), await fingerprints(promised)]));
      }, 200000);`,
    );
    const output = run(folder, tool("jest"), "quern.test.cjs");
    expect(JSON.parse(output.match(/\[\{.*/)[0])).toEqual([expected, expected]);
  });
});
