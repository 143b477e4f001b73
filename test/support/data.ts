// Readers of examples/ and of the public data sets, which lie outside the project.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const dataFolder = process.env.QUERN_DATA ?? join(root, "../shared/data");
export const noData = !existsSync(dataFolder);

export const dataText = (path: string) => readFileSync(join(dataFolder, path), "utf8");
const exampleText = (name: string) => readFileSync(join(root, "examples", name), "utf8");

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim() !== "");
const cellsOf = (text: string) => linesOf(text).map((line) => line.split(","));
const numbersOf = (lines: string[]) =>
  lines.map((line) =>
    line
      .trim()
      .split(/[\s,]+/)
      .map(Number),
  );

export const dataCells = (path: string) => cellsOf(dataText(path));
export const dataNumbers = (path: string) => numbersOf(linesOf(dataText(path)));

export const melons = () => numbersOf(linesOf(exampleText("melons.csv")).slice(1));
export const shopBaskets = () => cellsOf(exampleText("baskets.csv"));
export const teachers = () => JSON.parse(exampleText("teachers.json"));

/** NIST's polynomial sets. */
export const NIST_SETS = [
  "Norris",
  "Pontius",
  "NoInt1",
  "NoInt2",
  "Filip",
  "Wampler1",
  "Wampler2",
  "Wampler3",
  "Wampler4",
  "Wampler5",
];

/** A NIST regression set, with its certified values. */
export function nist(name: string) {
  const lines = dataText(`nist/${name}.dat`).split(/\r?\n/);
  const certified = lines.slice(30, 60).map((line) => line.trim().split(/\s+/));
  const terms = certified.filter(([label]) => /^B\d+$/.test(label));
  const points = numbersOf(linesOf(lines.slice(60).join("\n")));
  return {
    x: points.map(([, x]) => x),
    y: points.map(([y]) => y),
    degree: Number(terms[terms.length - 1][0].slice(1)),
    intercept: terms[0][0] === "B0",
    coefficients: terms.map(([, value]) => Number(value)),
    standardErrors: terms.map(([, , error]) => Number(error)),
    r2: Number(certified.find(([label]) => label === "R-Squared")?.[1]),
  };
}

/** The complete rows of a CSV file without quotes, in the columns that hold numbers. */
export function dataMeasures(path: string): number[][] {
  const rows = dataCells(path).slice(1);
  const numbers = rows.map((row) => row.map((cell) => (cell.trim() ? Number(cell) : Number.NaN)));
  const columns = [...numbers[0].keys()].filter((j) => Number.isFinite(numbers[0][j]));
  return numbers
    .map((row) => columns.map((j) => row[j]))
    .filter((row) => row.every(Number.isFinite));
}
