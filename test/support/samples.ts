import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./data.js";

const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "examples/README.md", ...docs.map((name) => `docs/${name}`)];

/** The page, number and text of each code block in a language. */
export const samplesIn = (language: string) =>
  pages.flatMap((page) =>
    Array.from(
      readFileSync(join(root, page), "utf8").matchAll(
        new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"),
      ),
      ([, code], index) => [page, index + 1, code],
    ),
  );

/** What the comments after a sample's `console.log` calls say that it prints. */
export const promisedOutput = (code: string) =>
  Array.from(code.matchAll(/console\.log\([^;]*\); \/\/ (.*)/g), ([, output]) => output).join("\n");
