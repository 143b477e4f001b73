import { binary } from "../../generated/several.js";
import { withWorkspace } from "../../runtime/call.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { type NormalEquations, triangleLength } from "../linear/equations.js";
import { MAX_PRECISE_POINTS, refine } from "../linear/refinement.js";
import type { PointStream } from "../linear/stream.js";
import { type Description, describeModel } from "./coefficients.js";
import { countTerms, type Design, hasConstant, termsOfDesign } from "./design.js";
import { findFrame } from "./frame.js";
import type { ModelWorkspace, RegressionModel } from "./model.js";
import { checkEnoughRows, dependence } from "./refusals.js";
import { parallelMsOf, RowWindows } from "./row-windows.js";
import type { Rows } from "./rows.js";

export interface RegressJob {
  readonly rows: Rows;
  readonly design: Design;
}

export interface FlatRegression extends Description {
  readonly model: RegressionModel;
  /** The name of y, if it has one. */
  readonly y: string | null;
}

/** Past this, or where squares near overflow, a frame that was found from the first rows is not trusted. */
const MAX_GUESSED_CONDITION = 1e7;
const MAX_GUESSED_SQUARES = 1e100;

/** Past this a term is a combination of the others, up to the rounding of the Gram matrix. */
const MAX_CONDITION = 1e13;

/** Past this the inverse, and so the standard errors, would have under ten digits; for few rows, thirteen. */
const MAX_UNPOLISHED_CONDITION = 1e6;
const MAX_UNPOLISHED_PRECISE_CONDITION = 1e3;

interface Equations extends NormalEquations {
  readonly frame: number[];
  readonly frameAt: Pointer;
  /** The Cholesky factor. */
  readonly factor: Pointer;
  /** f64[terms]: the Gram matrix's diagonal. */
  readonly squares: Pointer;
  /** That of all the terms. */
  readonly condition: number;
  readonly n: number;
  readonly logWeights: number;
}

interface Fitting {
  readonly workspace: ModelWorkspace;
  readonly windows: RowWindows;
  readonly stream: PointStream;
}

export function runRegress(job: RegressJob): FlatRegression {
  const parallelMs = parallelMsOf(job.rows.table.rows, triangleLength(countTerms(job.design) + 1));
  return withWorkspace(binary, (workspace) => findModel(workspace, job), parallelMs);
}

function findModel(workspace: ModelWorkspace, { rows, design }: RegressJob): FlatRegression {
  const { arena, kernels } = workspace;
  const terms = termsOfDesign(design);
  const count = terms.length;
  const centred = hasConstant(design);
  const windows = new RowWindows(workspace, rows, { design, terms });
  const stream = windows.stream();
  const fitting = { workspace, windows, stream };
  stream.sharing = true;
  stream.enterPhase("fitting", 0.7);

  // Most data need just one pass, in the frame of their first rows.
  let equations: Equations | undefined;
  if (windows.length > windows.rangeRows) {
    const guess = arena.scoped(() => {
      const head = new RowWindows(workspace, rows, { design, terms }, windows.rangeRows);
      return findFrame(workspace, head.stream(), head.design, rows, centred);
    });
    equations = formEquations(fitting, guess);
  }
  if (!equations || !isTrusted(fitting, equations))
    equations = formEquations(fitting, findFrame(workspace, stream, windows.design, rows, centred));
  const { n, frame, frameAt, logWeights } = equations;
  checkEnoughRows(rows, design, n);
  if (equations.condition > MAX_CONDITION)
    throw dependence(design, terms, sharesInDependent(fitting, equations));

  stream.enterPhase("refining", 0.95);
  const sumResiduals = (factors: Pointer, precisely: boolean): Pointer => {
    const pass = precisely ? kernels.sumResidualsPrecisely : kernels.sumResiduals;
    return stream.sum(pass, 1 + count, windows.design, frameAt, factors);
  };
  const { factors, effects, rss } = refine(workspace, sumResiduals, equations, count, n);
  const varying = effects + 8 * Number(centred);
  const model: RegressionModel = {
    design,
    terms,
    n,
    dropped: windows.length - n,
    frame,
    factors: arena.numbers(factors, 2 * count),
    inverse: arena.numbers(polishedInverse(fitting, equations), triangleLength(count)),
    mss: kernels.dot(varying, varying, count - Number(centred)),
    rss,
    logWeights,
  };
  return { model, y: rows.y?.key ?? null, ...describeModel(workspace, model) };
}

/** Given an inverse, they are those of the terms that it makes `orthonormal`. */
function formEquations(
  { workspace: { arena, kernels }, windows: { design, terms }, stream }: Fitting,
  frame: number[],
  orthonormal: Pointer = 0,
): Equations {
  const frameAt = arena.copyInF64(frame);
  const length = 3 + terms + triangleLength(terms);
  const sums = stream.sum(kernels.sumGram, length, design, frameAt, orthonormal);
  const factor = sums + 8 * (3 + terms);
  const inverse = arena.allocate(8 * triangleLength(terms));
  const [conditions, squares] = [arena.allocate(8 * terms), arena.allocate(8 * terms)];
  kernels.factorUnequal(factor, terms, inverse, conditions, squares);
  const condition = arena.f64At(conditions, terms - 1);
  const [n, logWeights] = arena.numbers(sums + 8 * (1 + terms), 2);
  return { frame, frameAt, sums, factor, inverse, conditions, squares, condition, n, logWeights };
}

/** An invalid value leaves a sum that is not finite, and so is not trusted either. */
function isTrusted({ workspace: { arena }, windows }: Fitting, equations: Equations): boolean {
  const squares = [arena.f64At(equations.sums), ...arena.numbers(equations.squares, windows.terms)];
  return (
    equations.condition <= MAX_GUESSED_CONDITION &&
    squares.every((sum) => sum <= MAX_GUESSED_SQUARES)
  );
}

/** The first inverse makes the terms nearly orthonormal. Their own Gram matrix tells what it missed. */
function polishedInverse(fitting: Fitting, { frame, inverse, condition, n }: Equations): Pointer {
  const most =
    n <= MAX_PRECISE_POINTS ? MAX_UNPOLISHED_PRECISE_CONDITION : MAX_UNPOLISHED_CONDITION;
  if (condition <= most) return inverse;
  const { inverse: correction, factor: product } = formEquations(fitting, frame, inverse);
  fitting.workspace.kernels.multiplyTriangles(correction, inverse, fitting.windows.terms, product);
  return product;
}

/** How much each earlier term gives to the first one that depends on them. */
function sharesInDependent(
  { workspace: { arena, kernels }, windows: { terms } }: Fitting,
  { factor, inverse, conditions, squares }: Equations,
): number[] {
  const place = arena.numbers(conditions, terms).findIndex((value) => value > MAX_CONDITION);
  const multiples = arena.allocate(8 * terms);
  kernels.combineRows(inverse, factor + 8 * triangleLength(place), place, multiples);
  return arena
    .numbers(multiples, place)
    .map((multiple, k) => Math.abs(multiple) * Math.sqrt(arena.f64At(squares, k)));
}
