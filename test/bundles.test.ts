import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { root } from "./support/data.js";

const BINARY_START = btoa("\0asm\x01\0");

test.each(["polyfit", "regress", "kmeans", "apriori", "ahp"])(
  "a browser bundle of %s holds one binary, and runs without Node",
  async (name) => {
    const calls = {
      polyfit: "polyfit([0, 1, 2], [0, 2, 4]).predict(1)",
      regress: "regress([[0, 0], [1, 0], [0, 1]], [0, 1, 1]).predict([[1, 1]])[0]",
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
    expect(text.split(BINARY_START)).toHaveLength(2);
    const page = { TextDecoder, atob };
    runInNewContext(text, page);
    expect(page.result).toBe(2);
  },
);

test.each(["quern", "quern/async"])(
  "importing %s for one analysis leaves the others out",
  async (entry) => {
    const { outputFiles } = await build({
      stdin: { contents: `export { polyfit } from "${entry}";`, resolveDir: root },
      bundle: true,
      format: "esm",
      write: false,
    });
    expect(outputFiles[0].text.split(BINARY_START)).toHaveLength(2);
    expect(outputFiles[0].text).not.toMatch(/minConfidence|judgments|fewerPoints|sumColumns/);
  },
);

test.each(["index", "browser", "io"])(
  "the classes of dist/%s.js have their own names",
  async (file) => {
    const classes = Object.entries(await import(`../dist/${file}.js`)).filter(
      ([name, value]) => typeof value === "function" && /^[A-Z]/.test(name),
    );
    expect(classes.length).toBeGreaterThan(0);
    expect(classes.map(([, value]) => value.name)).toEqual(classes.map(([name]) => name));
  },
);
