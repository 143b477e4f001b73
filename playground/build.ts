// tsx playground/build.ts [FOLDER] [--serve]: writes the playground as one page, and may serve it.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, context } from "esbuild";
import { DARK_PICTURES } from "../src/plot/dark.js";
import { EXAMPLES } from "./examples.js";

async function bundled(entry: string, constants: Record<string, unknown> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
  });
  // esbuild escapes "</script", but "<!--" would also keep an inline script from ending.
  return outputFiles[0].text.replaceAll("<!--", "\\x3c!--");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** Everything is inline, so that the policy need not allow any address, not even the page's own. */
async function page(): Promise<string> {
  const style = (await bundled("playground/style.css")) + DARK_PICTURES;
  const script = await bundled("playground/page/main.ts", {
    WORKER_SCRIPT: await bundled("playground/worker/main.ts"),
    EXAMPLE_TEXTS: Object.fromEntries(
      Object.values(EXAMPLES).map((name) => [name, readFileSync(`examples/${name}`, "utf8")]),
    ),
  });
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    "worker-src blob:",
    "img-src data:",
    "form-action 'none'",
    "base-uri 'none'",
  ];
  const parts: Record<string, string> = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    style: `<style>${style}</style>`,
    script: `<script>${script}</script>`,
  };
  const template = readFileSync("playground/index.html", "utf8");
  return template.replace(/<!-- (policy|style|script) -->/g, (_, name) => parts[name]);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { serve: { type: "boolean" } },
});
const [folder = "playground/site"] = positionals;
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "index.html"), await page());
copyFileSync("dist/LICENSES.md", join(folder, "LICENSES.md"));
if (values.serve) {
  const { port } = await (await context({})).serve({ servedir: folder, host: "127.0.0.1" });
  console.log(`The playground is at http://127.0.0.1:${port}/. Ctrl-C stops it.`);
} else {
  console.log(`Wrote the playground to ${folder}.`);
}
