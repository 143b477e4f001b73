import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { root } from "./support/data.js";
import { runProgram } from "./support/programs.js";

const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const samples = pages.flatMap((page) =>
  Array.from(
    readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs),
    ([, code], index) => [page, index + 1, code],
  ),
);

test.each(samples)(
  "%s: sample %i runs, and prints what its comments say",
  (_page, _index, code) => {
    const promised = Array.from(
      code.matchAll(/console\.log\([^;]*\); \/\/ (.*)/g),
      ([, output]) => output,
    );
    expect(runProgram(code)).toBe(promised.join("\n"));
  },
);

test.each(["polyfit", "kmeans", "apriori", "ahp"])(
  "a browser bundle of %s holds one binary, and runs without Node",
  async (name) => {
    const calls = {
      polyfit: "polyfit([0, 1, 2], [0, 2, 4]).predict(1)",
      kmeans: "kmeans([0, 1, 8, 9]).k",
      apriori: "apriori([[1, 2], [1, 2], [3]]).rules.length",
      ahp: "ahp({ name: 'G', alternatives: ['a', 'b'], matrix: [[1, 1], [1, 1]] }).ranking.length",
    };
    const { outputFiles } = await build({
      stdin: {
        contents: `import { ${name} } from "quern"; globalThis.result = ${calls[name]};`,
        resolveDir: root,
      },
      bundle: true,
      platform: "browser",
      write: false,
    });
    const [{ text }] = outputFiles;
    expect(text.match(/"0061736d/g)).toHaveLength(1);
    const page = { atob, TextDecoder };
    runInNewContext(text, page);
    expect(page.result).toBe(2);
  },
);
