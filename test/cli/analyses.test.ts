import { expect, test } from "vitest";
import { ahp, apriori, kmeans, polyfit, silhouette } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { melons, shopBaskets, teachers } from "../support/data.js";
import { expectNear, viaJSON } from "../support/expectations.js";
import { times } from "../support/random.js";
import { folderWith } from "./command.js";

test("fit gives the library's result for its flags", () => {
  const text = "Y,W,X\n2,1,1\n3,2,2\n5,1,3\n9,3,4\n,1,5";
  const flags = "--x x --y y --weights w --no-intercept --max-degree 2 --criterion aic";
  const found = folderWith().json(
    `fit - ${flags} --skip-incomplete --predict 5,6 --level 90% --solve 4`,
    text,
  );
  const options = { weights: [1, 2, 1, 3], intercept: false, maxDegree: 2, criterion: "aic" };
  const fit = polyfit([1, 2, 3, 4], [2, 3, 5, 9], options);
  expect(found).toMatchObject({ ...viaJSON(fit), dropped: 1, solutions: fit.solve(4) });
  expect(found.predictions[1]).toEqual({
    x: 6,
    y: fit.predict(6),
    ...fit.interval(6, { level: 0.9 }),
  });
});

test("a fit to dates is shown, saved, and applied to new rows in their own notation", () => {
  const { output, read, run } = folderWith({
    "old.csv": "no,sales,day\n1,1.5,2024-01-01\n2,2.5,2024-01-02\n3,3.5,2024-01-03",
    "new.csv": "Day;price\n11.01.2024;0,5",
  });
  const shown = output("fit old.csv --predict 2024-01-05 --save fit.json");
  expect(shown).toMatch(/^A straight line in day explains 100% of the variation in sales/);
  expect(shown).toMatch(/2024-01-05 +5\.5 .*beyond the data/);
  output("fit new.csv --model fit.json --out out.csv");
  expect(read("out.csv")).toMatch(/^Day;price;predicted;lower;upper\n11.01.2024;0,5;11,(5|49999)/);
  expect(run("fit - --model fit.json", { input: "day\n45000" }).stderr).toMatch("fitted to dates");
});

test("cluster standardises, shows its candidates, and adds labels, silhouettes and distances", () => {
  const { output, read } = folderWith();
  const shown = output("cluster melons.csv --out out.csv");
  expect(shown).toMatch("4 clusters (silhouette 0.4603)");
  expect(shown).toMatch(/ 4 +0\.4603 +11\.898 +0\.5134 +chosen/);
  const { labels, distances } = kmeans(melons(), { standardize: true }).nearest(melons());
  const { samples } = silhouette(melons(), labels, { standardize: true });
  expect(readTable(read("out.csv")).rows).toEqual(
    melons().map(([density, sugar], i) => ({
      density,
      sugar,
      cluster: labels[i],
      silhouette: samples[i],
      distance: distances[i],
    })),
  );
});

test.each([
  ["--k 3 --no-standardize --no-refine --seed 5", { k: 3, refine: false, seed: 5 }],
  ["--metric cosine --max-k 3", { metric: "cosine", maxK: 3 }],
  [
    "--init init.csv",
    {
      init: [
        [0.7, 0.4],
        [0.3, 0.1],
      ],
      standardize: true,
    },
  ],
])("cluster %s gives the library's result", (flags, options) => {
  const { json } = folderWith({ "init.csv": "sugar,density\n0.4,0.7\n0.1,0.3" });
  const expected = { ...viaJSON(kmeans(melons(), options)), features: ["density", "sugar"] };
  expect(json(`cluster melons.csv ${flags}`)).toEqual(expected);
});

test("cluster leaves out ids, text and incomplete rows, says so, and its model finds its columns", () => {
  const rows = times(
    6,
    (i) => `${i + 1},${90 - 7 * i},n${i},${i === 2 ? "?" : i < 3 ? 1 : 9},${i % 2}`,
  );
  const { output, json, read } = folderWith({
    "in.csv": ["pos,CustomerID,name,paid,b", ...rows].join("\n"),
  });
  const shown = output(
    "cluster in.csv --k 2 --no-standardize --skip-incomplete --out out.csv --save m.json",
  );
  expect(shown).toMatch("Columns used: paid, b. Left out: pos (id), CustomerID (id), name (text).");
  expect(shown).toMatch("Left out 1 incomplete row.");
  expect(readTable(read("out.csv")).rows.map((row) => row.cluster)).toEqual([0, 0, null, 1, 1, 1]);
  expect(JSON.parse(read("m.json"))).not.toHaveProperty("labels");
  expect(json("cluster - --model m.json --skip-incomplete", "B,Paid\n0,8\n0,\n1,2")).toEqual({
    labels: [1, -1, 0],
  });
});

test("an x beside a y is no row number, though it counts from 1", () => {
  const text = `x,y\n${times(6, (i) => `${i + 1},${i * i}`).join("\n")}`;
  expect(folderWith().json("cluster -", text).features).toEqual(["x", "y"]);
});

test("rules are aligned around wide letters, saved, and applied", () => {
  const { output, json, read } = folderWith();
  const shown = output(
    "rules baskets.csv --min-count 4 --min-confidence 0.4 --save m.json --out out.csv",
  );
  expect(shown).toMatch("  antecedent  consequent  count  support  confidence    lift");
  expect(shown).toMatch("  面包        黄油            4   0.4444      1.0000  2.2500");
  const { rules } = apriori(shopBaskets(), { minCount: 4, minConfidence: 0.4, sortBy: "leverage" });
  expect(JSON.parse(read("m.json"))).toEqual(viaJSON(rules));
  expect(read("out.csv")).toMatch(/^\ufeffantecedent,consequent,count,.*\n面包,黄油,4,/);
  expect(json("rules - --model m.json", "面包,茶\n啤酒")).toEqual({ suggestions: [["黄油"], []] });
});

test("rules takes long tables, and items in any letter case", () => {
  const { json, output } = folderWith({
    "in.csv": 'id,what\n1,Tea\n1,"Milk, 1l"\n1,bag\n2,Tea\n2,"Milk, 1l"\n2,bag\n3,🍩',
  });
  const call = "rules in.csv --basket ID --item What --ignore BAG";
  expect(json(`${call} --consequent tea --measures jaccard`).rules).toMatchObject([
    { antecedent: ["Milk, 1l"], consequent: ["Tea"], jaccard: 1 },
  ]);
  expect(output(`${call} --kind maximal --min-count 1`)).toMatch(
    '  "Milk, 1l", Tea      2   0.6667\n  🍩                   1   0.3333',
  );
});

test("rank gives the library's result, and lists the scores", () => {
  const { json, read } = folderWith();
  const found = json(
    "rank teachers.json --method columnMean --random-index 1.2 --sensitivity --trials 50 --out out.tsv",
  );
  const decision = ahp(teachers(), { method: "columnMean", randomIndex: 1.2 });
  const checks = {
    sensitivity: decision.sensitivity(),
    robustness: decision.robustness({ trials: 50 }),
  };
  expect(found).toEqual(viaJSON({ ...decision, ...checks }));
  expect(read("out.tsv")).toMatch(/^rank\talternative\tscore\tScholarship.*\n1\tP3\t/);
  expectNear(readTable(read("out.tsv")).rows[0].score, 0.371371847505);
});

test("rank says what to revise, and when there is a tie", () => {
  const { output } = folderWith();
  const slip = "a,b,c,d\n1,2,4,1/8\n,1,2,4\n,,1,2\n,,,1";
  expect(output("rank -", slip)).toMatch(/judgments disagree.*\n.*changing a:d from 1\/8 to 8/);
  expect(output("rank -", "a,b\n1,1\n1,1")).toMatch(/^a, b tie for first with 50% each/);
});

test("a decision with one criterion gets a report, without a sensitivity plot", () => {
  const { output, read } = folderWith();
  const decision = {
    name: "Trip",
    alternatives: ["sea", "hills"],
    children: [{ name: "fun", judgments: [["sea", "hills", 3]] }],
  };
  expect(output("rank - --report page.html", JSON.stringify(decision))).toMatch("sea ranks first");
  expect(read("page.html").match(/<figure>/g)).toHaveLength(2);
});

test("a saved model's items keep their blanks in a file of one item a line", () => {
  const { output, json } = folderWith();
  output(
    "rules - --layout rows --min-count 2 --save rules.json",
    "whole milk,bun\nwhole milk,bun\ntea\ntea",
  );
  expect(json("rules - --model rules.json", "whole milk\ntea").suggestions).toEqual([["bun"], []]);
});

test("a saved curve does not take a lone column of its y for x", () => {
  const { output, run, json } = folderWith();
  output("fit - --degree 1 --save curve.json", "year,sales\n1,2\n2,4\n3,6");
  const { status, stderr } = run("fit - --model curve.json", { input: "Sales\n5" });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/"year".*--x/)]);
  expectNear(json("fit - --model curve.json --x sales", "Sales\n5").predicted, [10], 1e-9);
});
