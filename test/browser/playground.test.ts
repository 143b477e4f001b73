import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ahp } from "../../src/index.js";
import { root } from "../support/data.js";
import { workbook } from "../support/workbook.js";
import { launchChromium, serveFolder } from "./chromium.js";

const folder = mkdtempSync(join(tmpdir(), "quern-playground-"));
let browser: Browser;
let server: Awaited<ReturnType<typeof serveFolder>>;

beforeAll(async () => {
  execFileSync(process.execPath, ["--import", "tsx", "playground/build.ts", folder], { cwd: root });
  [browser, server] = await Promise.all([launchChromium(), serveFolder(folder)]);
});

afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(folder, { recursive: true });
});

/** Opens the page on a tab. Every test also shows that it made no request, and had no error. */
async function visit(tab: string, options = {}) {
  const page = await browser.newPage(options);
  const [requests, errors] = [[], []];
  page.on(
    "request",
    (request) => request.url().startsWith("blob:") || requests.push(request.url()),
  );
  page.on("pageerror", (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect([requests, errors]).toEqual([[server.url], []]);
  });
  await page.goto(server.url);
  await page.getByRole("radio", { name: tab }).check();
  const text = async (selector: string) => {
    await page.waitForSelector('#output[aria-busy="false"]', { state: "attached" });
    return page.textContent(selector);
  };
  const choose = (name: string, contents: string | Buffer) =>
    page.setInputFiles("#file", { name, mimeType: "text/csv", buffer: Buffer.from(contents) });
  return { page, text, choose };
}

test("the curve follows the degree and the columns", async () => {
  const { page, text } = await visit("Curve");
  expect(await text("#verdict")).toMatch("of the variation in millions, over 13 rows");
  const best = await page.innerHTML("figure");
  await page.getByLabel("Degree", { exact: true }).fill("1");
  expect(await text("#verdict")).toMatch("A straight line in year");
  expect(await page.innerHTML("figure")).not.toBe(best);
  await page.selectOption("#x", "millions");
  await page.selectOption("#y", "year");
  expect(await text("#verdict")).toMatch("A straight line in millions");
  await page.fill("[name=degree]", "1.5");
  expect([await text("#error"), await text("#findings")]).toEqual([
    expect.stringMatching("“Degree”"),
    "",
  ]);
});

test("a dropped table is clustered without its ids, and its names stay text", async () => {
  const { page, text } = await visit("Clusters");
  const tag = "<script>alert(1)</script>";
  const dataTransfer = await page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], "<img src=x>.csv"));
    return transfer;
  }, `id,${tag},b\n7,0,0\n9,0,1\n4,1,0\n2,9,9\n5,9,8\n8,8,9`);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  expect(await text("#verdict")).toMatch("6 rows form 2 clusters");
  expect(await page.getByRole("checkbox", { name: "id" }).isChecked()).toBe(false);
  for (const place of ["#columns", "figure", "table"]) expect(await text(place)).toContain(tag);
  expect(await page.locator(".layout :is(script, img)").count()).toBe(0);
  await page.getByLabel("Number of clusters", { exact: true }).fill("3");
  expect(await text("#verdict")).toMatch("3 clusters");
});

test("a reader's error names its place, and the control that helps", async () => {
  const { page, text, choose } = await visit("Curve");
  await choose("bad.csv", "x,y\n1,2\n2,oops\n3,6\n4,8");
  expect(await text("#error")).toMatch(/^Line 3, column "y" is "oops".* “Skip incomplete rows”/);
  await page.getByLabel("Skip incomplete rows").check();
  expect([await text("#error"), await text("#details")]).toEqual([
    "",
    expect.stringMatching("Left out 1 incomplete row"),
  ]);
  await choose("latin.csv", Buffer.from("année,y\n1,2\n2,4\n3,6", "latin1"));
  expect(await text("#error")).toMatch("“Encoding”");
  await page.getByLabel("Encoding").fill("windows-1252");
  expect(await text("#verdict")).toMatch("line in année");
});

test("a workbook's sheets are read, with months or the order of rows as x", async () => {
  const { page, text, choose } = await visit("Curve");
  const months = [
    ["month", "sales"],
    ["Jan", 10],
    ["Feb", 12],
    ["Mar", 14],
  ];
  await choose(
    "book.xlsx",
    Buffer.from(workbook({ Months: months, Costs: [["cost"], [9], [7], [5]] })),
  );
  await expect.poll(() => text("#details")).toMatch("counted in months");
  await page.getByText("How the file is read").click();
  await page.getByLabel("Sheet of a workbook").fill("costs");
  await expect.poll(() => text("#verdict")).toMatch(/line in row .* cost/);
});

test("rules follow the thresholds, and a long table asks for its columns", async () => {
  const { page, text, choose } = await visit("Rules");
  await choose("orders.csv", "order,item\n1,tea\n1,milk\n2,tea\n2,milk\n3,jam\n4,tea");
  expect(await text("#error")).toMatch(/“Basket columns”.*“Item column”/);
  await page.locator("#basket").getByLabel("order").check();
  await page.selectOption("#item", "item");
  expect(await text("#verdict")).toMatch("2 rules in at least 2 of 4 baskets");
  await page.fill("[name=minConfidence]", "90");
  expect(await text("#verdict")).toMatch(/^1 rule .* with milk also hold tea/);
  await page.fill("[name=minCount]", "3");
  expect(await text("#verdict")).toMatch("No rule");
});

test("a decision is typed, answered and revised by keyboard, and downloaded", async () => {
  const { page, text } = await visit("Decision");
  expect(await text("#verdict")).toMatch("P3 ranks first");
  await page.fill("#goal", "Trip");
  await page.fill("#criteria", "cost\nfun\n<b>sun");
  await page.fill("#alternatives", "sea\nhills");
  await page.getByRole("button", { name: "Ask me" }).press("Enter");
  expect([await text("#remaining"), await text("#verdict")]).toEqual([
    "5 more answers until there is a ranking.",
    "",
  ]);
  // cost beats fun, and fun beats sun, but sun beats cost.
  for (let asked = 0; asked < 6; asked++) {
    const pair = `${await text("#side-a")} ${await text("#side-b")}`;
    for (let step = 0; step < 2; step++) {
      await page.keyboard.press(pair === "cost <b>sun" ? "ArrowRight" : "ArrowLeft");
    }
    expect(await text("#judgment")).toMatch(/ over .*: moderate \(3×\)$/);
    await page.keyboard.press("Enter");
  }
  expect(await text("#verdict")).toMatch(
    "sea ranks first with 75%, ahead of hills with 25%; but judgments disagree",
  );
  expect(await text("#revisions")).toMatch(
    "For Trip, these 3 answers fit each other equally badly",
  );
  const suspect = page.locator("#revisions li", { hasText: "sun over cost" });
  await suspect.getByRole("button", { name: "Reconsider" }).press("Enter");
  expect(await text("#judgment")).toBe("<b>sun over cost: moderate (3×)");
  await page.keyboard.press("Home");
  await page.keyboard.press("Enter");
  expect([await text("#verdict"), await text("#revisions")]).toEqual([
    expect.stringMatching("are consistent"),
    "",
  ]);
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const { scores, cr } = ahp(JSON.parse(readFileSync(await saved.path(), "utf8")));
  expect([scores.sea, cr]).toEqual([expect.closeTo(0.75), expect.closeTo(0)]);
  for (const name of ["Rules", "Decision"]) await page.getByRole("radio", { name }).check();
  expect(await text("#verdict")).toMatch("sea ranks first");
  await page.click("#anew");
  expect(await text("#remaining")).toMatch("5 more answers");
});

test("long work shows progress, can be cancelled, and gives way to a newer run", async () => {
  const { page, text, choose } = await visit("Clusters");
  const rows = Array.from({ length: 100_000 }, (_, i) =>
    [1, 2, 3, 4].map((j) => Math.sin(i * i * j).toFixed(4)),
  );
  await choose("noise.csv", rows.join("\n"));
  await page.fill("[name=k]", "5000");
  await page.waitForSelector("#bar[value]");
  await page.click("#cancel");
  expect([
    await page.isVisible("#cancelled"),
    await page.isVisible("#bar"),
    await text("#verdict"),
  ]).toEqual([true, false, ""]);
  await page.click("#again");
  await page.waitForSelector("#bar[value]");
  await page.fill("[name=k]", "2");
  expect(await text("#verdict")).toMatch("100,000 rows form 2 clusters");
});

test("the page's policy refuses a request even to its own server, also from its worker", async () => {
  const { page, text } = await visit("Curve");
  await text("#verdict");
  const attempt = (url: string) =>
    new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
      fetch(url).then(
        () => resolve("fetched"),
        () => {},
      );
    });
  for (const scope of [page, page.workers()[0]]) {
    expect(await scope.evaluate(attempt, server.url)).toBe("connect-src");
  }
});

test("every example fits a narrow screen", async () => {
  const { page, text } = await visit("Curve", { viewport: { width: 320, height: 640 } });
  for (const name of ["us-population.csv", "melons.csv", "baskets.csv", "teachers.json"]) {
    await page.locator("#examples").getByText(name).click();
    expect(await text("figure")).toMatch(".svg");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  }
});
