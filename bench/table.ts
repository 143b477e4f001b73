// Markdown tables, printed a row at a time.

export const ratio = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;

/** Numbers get three digits. */
export function printRow(...cells: (string | number)[]): void {
  const shown = cells.map((cell) => (typeof cell === "number" ? +cell.toPrecision(3) : cell));
  console.log(`| ${shown.join(" | ")} |`);
}

export function printHeader(...names: string[]): void {
  printRow(...names);
  printRow(...names.map((_, column) => (column === 0 ? "---" : "---:")));
}
