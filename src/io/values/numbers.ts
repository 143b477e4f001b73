// Numbers as spreadsheets show them: 1,234.5, 1.234,5, 1 234,5, (12), $5 and 7%.
import type { DecimalMark } from "../options.js";

const UNIT = /[\p{Sc}%]/u;
/** As programs write numbers. These are finite, and need none of the steps below. */
const SCIENTIFIC = /^-?\d{1,20}(?:\.\d+)?(?:[eE][-+]?\d\d?)?$/;
const MAX_LENGTH = 400;

function patternFor(mark: string, group: string): RegExp {
  const groups = String.raw`[1-9]\d{0,2}([${group} '’])(?:\d{2,3}\1)*\d{3}`;
  return new RegExp(
    String.raw`^[-+]?(?:(?:\d+|${groups})(?:[${mark}]\d*)?|[${mark}]\d+)(?:[eE][-+]?\d+)?$`,
  );
}

const PATTERNS = { ".": patternFor(".", ","), ",": patternFor(",", ".") };

/** The sign in front, and no unit or typography. */
function simplify(cell: string): string {
  if (/^-?[\d.,]*$/.test(cell)) return cell;
  return cell
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replace(/[−–]/, "-")
    .replace(/^([-+(]?)\p{Sc} ?| ?[\p{Sc}%](?=\)?$)/u, "$1")
    .replace(/^\(([^-+]*)\)$|^([^-+]+)-$/, "-$1$2");
}

/** The value of a cell, or NaN if it is not a finite number with that decimal mark. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  if (mark === "." && SCIENTIFIC.test(cell)) return Number(cell);
  const simple = cell.length > MAX_LENGTH ? "" : simplify(cell);
  if (!PATTERNS[mark].test(simple)) return Number.NaN;
  const value = Number(
    mark === "." ? simple.replace(/[, '’]/g, "") : simple.replace(/[. '’]/g, "").replace(",", "."),
  );
  return Number.isFinite(value) ? value : Number.NaN;
}

export function isNumber(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, ".")) || !Number.isNaN(parseNumber(cell, ","));
}

/** The currency or per cent sign of a number, if it has one. */
export function unitOf(cell: string): string {
  return UNIT.exec(cell)?.[0] ?? "";
}
