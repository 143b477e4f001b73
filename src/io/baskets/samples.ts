// What the first rows of a file of baskets show.

export const SAMPLE_ROWS = 1000;

/** The share of cells or rows that makes a pattern, so that a few bad ones do not hide it. */
const NEARLY_ALL = 0.8;

export function nearlyAll<Value>(values: Value[], test: (value: Value) => unknown): boolean {
  return values.length > 0 && values.filter(test).length >= NEARLY_ALL * values.length;
}

export const areDistinct = (cells: string[]): boolean => new Set(cells).size === cells.length;

/** Whether no cell of `top` occurs in `rest`, as is so for titles and names but not for items. */
export function standsApart(top: string[], rest: string[][]): boolean {
  const cells = new Set(top.filter((cell) => cell !== ""));
  return rest.length > 0 && !rest.some((row) => row.some((cell) => cells.has(cell)));
}

/** The cells with content in each of the first columns. Rows may be far shorter than the header. */
export function filledColumns(rows: string[][], width: number): string[][] {
  const columns = Array.from({ length: width }, (): string[] => []);
  for (const cells of rows)
    for (const [column, cell] of cells.entries()) if (cell !== "") columns[column]?.push(cell);
  return columns;
}
