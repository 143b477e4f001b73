import { regress } from "../../dist/index.js";
import { draws, times } from "../../test/support/random.js";
import { type Case, contender, defineCase, type Entrant, short, within } from "../case.js";

type Table = { data: Float64Array; columns: number; y: Float64Array };

/** Columns of different means and spreads, each correlated with the one before. */
function table(rows: number, columns: number): Table {
  const { normal } = draws(rows + columns);
  const data = new Float64Array(rows * columns);
  const y = new Float64Array(rows).map((_, row) => {
    let [sum, last] = [normal(), 0];
    for (let j = 0; j < columns; j++) {
      last = last / 2 + normal();
      data[row * columns + j] = 10 * j + (1 + (j % 4)) * last;
      sum += last / (1 + j);
    }
    return sum;
  });
  return { data, columns, y };
}

const rowsOf = ({ data, columns, y }: Table): number[][] =>
  times(y.length, (row) => [...data.subarray(row * columns, (row + 1) * columns)]);

const timed = (call: () => { coefficients: number[] }) =>
  contender(call, (model) => model.coefficients);

const FORMS: Record<string, Entrant<Table>> = {
  "a typed array": ({ data, columns, y }) => timed(() => regress({ data, columns }, y)),
  columns({ data, columns, y }) {
    const features = times(columns, (j) => `column ${j}`);
    const lists = features.map((name, j) => [name, y.map((_, row) => data[row * columns + j])]);
    const named = { ...Object.fromEntries(lists), y };
    return timed(() => regress(named, { features, y: "y" }));
  },
  rows(input) {
    const [rows, y] = [rowsOf(input), [...input.y]];
    return timed(() => regress(rows, y));
  },
};

const npmPeers: Record<string, Entrant<Table>> = {
  async "ml-regression-multivariate-linear"(input) {
    const { default: Linear } = await import("ml-regression-multivariate-linear");
    const [rows, y] = [rowsOf(input), Array.from(input.y, (value) => [value])];
    return contender(
      () => new Linear(rows, y, { statistics: false }),
      ({ weights }) => [...weights.slice(-1), ...weights.slice(0, -1)].flat(),
    );
  },
};

function regressCase(
  rows: number,
  columns: number,
  form: string,
  peer: string,
  target?: number,
): Case {
  const isNpm = peer === "npm";
  return defineCase({
    name: `regress, ${short(rows)} × ${columns} from ${form}${isNpm ? "" : `, against ${peer}`}`,
    input: () => table(rows, columns),
    quern: FORMS[form],
    ...(isNpm ? { npm: npmPeers } : { native: [`numeric.${peer}_linear`] }),
    targets: { [isNpm ? "npm" : "native"]: target },
    compare: within(1e-7),
  });
}

export const regressCases: Case[] = [
  ...["a typed array", "columns"].flatMap((form) => [
    regressCase(1e6, 10, form, "sklearn", 6),
    regressCase(1e6, 10, form, "intelex", 1),
  ]),
  ...["sklearn", "intelex"].map((peer) => regressCase(1e5, 100, "a typed array", peer)),
  regressCase(20, 3, "rows", "npm"),
  regressCase(1e5, 10, "rows", "npm"),
];
