import { BLUE, FAINT, INK, MUTED, PAPER, RAMP, TINTS } from "./palette.js";

/** What replaces each colour that a dark page would swallow, or that would glare on it. */
const DARK = {
  [PAPER]: "#1b2027",
  [INK]: "#e4e8ed",
  [MUTED]: "#a3aeba",
  [FAINT]: "#566270",
  [BLUE]: "#5b9be6",
  [RAMP[3]]: "#c850b4",
  [RAMP[4]]: "#a48bff",
  [TINTS.blue]: "#22374f",
  [TINTS.red]: "#4d262c",
  [TINTS.grey]: "#2f363f",
  [TINTS.green]: "#1c4034",
  [TINTS.orange]: "#4d3820",
};

const rules = Object.entries(DARK).flatMap(([light, dark]) =>
  ["fill", "stroke", "color"].map((paint) => `figure [${paint}="${light}"] { ${paint}: ${dark} }`),
);

/** The style for a page that holds pictures in its figures. The pictures themselves stay light. */
export const DARK_PICTURES = `@media screen and (prefers-color-scheme: dark) {\n${rules.join("\n")}\n}`;
