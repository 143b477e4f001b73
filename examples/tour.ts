// The four analyses on the files of this folder. Run it with `npm start`.
import { readFileSync } from "node:fs";
import { ahp, apriori, kmeans, polyfit, silhouette } from "quern";

const read = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
const cellsOf = (name: string): string[][] =>
  read(name)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
const numbersOf = (name: string): number[][] =>
  cellsOf(name)
    .slice(1)
    .map((row) => row.map(Number));
const round = (value: number): number => Number(value.toPrecision(4));

const census = numbersOf("us-population.csv");
const fit = polyfit(
  census.map(([year]) => year),
  census.map(([, millions]) => millions),
);
console.log("A curve through the US census, 1900 to 2020");
console.log(`  ${fit}; R² ${round(fit.r2)}`);
console.log(`  in 2030: ${round(fit.predict(2030))} million`);

const melons = numbersOf("melons.csv");
const clusters = kmeans(melons, { k: 4, standardize: true });
const { score } = silhouette(melons, clusters.labels, { standardize: true });
console.log(`\nMelons in ${clusters.k} clusters; silhouette ${round(score)}`);
clusters.centers.forEach(([density, sugar], c) => {
  console.log(
    `  ${clusters.sizes[c]} melons around density ${round(density)}, sugar ${round(sugar)}`,
  );
});

const { rules } = apriori(cellsOf("baskets.csv"), {
  minCount: 4,
  minConfidence: 0.4,
  sortBy: "lift",
});
console.log("\nRules in the baskets");
for (const { antecedent, consequent, confidence, lift } of rules) {
  console.log(
    `  ${antecedent} → ${consequent}: confidence ${round(confidence)}, lift ${round(lift)}`,
  );
}

const decision = ahp(JSON.parse(read("teachers.json")));
console.log(`\nThe best teacher; consistency ratio ${round(decision.cr)}`);
decision.ranking.forEach(({ name, score }, place) => {
  console.log(`  ${place + 1}. ${name} ${round(score)}`);
});
