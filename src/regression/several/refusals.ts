// Why some rows cannot determine a model.
import { QuernError } from "../../core/error.js";
import { countOf, describe, listNames } from "../../core/refusal.js";
import { option, say, type Words } from "../../core/words.js";
import { countTerms, type Design, featureName, hasConstant, type Term } from "./design.js";
import type { Rows } from "./rows.js";
import { columnPlace, TEXT_REMEDY } from "./text-columns.js";

/** `n` is the number of rows that count, or more. */
export function checkEnoughRows({ table }: Rows, design: Design, n: number): void {
  const tooFew = (message: Words): QuernError => new QuernError("TOO_FEW_POINTS", message);
  if (n === 0) throw tooFew("There is no row to fit; expected at least one row that counts.");
  const unique = design.levels.findIndex((values) => values?.length === n);
  if (unique >= 0 && n > 1) {
    throw tooFew([
      say`${columnPlace(table.lists[unique])} has different text in each of its ${countOf(n, "row")}, `,
      `so it would explain anything. ${TEXT_REMEDY}.`,
    ]);
  }
  const terms = countTerms(design);
  if (terms <= n) return;
  const sizes = design.levels.map((values) => values?.length ?? 0);
  const most = sizes.indexOf(Math.max(...sizes));
  const ofText =
    sizes[most] > 2
      ? `, ${sizes[most] - 1} of them for ${describe(featureName(design, most))}`
      : "";
  const lower = design.degree > 1 ? say`lower ${option("degree", "the degree")}, ` : "";
  throw tooFew([
    `The model has ${countOf(terms, "term")}${ofText}, but only ${countOf(n, "row")} to fit them to. `,
    say`Add rows, ${lower}or use fewer columns.`,
  ]);
}

/** A share that is smaller, relative to the largest, is rounding. */
const LEAST_SHARE = 1e-6;

/** `shares` are those of each earlier term in the combination that equals the next. */
export function dependence(design: Design, terms: Term[], shares: number[]): QuernError {
  const { name, columns } = terms[shares.length];
  const least = LEAST_SHARE * Math.max(...shares);
  // Centring makes the constant's share arbitrary.
  const start = Number(hasConstant(design));
  const named = terms.filter((_, k) => k >= start && shares[k] > least).map((term) => term.name);
  const ofProduct = columns.length > 1 ? columns.map((j) => featureName(design, j)) : [];
  const others = named.length > 0 ? named : [...new Set(ofProduct)];
  const remedy =
    columns.length > 1
      ? say`Lower ${option("degree", "the degree")}, or give a column that has few values as text`
      : `Leave out ${others.length > 0 ? "one of their columns" : "its column"}`;
  const fault =
    others.length > 0
      ? `follows from ${listNames(others)}, so their effects cannot be told apart`
      : `is ${start ? "the same" : "0"} in every row, so it has no effect to find`;
  return new QuernError("ILL_CONDITIONED", say`The term ${describe(name)} ${fault}. ${remedy}.`);
}
