import { expect, test } from "vitest";
import { regress } from "../../src/index.js";
import { expectNear } from "../support/expectations.js";
import { times } from "../support/random.js";
import { file, folderWith } from "./command.js";

const csv = (header, rows) => [header, ...rows].join("\n");
const flats = times(12, (i) => {
  const [size, city] = [40 + ((i * 37) % 50), i % 3 ? "Oslo" : "Bergen"];
  return [size, city, 2 * size + (city === "Oslo" ? 50 : 0)];
});

test("doubling is pointed to the exponential form, which forecasts it", () => {
  const { json, output, run } = folderWith({ "in.csv": file("doubling.csv") });
  expect(output("fit in.csv")).toMatch("Try --form exponential.");
  expectNear(json("fit in.csv --form exponential --predict 14").predictions[0].y, 16_384, 1e-9);
  expect(output("fit in.csv --form exponential --save m.json")).toMatch("cases rises 100% a day.");
  expectNear(json("fit - --model m.json", "day\n11").predicted, [2048], 1e-9);
  expect(run("fit - --form power", { input: "a,b\n1,2\n\n2,0\n3,4" }).stderr).toMatch(
    /Line 4, column "b" is 0; expected a number above 0, as --form "power"/,
  );
  const line = csv(
    "a,b",
    times(20, (i) => [i + 1, 10 + 2 * i + (i % 3) / 4]),
  );
  expect(output("fit -", line)).not.toMatch("--form");
});

test("--by fits each group, and saves, applies and draws them", () => {
  const { json, output, read, run } = folderWith({ "in.csv": file("long-groups.csv") });
  const { groups } = json("fit in.csv --x year --y pop --by country --predict 2023");
  expect(groups.map(({ group }) => group)).toEqual(["Aland", "Bland"]);
  expectNear(
    groups.map((fit) => [fit.coefficients[1], fit.predictions[0].y]),
    [2, 16, -10, 70],
  );
  expect(output("fit in.csv --by country --save m.json --plot p.svg")).toMatch(
    /Aland.* 2\n.*Bland.* -10\n/,
  );
  expect(read("p.svg")).toMatch("Bland");
  expectNear(
    json("fit - --model m.json", "year,country\n2024,Bland\n2024,Aland").predicted,
    [60, 18],
  );
  const { stderr } = run("fit - --model m.json", { input: "year,country\n2024,Cland" });
  expect(stderr).toMatch(/Line 2, column "country" is "Cland"; expected a group that has a fit/);
});

test("a group that is too small is named, and the others are fitted", () => {
  const { output, read, run } = folderWith({
    "in.csv": `${file("long-groups.csv").trim()}\nCland,2020,5`,
  });
  expect(output("fit in.csv --by country --degree 1 --out o.csv")).toMatch("Cland has no fit.");
  expect(read("o.csv")).toMatch(/Bland,2022,80,80,0,80,80\nCland,2020,5,,,,\n$/);
  expect(run("fit in.csv --by country --degree 5").stderr).toMatch("No group can be fitted");
});

test("several x give a regression, which is saved, applied and drawn", () => {
  const { json, output, read, run } = folderWith({ "in.csv": csv("size,city,price", flats) });
  const { terms, coefficients } = json("fit in.csv --x size --x city");
  expect(terms).toEqual(["1", "size", "city=Oslo"]);
  expectNear(coefficients, [0, 2, 50]);
  const text = output("fit in.csv --x size,city --save m.json --plot p.svg");
  expect(text).toMatch(
    "price = 2*size + 50*[city=Oslo]\nThe terms of text are differences from city=Bergen.",
  );
  expect(read("p.svg")).toMatch("Fitted price");
  const input = "city,size\nOslo,100\n,7\nBergen,10";
  expect(json("fit - --model m.json --skip-incomplete", input).predicted).toEqual([250, null, 20]);
  expect(run("fit - --model m.json", { input }).stderr).toMatch(
    /Line 3, column "city".*--skip-incomplete/,
  );
  expect(run("fit - --model m.json", { input: "city,size\nOslo,1\nAlta,2" }).stderr).toMatch(
    'Line 3, column "city" is "Alta"',
  );
  const { status, stderr } = run("fit in.csv --x size,city --form power");
  expect([status, stderr]).toEqual([2, expect.stringMatching("--form is for one x")]);
});

test("a model that the library fitted to points is applied to the columns of --x", () => {
  const model = regress(
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
    [1, 3, 4],
  );
  const { json } = folderWith({ "m.json": JSON.stringify(model) });
  expectNear(json("fit - --model m.json --x b,a", "a,b\n10,100").predicted, [231]);
});

test("a text feature's marker of a missing value is no category", () => {
  const { output, run } = folderWith({
    "in.csv": csv("size,city,price", [...flats, [50, "?", 900]]),
  });
  const call = "fit in.csv --x size,city --y price --missing ?";
  expect(run(call).stderr).toMatch('Line 14, column "city"');
  expect(JSON.parse(output(`${call} --skip-incomplete --json`)).terms).toEqual([
    "1",
    "size",
    "city=Oslo",
  ]);
});
