// From the fitted terms, which are of centred and scaled columns, to those of the user's values.
import { binary } from "../../generated/several.js";
import { withWorkspace } from "../../runtime/call.js";
import { type Pointer, roundUp } from "../../runtime/memory/arena.js";
import { freedomOf, ROUNDING, triangleLength } from "../linear/equations.js";
import { type CoefficientTests, type Goodness, goodnessOf, sigmaOf } from "../linear/inference.js";
import { sumText } from "../linear/sum-text.js";
import { hasConstant, isProduct, lowerTerms, powerIn, type Term } from "./design.js";
import { type ModelWorkspace, type RegressionModel, scaleOf, shiftOf, unitsOf } from "./model.js";

export interface Description {
  readonly coefficients: number[];
  readonly goodness: Goodness;
}

/** A row of `width` doubles for each term, and then the same again for their low parts. */
interface Matrix {
  readonly at: Pointer;
  readonly width: number;
}

/**
 * Column 0 has the coefficients of the uncentred terms, still scaled. With `withErrors` the other columns are
 * fits with independent errors of size sigma, so that the length of the rest of a row is its standard error.
 */
function uncentre(
  { arena, kernels }: ModelWorkspace,
  { design, terms, frame, factors, inverse }: RegressionModel,
  withErrors: boolean,
): Matrix {
  const count = terms.length;
  const width = roundUp(withErrors ? 1 + count : 1, 2);
  // One more row holds the shift of y.
  const lowBytes = 8 * width * (count + 1);
  const at = arena.zeros(2 * lowBytes);
  const rowAt = (term: number): Pointer => at + 8 * width * term;
  const { doubles } = arena;
  for (let k = 0; k < count; k++) {
    doubles[rowAt(k) / 8] = factors[k];
    doubles[(rowAt(k) + lowBytes) / 8] = factors[count + k];
    for (let i = k; withErrors && i < count; i++)
      doubles[rowAt(k) / 8 + 1 + i] = inverse[triangleLength(i) + k];
  }
  const add = (target: number, source: number, factor: number): void =>
    kernels.addScaledCompensated(rowAt(target), rowAt(source), lowBytes, factor, 0, width);

  if (hasConstant(design)) {
    doubles[rowAt(count) / 8] = shiftOf(frame, design.levels.length);
    add(0, count, 1);
    // Horner's shift of a polynomial, in one column after another.
    const lower = lowerTerms(design, terms);
    const having = design.levels.map((): number[] => []);
    for (let k = count - 1; k > 0; k--)
      if (isProduct(terms[k])) for (const j of new Set(terms[k].columns)) having[j].push(k);
    having.forEach((places, column) => {
      for (let least = 1; least <= design.degree; least++) {
        for (const k of places) {
          const { columns } = terms[k];
          if (powerIn(columns, column) >= least)
            add(lower[k][columns.indexOf(column)], k, -shiftOf(frame, column));
        }
      }
    });
    // Without an intercept the constant goes to each value of the first column of text.
    const sharing = design.intercept ? undefined : design.levels.find(Boolean);
    for (let k = 1; sharing && k < sharing.length; k++) add(k, 0, 1);
  }
  kernels.addScaled(at, at + lowBytes, 1, width * count);
  return { at, width };
}

function inInputUnits(
  { kernels }: ModelWorkspace,
  { design, frame }: RegressionModel,
  term: Term,
  value: number,
): number {
  let exponent = -kernels.exponentOf(scaleOf(frame, design.levels.length));
  if (isProduct(term))
    for (const column of term.columns) exponent += kernels.exponentOf(scaleOf(frame, column));
  return kernels.timesPowerOfTwo(value, exponent) + 0;
}

export function describeModel(workspace: ModelWorkspace, model: RegressionModel): Description {
  const { at, width } = uncentre(workspace, model, false);
  return {
    coefficients: model.terms.map((term, k) =>
      inInputUnits(workspace, model, term, workspace.arena.f64At(at, k * width)),
    ),
    goodness: goodnessOf(workspace, model, unitsOf(model), model.terms.length),
  };
}

export function runTests(model: RegressionModel): CoefficientTests {
  const { n, mss, rss, frame, design, inverse } = model;
  const freedom = freedomOf(model);
  if (freedom === 0) return { standardErrors: null, pValues: null };
  const sigma = sigmaOf(model);
  // With errors below the rounding of y, an exact fit would find that rounding significant.
  const level = shiftOf(frame, design.levels.length) / inverse[0];
  const tested = Math.max(sigma, ROUNDING * Math.sqrt((level * level + mss + rss) / n));
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const { at, width } = uncentre(workspace, model, true);
    const tests = { standardErrors: [] as number[], pValues: [] as number[] };
    model.terms.forEach((term, k) => {
      const row = at + 8 * k * width;
      const coefficient = arena.f64At(row);
      const length = Math.sqrt(kernels.dot(row + 8, row + 8, width - 1));
      tests.standardErrors.push(inInputUnits(workspace, model, term, sigma * length));
      const t = coefficient / (tested * length);
      tests.pValues.push(coefficient === 0 ? 1 : kernels.twoTailed(t, freedom));
    });
    return tests;
  });
}

/** Such as `price = 2 + 3*size - 5*[city=Oslo]`. */
export function equationOf(model: RegressionModel, y: string): string {
  const { terms, mss, rss, inverse, design } = model;
  const summands = withWorkspace(binary, (workspace) => {
    const { at, width } = uncentre(workspace, model, false);
    return terms.map((term, k) => {
      // A scaled term reaches about 1.
      const size = workspace.arena.f64At(at, k * width);
      const name = term.columns.length === 0 ? "" : isProduct(term) ? term.name : `[${term.name}]`;
      return {
        coefficient: inInputUnits(workspace, model, term, size),
        name,
        size: Math.abs(size),
      };
    });
  });
  const spread = hasConstant(design) ? 3 * Math.sqrt(mss + rss) * inverse[0] : 0;
  return `${y} = ${sumText(summands, spread || 1, "*")}`;
}
