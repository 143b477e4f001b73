// Headers whose names are values themselves: years, dates, or numbers that count the columns.
import { holdsValue, kindOf } from "../values/cell-kind.js";
import { LACKING, SUBJECT } from "./words.js";

const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
const isDate = (cell: string): boolean => kindOf(cell) === "date";
const isPeriod = (cell: string): boolean => isYear(cell) || isDate(cell);

function stepOf(names: string[]): number {
  const step = Number(names[1]) - Number(names[0]);
  return names.every((name, i) => Number(name) === Number(names[0]) + i * step) ? step : Number.NaN;
}

/** A name such as "country", or none, and then periods or 1, 2, 3. */
export function isSubjectByPeriod(top: string[], below: string[][]): boolean {
  if (top[0] !== "" && !SUBJECT.test(top[0])) return false;
  const names = top.filter(holdsValue);
  const counts = names.length > 2 && Number(names[0]) <= 1 && stepOf(names) === 1;
  const isAlone = !below.some(([label]) => label === top[0] && label !== "");
  return isAlone && names.length > 0 && (counts || names.every(isPeriod));
}

/** Whether a row with values in the `valued` columns names them; undefined if it may be either. */
export function areValuedNames(
  top: string[],
  below: string[][],
  valued: number[],
): boolean | undefined {
  const columns = valued.filter((column) => holdsValue(top[column]));
  const under = columns.map((column) => below.map((cells) => cells[column]).filter(holdsValue));
  const [names, values] = [columns.map((column) => top[column]), under.flat()];
  if (names.length === 0 || values.length === 0) return false;
  const areFractions = values.every((cell) => !/^-?\d+$/.test(cell));
  // pandas numbers the columns that have no names.
  const areCounted = names[0] === "0" && stepOf(names) === 1 && top.length > 2;
  if (areCounted && areFractions) return true;
  // A year or a date above more of them is data, unless a name stands beside it.
  const isContinued = under.some(
    (cells, i) => 2 * cells.filter(isYear(names[i]) ? isYear : isDate).length >= cells.length,
  );
  if (isSubjectByPeriod(top, below) && !(top[0] === "" && isContinued)) return true;
  if (!names.every(isPeriod) || isContinued) return false;
  const hasName = valued.some((i) => kindOf(top[i] ?? "") === "text" && !LACKING.test(top[i]));
  if (hasName || names.some(isDate)) return true;
  if ([1, 5, 10].includes(Math.abs(stepOf(names))) && !values.some(isYear)) return true;
  // Among numbers of their size, and without a label, years are just more of them.
  const areAlike = values.some((cell) => /^[12]\d{3}([.,]\d+)?$/.test(cell));
  return areAlike && kindOf(top[0]) !== "text" ? false : undefined;
}
