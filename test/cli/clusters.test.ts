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
