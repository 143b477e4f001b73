import { strToU8, zipSync } from "fflate";

function cellOf(value: unknown, place: string): string {
  if (value === null) return "";
  if (value instanceof Date)
    return `<c r="${place}" s="1"><v>${+value / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

/** An .xlsx file with these sheets. A sheet is rows of up to 26 cells, or the XML of its rows. */
export function workbook(sheets: Record<string, unknown[][] | string>): Uint8Array {
  const each = (part: (name: string, id: number) => string) =>
    Object.keys(sheets)
      .map((name, i) => part(name, i + 1))
      .join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="s${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="s${id}" Type="${type}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}<Relationship Id="styles" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
  };
  const rowOf = (cells: unknown[], row: number) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellOf(cell, String.fromCharCode(65 + column) + (row + 1))).join("")}</row>`;
  Object.values(sheets).forEach((rows, i) => {
    const xml = typeof rows === "string" ? rows : rows.map(rowOf).join("");
    parts[`xl/worksheets/sheet${i + 1}.xml`] =
      `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  });
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}
