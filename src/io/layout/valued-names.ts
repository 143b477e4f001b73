// Headers whose names are values themselves: years, dates, or numbers that count the columns.
import { isValue, kindOf } from "../values/cell-kind.js";
import { LACKING, SUBJECT } from "./header-words.js";

const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
const isDate = (cell: string): boolean => kindOf(cell) === "date";
const holdsValue = (cell: string): boolean => isValue(kindOf(cell));

function stepOf(names: string[]): number {
  const step = Number(names[1]) - Number(names[0]);
  return names.every((name, i) => Number(name) === Number(names[0]) + i * step) ? step : Number.NaN;
}

/** A name such as "country", and then periods or 1, 2, 3. */
export function isSubjectByPeriod(top: string[], below: string[][]): boolean {
  const names = top.filter(holdsValue);
  const counts = names.length > 2 && Number(names[0]) <= 1 && stepOf(names) === 1;
  return (
    SUBJECT.test(top[0]) &&
    !below.some(([label]) => label === top[0]) &&
    names.length > 0 &&
    (counts || names.every((name) => isYear(name) || isDate(name)))
  );
}

/** Whether a row with values in the `valued` columns names them; undefined if it may be either. */
export function areValuedNames(
  top: string[],
  below: string[][],
  valued: number[],
): boolean | undefined {
  const columns = valued.filter((column) => holdsValue(top[column] ?? ""));
  const under = (column: number): string[] => below.map((cells) => cells[column] ?? "");
  const names = columns.map((column) => top[column]);
  const values = columns.flatMap(under).filter(holdsValue);
  if (values.length === 0) return false;
  const areFractions = values.every((cell) => !/^-?\d+$/.test(cell));
  if (names[0] === "0" && stepOf(names) === 1 && names.length > 2 && areFractions) return true;
  if (names.join() === "0,1" && top[valued[0]] === "" && areFractions) return true;
  // A year or a date above more of them is data, unless a name stands beside it.
  const continues = (column: number): boolean => {
    const cells = under(column).filter(holdsValue);
    return 2 * cells.filter(isYear(top[column]) ? isYear : isDate).length >= cells.length;
  };
  const isContinued = columns.some(continues);
  if (isSubjectByPeriod(top, below) && !(top[0] === "" && isContinued)) return true;
  if (!names.every((name) => isYear(name) || isDate(name)) || isContinued) return false;

  const words = valued.map((column) => top[column] ?? "").filter((cell) => kindOf(cell) === "text");
  if (names.some(isDate) || words.some((word) => !LACKING.test(word))) return true;
  if ([1, 5, 10].includes(Math.abs(stepOf(names))) && !values.some(isYear)) return true;
  const isLabelled = kindOf(top[0]) === "text";
  const areNear = values.some((cell) => /^[12]\d{3}([.,]\d+)?$/.test(cell));
  if (areNear) return isLabelled ? undefined : false;
  return areFractions || (isLabelled && new Set(names).size > 1) ? true : undefined;
}
