// Draws docs/pictures/ from the files in examples/. Run it with `npx tsx scripts/draw-pictures.ts`.
import { readFileSync, writeFileSync } from "node:fs";
import { ahp, apriori, kmeans, polyfit, regress, silhouette } from "../src/index.js";
import * as plot from "../src/plot/index.js";

const read = (name: string): string => readFileSync(`examples/${name}`, "utf8");
const rowsOf = (name: string): string[][] =>
  Array.from(read(name).matchAll(/.+/g), ([line]) => line.split(","));

function recordsOf(name: string): Record<string, number>[] {
  const [header, ...rows] = rowsOf(name);
  return rows.map((row) => Object.fromEntries(header.map((key, j) => [key, Number(row[j])])));
}

const size = { width: 560, height: 380 };
const census = recordsOf("us-population.csv");
const columns = { x: "year", y: "millions" };
const fit = polyfit(census, columns);
const data = { x: census.map(({ year }) => year), y: census.map(({ millions }) => millions) };
const growth = polyfit(census, { ...columns, form: "exponential" });
const curves = [
  { name: "Polynomial", fit, data },
  { name: "Exponential", fit: growth },
];
const model = regress(census, { features: ["year"], y: "millions" });
const melons = recordsOf("melons.csv");
const features = ["density", "sugar"];
const clusters = kmeans(melons, { features, k: 4 });
const scores = silhouette(melons, clusters.labels, { features });
const { rules } = apriori(rowsOf("baskets.csv"), { minCount: 2, minConfidence: 0.4 });
const decision = ahp(JSON.parse(read("teachers.json")));

const pictures = {
  fit: plot.plotFit(fit, census, { ...size, ...columns, title: "US population" }),
  candidates: plot.plotCandidates(fit, size),
  fits: plot.plotFits(curves, {
    ...size,
    title: "US population",
    xLabel: "year",
    yLabel: "millions",
  }),
  regression: plot.plotRegression(model, census, { width: size.width }),
  clusters: plot.plotClusters(clusters, melons, { ...size, title: "Melons in 4 clusters" }),
  silhouette: plot.plotSilhouette(scores, clusters.labels, size),
  rules: plot.plotRules(rules, size),
  ranking: plot.plotRanking(decision, size),
  hierarchy: plot.plotHierarchy(decision),
  sensitivity: plot.plotSensitivity(decision),
};
for (const [name, svg] of Object.entries(pictures))
  writeFileSync(`docs/pictures/${name}.svg`, `${svg}\n`);
