import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { install } from "../support/installation.js";
import { plainFingerprints, plainSource } from "../support/programs.js";
import { promisedOutput, samplesIn } from "../support/samples.js";
import { ISOLATION, launchChromium, serveFolder } from "./chromium.js";

const PAGE = '<!doctype html><script type="module" src="./main.js"></script>';
const mainWith = (imports) => `${imports}
  import { fingerprints } from "./fingerprints.js";
  import { offer } from "./page.js";
  offer(quern, promised, fingerprints);`;

/** Each makes a site in `out` from the project's main.js, with no setting for quern's sake. */
const BUILDS = {
  plain(project, out) {
    for (const name of ["fingerprints.js", "page.js"])
      copyFileSync(join(project, name), join(out, name));
    for (const name of ["browser.js", "worker.js"])
      copyFileSync(join(project, "node_modules/quern/dist", name), join(out, name));
    const imports = 'import * as quern from "./browser.js"; const promised = quern.async;';
    writeFileSync(join(out, "main.js"), mainWith(imports));
  },
  vite: (root, outDir) =>
    vite.build({ root, configFile: false, logLevel: "error", build: { outDir } }),
  async webpack(context, path) {
    const stats = await promisify(webpack)({
      mode: "production",
      context,
      entry: "./main.js",
      output: { path },
    });
    const { errors, warnings } = stats.toJson();
    expect(
      [...errors, ...warnings].filter(({ message }) => !/size limit|performance/.test(message)),
    ).toEqual([]);
  },
  esbuild: (project, outdir) =>
    esbuild.build({ entryPoints: [join(project, "main.js")], outdir, bundle: true, minify: true }),
};

let [browser, project, expected] = [];

beforeAll(async () => {
  project = install();
  const files = {
    "index.html": PAGE,
    "main.js": mainWith('import * as quern from "quern"; import * as promised from "quern/async";'),
    "fingerprints.js": plainSource("support/fingerprints.ts"),
    "page.js": plainSource("browser/page.ts"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  for (const [name, build] of Object.entries(BUILDS)) {
    mkdirSync(join(project, name));
    writeFileSync(join(project, name, "index.html"), PAGE);
    await build(project, join(project, name));
  }
  expected = plainFingerprints();
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

/** Opens a site as if on 8 cores, and hands over a way to call its `tests`. */
async function visit(build, headers, use) {
  const server = await serveFolder(join(project, build), headers);
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  try {
    await page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 }),
    );
    await page.goto(server.url);
    await use((name, argument) =>
      page.evaluate(([name, argument]) => tests[name](argument), [name, argument]),
    );
    expect(errors).toEqual([]);
  } finally {
    await page.close();
    server.close();
  }
}

describe.each([
  ["with", ISOLATION],
  ["without", {}],
])("%s cross-origin isolation", (_, headers) => {
  test.each(Object.keys(BUILDS))("the %s build gives Node's bits, sync and async", (build) =>
    visit(build, headers, async (call) => {
      await call("configure", { threads: 2 });
      expect(await call("sync")).toEqual(expected);
      expect(await call("workers")).toBe(0);
      expect(await call("async")).toEqual(expected);
    }),
  );

  test("a page keeps painting during ten seconds of a job, which is then cancelled", () =>
    visit("plain", headers, async (call) => {
      await call("configure", { threads: 2 });
      const painted = Array.from({ length: 11 }, (_, second) => second);
      expect(await call("paintDuringJob", 11)).toEqual({
        painted,
        reported: true,
        outcome: "AbortError",
      });
      expect(await call("workers")).toBe(headers === ISOLATION ? 2 : 1);
      expect(await call("short")).toBe(2);
    }));
});

test.each([1, 3, 8])("%i threads give the same bits", (threads) =>
  visit("plain", ISOLATION, async (call) => {
    await call("configure", { threads });
    expect(await call("async")).toEqual(expected);
  }),
);

test.each(samplesIn("html"))(
  "%s: page %i prints what its comments say",
  async (_page, _index, html) => {
    writeFileSync(join(project, "plain/sample.html"), html);
    const server = await serveFolder(join(project, "plain"));
    onTestFinished(server.close);
    const page = await browser.newPage();
    const lines = [];
    page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
    await page.goto(`${server.url}sample.html`);
    await expect.poll(() => lines.join("\n"), { timeout: 30_000 }).toBe(promisedOutput(html));
    await page.close();
  },
);

describe("under a content security policy", () => {
  const policy = (sources) => ({
    ...ISOLATION,
    "Content-Security-Policy": `default-src 'self' ${sources}`,
  });

  test("that forbids blob: workers, the page's own thread runs the call", () =>
    visit("plain", policy("'wasm-unsafe-eval'"), async (call) => {
      expect([await call("short"), await call("short")]).toEqual([2, 2]);
    }));

  test("the worker file serves every analysis, and a wrong address is an error", () =>
    visit("plain", policy("'wasm-unsafe-eval'"), async (call) => {
      await call("configure", { threads: 2, workerUrl: "/missing.js" });
      expect(await call("short")).toBe("UNSUPPORTED");
      await call("configure", { workerUrl: "/worker.js" });
      expect(await call("async")).toEqual(expected);
    }));

  test("that requires Trusted Types, the worker file's address must be a trusted one", () =>
    visit(
      "plain",
      policy("'wasm-unsafe-eval'; require-trusted-types-for 'script'"),
      async (call) => {
        await call("configure", { workerUrl: "/worker.js" });
        expect(await call("short")).toBe("UNSUPPORTED");
        await call("trustWorker", "/worker.js");
        expect(await call("short")).toBe(2);
      },
    ));

  test("that forbids WebAssembly, both interfaces say so", () =>
    visit("plain", policy("blob:"), async (call) => {
      expect([await call("shortSync"), await call("short")]).toEqual([
        "UNSUPPORTED",
        "UNSUPPORTED",
      ]);
    }));
});
