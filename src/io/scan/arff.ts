import { badInput } from "../../core/refusal.js";
import { atLine } from "../../core/words.js";
import type { Notes } from "../notes.js";

const ATTRIBUTE = /^@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))/i;
const QUOTED = /(?<=^|[,\s])(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")/g;

const quoted = (cell: string): string => `"${cell.replace(/\\(.)/g, "$1").replaceAll('"', '""')}"`;

/** Weka's format as CSV with the same line numbers, and its names in place of `@data`. */
export function arffAsCsv(text: string, notes: Notes): string | undefined {
  if (!/^\s*[%@]/.test(text) || !/^[ \t]*@attribute\s/im.test(text)) return undefined;
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const data = lines.findIndex((line) => /^@data\b/i.test(line));
  if (data < 0) throw badInput("The file declares ARFF attributes, but has no @data line.");
  const names = lines
    .slice(0, data)
    .flatMap((line) => ATTRIBUTE.exec(line)?.slice(1).join("") ?? []);
  const remarks: number[] = [];
  const rows = lines.map((line, at) => {
    if (at === data) return names.map(quoted).join();
    if (line === "" || at < data || line[0] === "%") {
      if (line !== "") remarks.push(at + 1);
      return "";
    }
    if (line[0] === "{") throw badInput([atLine(at + 1), " is sparse ARFF. Save it in full rows."]);
    return line.replace(QUOTED, (_, single, double) => quoted(single ?? double));
  });
  notes.leaveOut(remarks, "is a declaration or comment of ARFF");
  return rows.join("\n");
}
