// The samples of the manual and of the doc comments, and what they promise.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./data.js";

export const textOf = (path: string) => readFileSync(join(root, path), "utf8");

export const filesIn = (folder: string, ending: string) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`)
    .sort();

export const pages = ["README.md", "CHANGELOG.md", "examples/README.md", ...filesIn("docs", ".md")];

export const blocksOf = (language: string) =>
  new RegExp(`(?<=\`\`\`${language}\n).*?(?=\`\`\`)`, "gs");

/** The page, number and text of each sample in a language. A block of js without an import continues the last. */
export const samplesIn = (language: string) =>
  pages.flatMap((page) => {
    const samples = [];
    for (const code of textOf(page).match(blocksOf(language)) ?? []) {
      if (language === "js" && !/^import /m.test(code)) samples.push(samples.pop() + code);
      else samples.push(code);
    }
    return samples.map((code, index) => [page, index + 1, code]);
  });

/** What a sample says that it prints: the comment after a `console.log`, and the lines below "// Prints:". */
export const promisedOutput = (code: string) =>
  Array.from(
    code.matchAll(/console\.log\([^;]*\); \/\/ (.*)|^\/\/ Prints:((?:\n\/\/ .*)+)/gm),
    ([, line, lines]) => line ?? lines.replaceAll("\n// ", "\n").slice(1),
  ).join("\n");
