import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { ahp, apriori, kmeans, polyfit, regress, silhouette } from "../../src/index.js";
import * as plot from "../../src/plot/index.js";
import { shorten, shortenApart, widthOf, xmlLine } from "../../src/plot/text.js";
import { root } from "../support/data.js";
import { scored } from "../support/decisions.js";
import { expectRefusal, forSeeds } from "../support/expectations.js";
import { runProgram } from "../support/programs.js";
import { times } from "../support/random.js";
import { open } from "./picture.js";

const NAMES = [
  "<script>",
  "a&b \"'",
  "\x1b[31m\0\ud800\uffff",
  "牛奶",
  "W".repeat(5000),
  "__proto__",
];
const rising = Object.fromEntries(NAMES.map((name, i) => [name, i + 1]));
const decision = ahp({
  ...scored("</title>", rising),
  alternatives: NAMES,
  children: NAMES.map((name) => scored(name, rising)),
});
const x = times(12, (i) => i * i);
const labels = x.map((_, i) => NAMES[i >> 1]);
const records = x.map((value, i) => ({ [NAMES[0]]: value, [NAMES[2]]: i }));

const PLOTS = { ...plot };
const ARGUMENTS = {
  plotFit: [polyfit(x, x), { x, y: x }],
  plotFits: [NAMES.map((name) => ({ name, fit: polyfit(x, x), data: { x, y: x } }))],
  plotRegression: [regress(records, { features: [NAMES[0]], y: NAMES[2] }), records],
  plotCandidates: [kmeans(x)],
  plotClusters: [kmeans(records, { features: [NAMES[0], NAMES[2]] }), records],
  plotSilhouette: [silhouette(x, labels), labels],
  plotRules: [
    apriori([NAMES.slice(0, 3), NAMES.slice(0, 3), NAMES.slice(3), NAMES.slice(3)]).rules,
  ],
  plotHierarchy: [decision],
  plotRanking: [decision],
  plotSensitivity: [decision],
};

describe.each(Object.entries(ARGUMENTS))("%s", (name, given) => {
  const draw = (options?: unknown) => PLOTS[name](...given, options);

  test("is a standalone file with a title, a legend and a background, the same each time", () => {
    const { root, legend, numbers, all } = open(draw({ width: 500, height: 333 }));
    expect(root.getAttribute("xmlns")).toBe("http://www.w3.org/2000/svg");
    expect(root.getAttribute("viewBox")).toBe("0 0 500 333");
    expect(numbers("rect", "width", "height")[0]).toEqual([500, 333]);
    expect(all("title")[0].textContent).not.toBe("");
    expect(legend.length).toBeGreaterThan(0);
    expect(draw()).toBe(draw());
  });

  test.each([
    [320, 240],
    [4000, 4000],
  ])("keeps labels as text at %i × %i", (width, height) => {
    const options = { title: "<b>&amp;", xLabel: "]]>\n\x07", yLabel: "密度", width, height };
    const { texts } = open(draw(options));
    expect(texts).toEqual(expect.arrayContaining(["<b>&amp;", "]]> \ufffd", "密度"]));
    for (const text of texts) expect(widthOf(text)).toBeLessThan(width);
  });

  test("refuses bad options and results", () => {
    expectRefusal(() => draw({ colour: "red" }), "INVALID_OPTION", name, '"colour"', "xLabel");
    expectRefusal(() => draw({ width: 10 }), "INVALID_OPTION", "width is 10", "320");
    expectRefusal(() => draw({ height: "400" }), "INVALID_OPTION", 'height is "400"');
    expectRefusal(() => draw({ title: 5 }), "INVALID_OPTION", "title is 5");
    expectRefusal(() => draw(null), "INVALID_OPTION", "null");
    for (const result of [undefined, null, {}, "fit", [1]])
      expectRefusal(() => PLOTS[name](result, ...given.slice(1)), "INVALID_INPUT", "expected");
  });
});

test("shortened text fits its room and splits no character", () => {
  forSeeds(200, ({ below, pick }) => {
    const text = times(below(40), () => pick(["i", "W", " ", "奶", "😀", "é", "\0"])).join("");
    const room = 20 + below(200);
    const short = shorten(text, room);
    expect(widthOf(short)).toBeLessThanOrEqual(room + 1e-9);
    expect(xmlLine(short)).toBe(short);
    expect(short.includes("…")).toBe(widthOf(xmlLine(text)) > room);
  });
});

test("names that differ anywhere stay apart when they are shortened, and fit their room", () => {
  forSeeds(200, ({ below, pick }) => {
    const words = times(8 + below(8), () => pick(["warehouse", "on", "the", "river"]));
    const at = below(words.length);
    const names = ["north", "south", "east 1", "east 2"].map((own) =>
      words.with(at, own).join(" "),
    );
    const room = 100 + below(150);
    const labels = shortenApart(names, room);
    expect(new Set(labels).size, labels.join("|")).toBe(names.length);
    for (const label of labels) expect(widthOf(label)).toBeLessThanOrEqual(room + 1e-9);
  });
});

test("a browser bundle draws without Node or a DOM, and gives the same text", async () => {
  const imports = 'import { polyfit } from "quern"; import { plotFit } from "quern/plot";';
  const call = "plotFit(polyfit([1, 2, 3, 4], [2, 3, 5, 6]), { x: [1, 4], y: [2, 6] })";
  const { outputFiles } = await build({
    stdin: { contents: `${imports} globalThis.result = ${call};`, resolveDir: root },
    bundle: true,
    platform: "browser",
    write: false,
  });
  const page = { atob, TextDecoder, window: { devicePixelRatio: 1 } };
  runInNewContext(outputFiles[0].text, page);
  expect(open(page.result).points).toHaveLength(2);
  expect(page.result).toBe(runProgram(`${imports} console.log(${call});`));
});

test("the pictures that the documentation shows exist and are well-formed", () => {
  const page = readFileSync(`${root}/docs/plots.md`, "utf8");
  const files = page.match(/pictures\/\w+\.svg/g);
  expect(files).toHaveLength(Object.keys(plot).length);
  for (const file of files) open(readFileSync(`${root}/docs/${file}`, "utf8").trim());
});
