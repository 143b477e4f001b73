import { expect, test } from "vitest";
import { draws, times } from "../support/random.js";
import { file, folderWith } from "./command.js";

test("columns named lat and lon are places, so west and east part, not north and south", () => {
  const { json, output } = folderWith({ "in.csv": file("latlon.csv") });
  expect(json("cluster in.csv --k 2")).toMatchObject({
    metric: "haversine",
    labels: times(12, (i) => Number(i > 5)),
  });
  expect(output("cluster in.csv --k 2")).toMatch("Cluster 0 (6 rows): around 50.01° N, 8.3");
});

test("one column is told by its breaks", () => {
  const shown = folderWith().output("cluster - --k 3", file("breaks.csv"));
  expect(shown).toMatch("The breaks in v are 6, 20.5.");
  expect(shown).toMatch("Cluster 2 (2 rows): v from 6 to 20.5.");
});

test("the summary and the report say what sets each cluster apart", () => {
  const { normal, below } = draws(1);
  const rows = times(90, (i) => [
    (i % 3 ? 20 : 90) + normal(),
    (i % 3 ? 30 : 2) + below(3),
    50 + (i % 2),
  ]);
  const { output, read } = folderWith({ "in.csv": ["spend,visits,age", ...rows].join("\n") });
  const sentence = /Cluster 0 \(30 rows\): (high spend, few visits|few visits, high spend)\./;
  expect(output("cluster in.csv --k 2 --report out.html")).toMatch(sentence);
  expect(read("out.html")).toMatch(sentence);
});

test("breaks get the digits that part the rows", () => {
  const shown = folderWith().output("cluster - --k 2", "t\n1700000001\n1700000002\n1700000002");
  expect(shown).toMatch("The breaks in t are 1700000001.5.");
});

test("starting centres without a header follow the order of --columns, also for places", () => {
  const { json } = folderWith({ "in.csv": file("latlon.csv"), "init.csv": "170,-17\n8,50" });
  expect(json("cluster in.csv --columns lon,lat --init init.csv").labels[0]).toBe(1);
});
