// npm run bench:forms -- [FILTER]
// Times columns and Arrow as input, beside the same numbers in flat typed arrays, on one thread.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import * as offloaded from "../dist/async.js";
import * as quern from "../dist/index.js";
import { draws, times } from "../test/support/random.js";
import { shop } from "./cases/rules.js";
import { printHeader, printRow, ratio } from "./table.js";
import { medianMs } from "./timing.js";

const BUDGET_MS = 500;

/** As DuckDB gives them. */
const CHUNK_ROWS = 2048;

function tablesOf(columns: Record<string, ArrayLike<unknown>>, types = {}): object[] {
  const table = flechette.tableFromArrays(columns, { types, maxBatchRows: CHUNK_ROWS });
  const bytes = flechette.tableToIPC(table, {}) as Uint8Array;
  return [columns, arrow.tableFromIPC(bytes), flechette.tableFromIPC(bytes)];
}

/** A job makes its input, and gives the call on the flat form and then that on each table. */
type Job = () => ((library: typeof quern) => unknown)[];

function fit(rows: number, timestamps: boolean): Job {
  return () => {
    const { normal } = draws(1);
    const x = Float64Array.from({ length: rows }, (_, i) =>
      timestamps ? 1.7e12 + 1000 * i : normal(),
    );
    const y = x.map(() => normal());
    const options = { dates: timestamps };
    const tables = timestamps
      ? [
          { x: BigInt64Array.from(x, BigInt), y },
          ...tablesOf({ x: [...x], y }, { x: flechette.timestamp(2) }).slice(1),
        ]
      : tablesOf({ x, y });
    return [
      ({ polyfit }) => polyfit(x, y, options),
      ...tables.map(
        (table) =>
          ({ polyfit }) =>
            polyfit(table, { x: "x", y: "y", ...options }),
      ),
    ];
  };
}

function onPoints(rows: number, columns: number, Type: Float64ArrayConstructor, prepare): Job {
  return () => {
    const { normal } = draws(1);
    const data = new Type(rows * columns).map(
      (_, at) => 3 * ((Math.floor(at / columns) % 8) % (2 + (at % columns))) + normal(),
    );
    const features = times(columns, (j) => `c${j}`);
    const lists = features.map((name, j) => [
      name,
      new Type(rows).map((_, row) => data[row * columns + j]),
    ]);
    const tables = tablesOf(Object.fromEntries(lists));
    return [prepare({ data, columns }, {}), ...tables.map((table) => prepare(table, { features }))];
  };
}

const PLAIN = { k: 8, standardize: false };
const clustering =
  (points, names) =>
  ({ kmeans }) =>
    kmeans(points, { ...PLAIN, ...names });
const scaling =
  (points, names) =>
  ({ standardize }) =>
    standardize(points, names);
function predicting(points, names) {
  const model = quern.kmeans(points, { ...PLAIN, ...names, refine: false });
  return () => model.predict(points);
}

/** The default `apriori` on a shop's baskets, or on its order lines. */
function orderLines(nameOf: (id: number) => number | string): Job {
  return () => {
    const baskets = shop(100_000).map((basket) => basket.map(nameOf));
    const order = baskets.flatMap((basket, id) => basket.map(() => nameOf(id)));
    return [
      ({ apriori }) => apriori(baskets),
      ...tablesOf({ order, item: baskets.flat() }).map(
        (table) =>
          ({ apriori }) =>
            apriori(table, { basket: "order", item: "item" }),
      ),
    ];
  };
}

const JOBS: Record<string, Job> = {
  "polyfit, 10k": fit(10_000, false),
  "polyfit, 1M": fit(1_000_000, false),
  "polyfit, 1M of 64-bit times": fit(1_000_000, true),
  "kmeans, 5k × 8": onPoints(5000, 8, Float64Array, clustering),
  "kmeans, 500k × 8": onPoints(500_000, 8, Float64Array, clustering),
  "kmeans, 20k × 200 Float32": onPoints(20_000, 200, Float32Array, clustering),
  "standardize, 500k × 8": onPoints(500_000, 8, Float64Array, scaling),
  "predict, 500k × 8": onPoints(500_000, 8, Float64Array, predicting),
  "predict, 20k × 200 Float32": onPoints(20_000, 200, Float32Array, predicting),
  "apriori, order lines of numbers": orderLines((id) => id),
  "apriori, order lines of text": orderLines((id) => `no. ${id}`),
};

quern.configure({ threads: 1 });
printHeader("Job", "Flat: ms", "Columns", "apache-arrow", "flechette");
for (const [name, job] of Object.entries(JOBS)) {
  if (!new RegExp(process.argv[2] ?? "", "i").test(name)) continue;
  const calls = job();
  for (const library of name.startsWith("predict") ? [quern] : [quern, offloaded]) {
    // Each is timed twice in turn, so that a slow spell of the machine does not fall on one.
    const least = calls.map(() => Infinity);
    for (const [i, call] of [...calls.entries(), ...calls.entries()])
      least[i] = Math.min(least[i], await medianMs(() => call(library), BUDGET_MS));
    const [flat, ...others] = least;
    printRow(
      library === quern ? name : `${name}, async`,
      flat,
      ...others.map((ms) => ratio(ms, flat)),
    );
  }
}
