export const INK = "#1f2933";
export const MUTED = "#616e7c";
export const FAINT = "#c3cad2";
export const PAPER = "#ffffff";
export const BLUE = "#2f6fbd";
export const ORANGE = "#e8821e";

/** For clusters, criteria and alternatives. */
export const COLORS = [
  BLUE,
  ORANGE,
  "#2a9d78",
  "#d1495b",
  "#8a63c4",
  "#5fbfe0",
  "#d9b91c",
  "#e58ac0",
  "#8c6239",
  "#8fb839",
];

/** Pale enough to stand behind text or points. */
export const TINTS = {
  blue: "#d8e6f7",
  red: "#f8d4d8",
  grey: "#e6e9ed",
  green: "#d3eee4",
  orange: "#f9e0c7",
};

/** From little to much. */
export const RAMP = ["#f0c24b", "#ee8a3c", "#d44d52", "#952c80", "#3b1a6e"];

export function colorAt(index: number): string {
  return COLORS[index % COLORS.length];
}
