// k-means on real data: wide rows, photographs and tables.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { standardize } from "../../dist/index.js";
import { dataMeasures, dataNumbers } from "../../test/support/data.js";
import type { Case } from "../case.js";
import { askPython } from "../processes.js";
import { type Cloud, cloudOf } from "./clouds.js";
import {
  autoCase,
  defaultCase,
  lloydCase,
  PALETTE,
  predictCase,
  TEN_STARTS,
} from "./kmeans-jobs.js";

/** From Debian's packages dataset-fashion-mnist and mate-backgrounds. */
const FASHION = "/usr/share/datasets/fashion-mnist/train-images-idx3-ubyte.gz";
const PHOTOGRAPHS = "/usr/share/backgrounds/mate/nature";
const SCENES =
  "Aqua Blinds Dune FreshFlower Garden GreenMeadow LadyBird RainDrops Storm TwoWings Wood YellowFlower".split(
    " ",
  );

function fashion(): Cloud {
  const pixels = gunzipSync(readFileSync(FASHION)).subarray(16, 16 + 30_000 * 784);
  return { data: Float32Array.from(pixels), columns: 784, k: 256 };
}

const sample = (name: string) => new Uint8Array(askPython("samples.py", name));

const needing = (file: string | undefined, cases: Case[]): Case[] =>
  cases.map((job) => ({ ...job, file }));

function photograph(name: string, file?: string): Case[] {
  const colours = (k: number) => () => ({ data: sample(file ?? `${name}.jpg`), columns: 3, k });
  return needing(file, [
    defaultCase(`photograph ${name}, 16 colours`, colours(16), { native: 3, npm: 1 }, PALETTE),
    defaultCase(`photograph ${name}, 256 colours`, colours(256), { native: 2 }, PALETTE),
    ...(file ? [] : [predictCase(`photograph ${name}, 256 colours`, colours(256))]),
  ]);
}

function table(
  name: string,
  k: number,
  file: string | undefined,
  read: () => Omit<Cloud, "k">,
): Case[] {
  const input = () => {
    const { data, columns } = read();
    return { data, columns, k };
  };
  return needing(file, [
    defaultCase(`table ${name}, k ${k}`, input, { native: 5, npm: 1 }, TEN_STARTS),
    autoCase(`table ${name}`, input),
  ]);
}

const TABLES: [file: string, k: number][] = [
  ["clusters/breathing/Cloud.csv", 25],
  ["suite/uci-yeast.txt", 10],
  ["suite/uci-statlog.txt", 7],
  ["clusters/breathing/Spam.csv", 25],
  ["clusters/s1.txt", 15],
  ["suite/other-chameleon_t7_10k.txt", 9],
  ["clusters/letter.txt", 26],
  ["clusters/birch1.txt", 100],
];
const CARDS = "files/CC_GENERAL.csv";
const WIDE = "Fashion-MNIST, 30k × 784 Float32, k 256";

export const realClusteringCases: Case[] = [
  ...needing(FASHION, [
    lloydCase(WIDE, fashion, { native: 5 }, { iterations: 20 }),
    defaultCase(WIDE, fashion, { native: 8 }),
    defaultCase(`${WIDE}, refine: false`, fashion, {}, { refine: false }),
    predictCase(WIDE, fashion, 1.5),
    predictCase(WIDE, fashion, 1.5, { distances: true }),
  ]),
  ...photograph("china"),
  ...SCENES.flatMap((name) => photograph(name, `${PHOTOGRAPHS}/${name}.jpg`)),
  ...table("digits", 10, undefined, () => ({
    data: Float64Array.from(sample("digits")),
    columns: 64,
  })),
  ...table("CC_GENERAL", 8, CARDS, () => standardize(dataMeasures(CARDS))),
  ...TABLES.flatMap(([file, k]) =>
    table(file.replace(/^.*[/-]|\.\w+$/g, ""), k, file, () => cloudOf(dataNumbers(file), k)),
  ),
];
