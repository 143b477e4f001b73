import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { ahp } from "../../src/index.js";
import { COMMAND } from "../cli/command.js";
import { root } from "../support/data.js";
import { times } from "../support/random.js";
import { workbook } from "../support/workbook.js";
import { serveFolder } from "./chromium.js";
import { ENGINES, launch, visit } from "./playground-driver.js";

const folder = mkdtempSync(join(tmpdir(), "quern-playground-"));
let server: Awaited<ReturnType<typeof serveFolder>>;

beforeAll(async () => {
  execFileSync(process.execPath, ["--import", "tsx", "playground/build.ts", folder], { cwd: root });
  server = await serveFolder(folder);
});

afterAll(() => {
  server?.close();
  rmSync(folder, { recursive: true });
});

const TAG = "<script>alert(1)</script>";
const CUSTOMERS = [
  ["id", TAG, ...times(9, (j) => `spend ${j}`)],
  ...times(12, (i) => [7 * i, ...times(10, (j) => 50 * (i % 2) + ((i * (j + 3)) % 7))]),
].join("\n");
const FLATS = [
  "size,age,city,price",
  ...times(12, (i) => [
    40 + 5 * i,
    (i * i) % 7,
    i % 2 ? "Rome" : "Oslo",
    80 + 10 * i - ((i * i) % 7) + 30 * (i % 2),
  ]),
].join("\n");

const TRIP = { goal: "Trip", criteria: "cost\nfun\n<b>sun", alternatives: "sea\nhills" };
const JARGON = /--[a-z]|bicc|decision\.[a-z]/;

async function startDecision(user, fields) {
  for (const [name, value] of Object.entries(fields)) await user.set(name, value);
  await user.click("#start");
}

/** What the command writes, by the names that the page gives its downloads. */
const commandFiles = new Map();

/** Downloads each file, and holds it to the one that the command writes. */
async function expectFilesOf(user, line: string, csv: string, files = {}) {
  const stem = line.split(/[ .]/)[1];
  const names = { csv: `${stem}-${csv}.csv`, report: `${stem}-report.html` };
  if (!line.startsWith("rank")) names.model = `${stem}-model.json`;
  if (!commandFiles.has(line)) {
    const cwd = mkdtempSync(join(folder, "command-"));
    cpSync(join(root, "examples"), cwd, { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const whole = `${line} --out csv.csv --report report${names.model ? " --save model" : ""}`;
    execFileSync(process.execPath, [COMMAND, ...whole.split(" ")], { cwd });
    const read = (name: string) => readFileSync(join(cwd, name), "utf8");
    commandFiles.set(line, {
      csv: read("csv.csv"),
      report: read("report"),
      model: names.model && read("model"),
    });
  }
  for (const [kind, name] of Object.entries(names))
    expect(await user.download(`[data-output=${kind}]`, name)).toBe(commandFiles.get(line)[kind]);
}

// The browsers run side by side, and the tests of each one after another.
describe.concurrent.each(ENGINES)("%s", (engine) => {
  let launched: Awaited<ReturnType<typeof launch>>;
  beforeAll(async () => {
    launched = await launch(engine, folder);
  });
  afterAll(() => launched?.browser.close());
  const open = (context, tab: string) => visit(context, launched, server.url, tab);

  test.sequential("a curve follows its controls, predicts, and gives the command's files", async (context) => {
    const user = await open(context, "fit");
    const { text, set } = user;
    expect(await text("#verdict")).toMatch("of the variation in millions, over 13 rows");
    expect(await text("#notes")).toMatch("13 rows and 2 columns, separated by commas");
    expect(await text("main")).not.toMatch(JARGON);
    await set("predict", "2030");
    expect(await text("table")).toMatch(/^Predictions.*2030.*beyond the data/);
    await expectFilesOf(user, "fit us-population.csv --predict 2030", "predictions");
    expect(await user.download("figure button", "fit.svg")).toMatch(/^<svg /);
    await set("form", "exponential");
    expect(await text("#verdict")).toMatch("An exponential curve in year");
    await set("predict", "soon");
    expect(await text("#error")).toMatch('“Predict y at” is "soon"');
    await set("degree", "1.5");
    expect([await text("#error"), await text("#findings")]).toEqual([
      expect.stringMatching("“Degree”"),
      "",
    ]);

    await user.drop(
      "growth.csv",
      ["x,y", ...times(60, (x) => [x, Math.exp(x / 12) * (1 + Math.sin(7 * x * x) / 8)])].join(
        "\n",
      ),
    );
    expect(await text("#details")).toMatch("Try “Form” exponential.");
    const report = await user.download("[data-output=report]", "growth-report.html");
    expect(report).toMatch("clearly better.</p>");

    await user.drop("flats.csv", FLATS);
    await user.idle();
    await set("y", "price");
    for (const column of [1, 2]) await user.click(`#moreX [value="${column}"]`);
    expect(await text("#verdict")).toMatch("size, age, city together explain");
    for (const [name, cell] of Object.entries({ size: "100", age: "5", city: "Rome" }))
      await set(`new ${name}`, cell);
    expect(await text("#prediction")).toMatch("new row is 225,");
    await set("new age", "old");
    expect(await text("#prediction")).toMatch(`The new row's age is "old"`);
    await expectFilesOf(user, "fit flats.csv --x size,age,city --y price", "predictions", {
      "flats.csv": FLATS,
    });
    await user.click('#moreX [value="2"]');
    await set("by", "city");
    await set("new age", "5");
    expect(await text("#verdict")).toMatch("for each city, in 2 groups");
    expect(await text("#prediction")).toMatch("new row is 225,");
  });

  test.sequential("a dropped table comes back with its clusters, and its names stay text", async (context) => {
    const user = await open(context, "cluster");
    const { text, set } = user;
    await user.drop("customers.csv", CUSTOMERS);
    expect(await text("#verdict")).toMatch("12 rows form 2 clusters");
    expect(await text("#notes")).toMatch("Left out: id (id).");
    for (const place of ["#columns", "#cells", "table"]) expect(await text(place)).toContain(TAG);
    expect(await user.count(".layout script")).toBe(0);
    expect(await text("thead")).toMatch("spend 8");
    await expectFilesOf(user, "cluster customers.csv", "clusters", { "customers.csv": CUSTOMERS });
    for (const name of [TAG, ...times(9, (j) => `spend ${j}`)]) await set(`new ${name}`, "52");
    const second = commandFiles.get("cluster customers.csv").csv.split("\n")[2].split(",");
    expect(await text("#prediction")).toBe(`The new row belongs to cluster ${second[11]}.`);
    await set("k", "3");
    await user.click("#examples button:nth-of-type(2)");
    await user.click("#undo");
    expect([await text("#file-name"), await text("#verdict")]).toEqual([
      "customers.csv",
      expect.stringMatching("3 clusters"),
    ]);
  });

  test.sequential("a reading names its faults, takes workbooks, and keeps the chosen columns", async (context) => {
    const user = await open(context, "fit");
    const { text, set, value, drop } = user;
    await drop("bad.csv", "x,y\n1,2\n2,oops\n3,6\n4,8");
    expect(await text("#error")).toMatch(/^Line 3, column "y" is "oops".* “Skip incomplete rows”/);
    await user.click("[name=skipIncomplete]");
    expect([await text("#error"), await text("#notes")]).toEqual([
      "",
      expect.stringMatching("Left out 1 incomplete row"),
    ]);
    await drop("latin.csv", Buffer.from("année,y\n1,2\n2,4\n3,6", "latin1"));
    expect([await text("#error"), await user.shows("[name=encoding]")]).toEqual([
      expect.stringMatching("“Encoding”"),
      true,
    ]);
    await set("encoding", "windows-1252");
    expect(await text("#verdict")).toMatch("line in année");

    const Months = [
      ["month", "sales"],
      ["Jan", 10],
      ["Feb", 12],
      ["Mar", 14],
    ];
    await drop("book.xlsx", workbook({ Months, Costs: [["cost"], [9], [7], [5]] }));
    expect(await text("#notes")).toMatch("counted in months");
    await set("sheet", "costs");
    expect(await text("#verdict")).toMatch(/line in row .* cost/);

    await drop("three.csv", "a,b,c\n1,5,2\n2,3,4\n4,9,7\n7,1,8");
    await user.idle();
    await set("x", "c");
    await set("y", "a");
    for (const separator of ["Semicolon", "Comma"])
      await set("separator", separator).then(user.idle);
    expect([await value("x"), await value("y")]).toEqual(["c", "a"]);
    await set("header", "Data");
    expect([await value("x"), await value("y")]).toEqual(["column 3", "column 1"]);
  });

  test.sequential("rules show their thresholds, never grow with one, and can all be seen", async (context) => {
    const user = await open(context, "rules");
    const { text, set } = user;
    const found = async () => Number.parseInt((await text("#verdict")).replace(",", ""), 10);
    const unguided = await found();
    expect(await text("#details")).toMatch(/at least \d+ baskets, any confidence, a lift above 1/);
    await expectFilesOf(user, "rules baskets.csv", "rules");
    await set("minConfidence", "1");
    expect(await found()).toBe(unguided);
    expect(await text("#details")).toMatch("a confidence of at least 1%, a lift above 1");
    await set("minLift", "0");
    expect([await found(), await user.count("tbody tr")]).toEqual([
      expect.toSatisfy((count) => count > unguided),
      20,
    ]);
    await user.click(".listing button");
    expect(await user.count("tbody tr")).toBe(Math.min(100, await found()));

    await user.drop("orders.csv", "order,item\n1,tea\n1,milk\n2,tea\n2,milk\n3,jam\n4,tea");
    expect(await text("#error")).toMatch(/“Basket columns”.*“Item column”/);
    await user.click('#basket [value="0"]');
    await set("item", "item");
    expect(await text("#verdict")).toMatch("2 rules in at least 2 of 4 baskets");
    await set("recommend", "milk");
    expect(await text("table")).toMatch(/^What goes with milk.*tea/);
    await set("minCount", "3");
    expect(await text("#verdict")).toMatch("No rule");
    expect(await text("main")).not.toMatch(JARGON);
  });

  test.sequential("a decision is answered and revised by keyboard, downloaded, and opened with its answers", async (context) => {
    const user = await open(context, "rank");
    const { text, press } = user;
    expect([await text("#verdict"), await user.count("#answers li")]).toEqual([
      expect.stringMatching("P3 ranks first"),
      25,
    ]);
    const [{ weight }] = ahp(
      JSON.parse(readFileSync(join(root, "examples/teachers.json"), "utf8")),
    ).sensitivity();
    expect(await text("#findings")).toMatch(weight.toFixed(4));
    expect(await text("figure:last-of-type")).toMatch(`${(100 * weight).toFixed(1)}%`);
    await expectFilesOf(user, "rank teachers.json --sensitivity", "scores");
    await startDecision(user, TRIP);
    expect([await text("#remaining"), await text("#verdict")]).toEqual([
      "5 more answers until there is a ranking.",
      "",
    ]);
    // cost beats fun, and fun beats sun, but sun beats cost.
    for (let asked = 0; asked < 6; asked++) {
      const key =
        `${await text("#side-a")} ${await text("#side-b")}` === "cost <b>sun"
          ? "ArrowRight"
          : "ArrowLeft";
      await press(key, key, "Enter");
    }
    expect(await text("#verdict")).toMatch(
      "sea ranks first with 75%, ahead of hills with 25%; but judgments disagree",
    );
    expect(await text("#revisions")).toMatch(
      "For Trip, these 3 answers fit each other equally badly",
    );
    await user.click("#revisions span::-p-text(sun over cost) + button");
    expect(await text("#judgment")).toBe("<b>sun over cost: moderate (3×)");
    await press("Home", "Enter");
    expect([await text("#verdict"), await text("#revisions")]).toEqual([
      expect.stringMatching("are consistent"),
      "",
    ]);

    const answers = await text("#answers");
    const saved = await user.download("#save", "Trip.json");
    expect(ahp(JSON.parse(saved)).scores.sea).toBeCloseTo(0.75);
    await user.open("fit");
    await user.drop("saved.json", saved);
    expect([await text("#file-name"), await text("#answers")]).toEqual(["saved.json", answers]);
    await user.click("#answer-count");
    for (const leave of [() => user.click("#keep"), () => press("Escape")]) {
      await user.click("#answers button");
      await press("End");
      await leave();
      expect([await user.shows("#question"), await text("#answers")]).toEqual([false, answers]);
    }
  });

  test.sequential("answers outlast every slip, and a reload", async (context) => {
    const user = await open(context, "rank");
    const { text, click, set, page } = user;
    await startDecision(user, TRIP);
    await user.press("ArrowLeft");
    await click("#answer", { count: 2 });
    expect(await user.count("#answers li")).toBe(1);
    await page.focus("#strength");
    await user.press("ArrowLeft", "Enter");
    await user.drop("trip.json", await user.download("#save", "Trip.json"));
    await click("#strength");
    await user.press("End", "Enter");
    const answers = await text("#answers");
    const example = () => click("#examples button:nth-of-type(4)");
    const refused = async (message) => expect(await text("#error")).toMatch(message);
    const slips = {
      "another tab": () => user.open("rules").then(() => user.open("rank")),
      "a reading control": () => set("separator", "Comma"),
      "a refused file": () =>
        user
          .drop("twins.json", '{"name":"x","alternatives":["a","a"]}')
          .then(() =>
            refused(`twins.json was not opened. The decision's “alternatives” names "a" twice`),
          ),
      "a duplicate name": () =>
        startDecision(user, { alternatives: "sea\nsea" }).then(() =>
          refused("“sea” is among the alternatives twice"),
        ),
      "Enter in the title": () =>
        set("alternatives", "a\nb")
          .then(() => click("#goal"))
          .then(() => user.press("Enter")),
      "a new decision": () => click("#start").then(() => click("#undo")),
      "an example": () => example().then(() => click("#undo")),
      "Answer anew": () => click("#anew").then(() => click("#undo")),
      "a reload": () => page.reload(),
      "an example and a reload": async () => {
        await example();
        await page.reload();
        await user.open("rank");
        await click("#earlier summary");
        await click("#shelf button");
      },
    };
    for (const [name, slip] of Object.entries(slips)) {
      await slip();
      expect(
        [await user.count("#answers li"), await text("#answers"), await user.shows("#answered")],
        name,
      ).toEqual([3, answers, true]);
    }
    expect(await user.value("goal")).toBe("Trip");
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await user.set("goal", "Holiday");
    expect(await user.shows("#unsaved")).toBe(true);
    page.once("dialog", (dialog) => dialog.accept());
    await click("details:has(#forget) summary");
    await click("#forget");
    expect([await text("#file-name"), await page.evaluate(() => localStorage.length)]).toEqual([
      "teachers.json",
      0,
    ]);
  });

  test.sequential("a group's judges each answer, and stay when it answers anew", async (context) => {
    const user = await open(context, "rank");
    const { text } = user;
    await startDecision(user, { alternatives: "sea\nhills", judges: "ann\nbo" });
    await user.idle();
    await user.set("judge", "bo");
    expect(await text("#asked")).toMatch("in the view of bo");
    await user.press("Home", "Enter");
    expect(await text("#details")).toMatch("No answers yet from ann");
    await user.drop("matrix.csv", ",a,b,weight\na,1,3,0.75\nb,1/3,1,0.25");
    expect(await text("#notes")).toMatch('Column "weight" holds weights, and is left out.');
    const judges = {
      cy: [
        [1, 3],
        ["1/3", 1],
      ],
      di: { judgments: [["b", "a", 3]] },
    };
    await user.drop(
      "panel.json",
      JSON.stringify({ name: "Panel", alternatives: ["a", "b"], judges }),
    );
    expect(await text("#verdict")).toMatch("a, b tie for first");
    expect(await text("#answers")).toMatch(/view of cy, a over b.*view of di, b over a/);
    await user.click("#anew");
    expect([await text("#judge"), await text("#asked"), await text("#answers")]).toEqual([
      "Anyonecydi",
      expect.stringMatching("in the view of cy"),
      "",
    ]);
  });

  test.sequential("long work shows progress, can be cancelled, and gives way to a newer run", async (context) => {
    const user = await open(context, "cluster");
    const { page, text, set } = user;
    const rows = times(60_000, (i) => [1, 2, 3, 4].map((j) => Math.sin(i * i * j).toFixed(3)));
    await user.drop("noise.csv", rows.join("\n"));
    await set("k", "5000");
    await page.waitForSelector("#bar[value]", { visible: true });
    await page.click("#cancel");
    expect([
      await user.shows("#cancelled"),
      await user.shows("#bar"),
      await text("#verdict"),
    ]).toEqual([true, false, ""]);
    await user.click("#again");
    await page.waitForSelector("#bar[value]");
    await set("k", "2");
    expect(await text("#verdict")).toMatch("60,000 rows form 2 clusters");
    expect(await text("#notes")).toMatch("a sample of 5,000 rows.");
  });

  test.sequential("the page and the report can be read on a phone, in the dark", async (context) => {
    const user = await open(context, "rank");
    const { page, text } = user;
    /** The least size of the pictures' text in pixels, the page's overflow, and its colours. */
    const looks = () => {
      const pictures = [...document.querySelectorAll("svg")].filter(
        (svg) => svg.getBoundingClientRect().width > 0,
      );
      const { scrollWidth, clientWidth } = document.documentElement;
      const isDark = (color) =>
        color
          .match(/\d+/g)
          .slice(0, 3)
          .every((part) => part < 60);
      return {
        isLegible: pictures.every((svg) => 12 * svg.getScreenCTM().a > 11),
        overflows: scrollWidth > clientWidth,
        darkness: [
          getComputedStyle(document.body).color,
          ...["rect", "text"].map((tag) => getComputedStyle(pictures[0].querySelector(tag)).fill),
        ].map(isDark),
        breaks: [...document.querySelectorAll(".number, td:not(.words)")].some(
          (node) => getComputedStyle(node).whiteSpace !== "nowrap",
        ),
      };
    };
    const good = {
      isLegible: true,
      overflows: false,
      darkness: [false, true, false],
      breaks: false,
    };
    await user.idle();
    await page.setViewport({ width: 390, height: 700 });
    await vi.waitFor(async () => expect(await page.evaluate(looks)).toEqual(good), 10_000);
    expect(await text("figure:nth-of-type(2)")).toMatch(/hierarchy.*P3/);
    const names = ["north", "south"].map(
      (side) => `The great old warehouse on the ${side} bank of the river, with parking`,
    );
    await startDecision(user, { alternatives: names.join("\n") });
    await user.press("Home", "Enter");
    for (const figure of [1, 2])
      expect(await text(`figure:nth-of-type(${figure})`)).toMatch(/(?=.*…n)(?=.*…s)/);

    await user.open("fit");
    await user.drop("tiny.csv", "x,y\n1,1e-9\n2,2.1e-9\n3,2.9e-9\n4,4e-9");
    expect(await text("#details .number")).toMatch(/e-\d+$/);
    expect(await page.evaluate(looks)).toEqual(good);
    await user.download("[data-output=report]", "tiny-report.html");
    await user.set("degree", "9");
    await page.evaluate(() => scrollTo(0, 0));
    expect(
      await user.read(
        "#error",
        (node) => node.textContent !== "" && node.getBoundingClientRect().bottom <= innerHeight,
      ),
    ).toBe(true);

    const report = await launched.browser.newPage();
    context.onTestFinished(() => report.close());
    await report.setViewport({ width: 390, height: 700 });
    await report.goto(pathToFileURL(join(launched.downloads, "tiny-report.html")).href);
    expect(await report.evaluate(looks)).toEqual(good);
    expect(await report.$eval("p .number", (node) => node.textContent)).toMatch(/e-\d+$/);
  });

  test.sequential("the page's policy refuses a request even to its own server, also from a worker", async (context) => {
    const page = await launched.browser.newPage();
    context.onTestFinished(() => page.close());
    await page.goto(server.url);
    const refusals = await page.evaluate(async (url) => {
      const attempt = (url) =>
        new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          fetch(url).then(
            () => resolve("fetched"),
            () => {},
          );
        });
      const script = `(${attempt})(${JSON.stringify(url)}).then((found) => postMessage(found))`;
      const worker = new Worker(
        URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
      );
      const posted = new Promise((resolve) =>
        worker.addEventListener("message", ({ data }) => resolve(data)),
      );
      return Promise.all([attempt(url), posted]);
    }, server.url);
    expect(refusals).toEqual(["connect-src", "connect-src"]);
  });
});
