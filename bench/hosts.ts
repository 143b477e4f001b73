// Runs a module of jobs beside the built package, in a fresh Node process or a fresh page.
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ISOLATION, launchChromium, serveFolder } from "../test/browser/chromium.js";
import { root } from "../test/support/data.js";
import { runProgram } from "../test/support/programs.js";

/**
 * Each host runs the body of an async function, and gives what it returns. The body sees the
 * module's exports as `jobs`, and `load(name)` imports a file of dist/.
 */
export async function openHosts(module: string) {
  const [{ text }] = buildSync({
    entryPoints: [join(root, "bench", module)],
    bundle: true,
    globalName: "jobs",
    write: false,
  }).outputFiles;
  const program = (folder: string, body: string): string =>
    `(async (load) => { ${text}; ${body} })((name) => import("${folder}" + name + ".js"))`;
  const server = await serveFolder(join(root, "dist"), ISOLATION);
  const browser = await launchChromium();
  return {
    inNode: <Result>(body: string): Result =>
      JSON.parse(runProgram(`console.log(JSON.stringify(await ${program("./dist/", body)}));`)),
    async inChromium<Result>(body: string): Promise<Result> {
      const page = await browser.newPage();
      await page.goto(`${server.url}LICENSES.md`);
      const result = await page.evaluate<Result>(program("/", body));
      await page.close();
      return result;
    },
    async close(): Promise<void> {
      await browser.close();
      server.close();
    },
  };
}
