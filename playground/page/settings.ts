// Turns a tab's work into the command's flags.
import { JUST_ABOVE_ONE } from "../../src/summaries/rules.js";
import type { Analysis } from "../examples.js";
import type { ColumnChoice, Flags, Settings } from "../messages.js";
import type { State, Tab } from "./store.js";

/** As x, it counts the months or quarters of any column, or else the rows. */
export const COUNTED = -1;

/** The library's own number where no threshold is given. */
const USUAL_RULES = 1000;

/** Lower than the library's own, so that a careless threshold leaves the tab its memory. */
const MOST_RULES = 1_000_000;

function offeredFirst({ curve, features, names }: ColumnChoice, control: string): number[] {
  if (control === "x") return [curve.length === 1 ? COUNTED : (curve[0] ?? 0)];
  if (control === "y") return [curve[1] ?? curve[0] ?? names.length - 1];
  return control === "columns" ? features : [];
}

/**
 * The columns that a control has. A choice outlasts a new reading of the file: by its names, or else
 * by its places if the table is as wide as before. Otherwise it waits for a reading that suits it.
 */
export function chosen({ work, columns }: Tab, control: string): number[] {
  if (!columns) return [];
  const picked = work.picks[control];
  if (!picked) return offeredFirst(columns, control);
  const { places, among } = picked;
  if (places.every((place) => place === COUNTED || columns.names.includes(among[place])))
    return places.map((place) => (place === COUNTED ? place : columns.names.indexOf(among[place])));
  return among.length === columns.names.length ? places : offeredFirst(columns, control);
}

/** The columns that explain y: one for a curve, or several. */
export function explaining(tab: Tab): number[] {
  const [[x], [y]] = [chosen(tab, "x"), chosen(tab, "y")];
  return x === COUNTED
    ? [x]
    : [x, ...chosen(tab, "moreX").filter((column) => column !== x && column !== y)];
}

/** The names of the cells that a new row needs. A curve has `predict` in its place. */
export function newRowNames(analysis: Analysis, tab: Tab): string[] {
  const several = analysis === "fit" && explaining(tab).length > 1;
  const places = several
    ? [...explaining(tab), ...chosen(tab, "by")]
    : analysis === "cluster"
      ? chosen(tab, "columns")
      : [];
  return places.flatMap((place) => tab.columns?.names[place] ?? []);
}

export const newRowControl = (name: string): string => `new ${name}`;

function flagsOf(analysis: Analysis, tab: Tab): Flags {
  const { values, picks } = tab.work;
  const text = <Value extends string>(name: string) =>
    (values[name] || undefined) as Value | undefined;
  const number = (name: string, exponent = 0) =>
    text(name) === undefined ? undefined : Number(values[name]) / 10 ** exponent;
  const answer = (name: string) => (text(name) === undefined ? undefined : text(name) === "yes");
  const list = (name: string) => (values[name]?.trim() ? [values[name].trim()] : undefined);
  const named = (places: number[]) =>
    places.flatMap((place) => tab.columns?.references[place] ?? []);
  const reading: Flags = {
    sheet: text("sheet"),
    encoding: text("encoding"),
    separator: text("separator"),
    header: answer("header"),
    totals: answer("totals"),
    missingValues: text("missingValues")?.split(/,? +/),
    decimal: text("decimal"),
    dateOrder: text("dateOrder"),
    skipIncomplete: Boolean(values.skipIncomplete),
  };
  if (analysis === "fit") {
    const places = explaining(tab);
    const [x, ...moreX] = named(places);
    const [[y], [by]] = [named(chosen(tab, "y")), named(chosen(tab, "by"))];
    const ofCurve =
      moreX.length > 0
        ? {}
        : { form: text<"power">("form"), predict: list("predict"), solve: number("solve") };
    return {
      ...reading,
      x,
      moreX,
      counted: places[0] === COUNTED,
      y,
      by,
      degree: number("degree"),
      ...ofCurve,
    };
  }
  if (analysis === "cluster") {
    // Where the analysis chooses the columns, it also tells which it left out, and why.
    const columns = picks.columns && named(chosen(tab, "columns"));
    return {
      ...reading,
      columns,
      k: number("k"),
      standardize: Boolean(values.standardize),
      refine: true,
    };
  }
  if (analysis === "rank") return reading;
  const [minConfidence, minLift, top] = [
    number("minConfidence", 2),
    number("minLift"),
    number("top"),
  ];
  // The library drops its own least lift and most rules once any of the three is given. Here each stands alone.
  const isGuided = (minConfidence ?? minLift ?? top) !== undefined;
  const basket = named(chosen(tab, "basket"));
  return {
    ...reading,
    ...(isGuided && { minConfidence, minLift: minLift ?? JUST_ABOVE_ONE, top: top ?? USUAL_RULES }),
    layout: text("layout"),
    exactItems: Boolean(values.exactItems),
    basket: basket.length > 0 ? basket : undefined,
    item: named(chosen(tab, "item"))[0],
    minCount: number("minCount"),
    maxLength: number("maxLength"),
    sortBy: text("sortBy"),
    recommend: list("recommend"),
    limit: MOST_RULES,
  };
}

export function settingsOf({ tabs, width }: State, analysis: Analysis): Settings {
  const tab = tabs[analysis];
  const { name, decision, notes, values } = tab.work;
  const cells = newRowNames(analysis, tab).map((column): [string, string] => [
    column,
    values[newRowControl(column)]?.trim(),
  ]);
  const newRow = cells.length > 0 && cells.every(([, cell]) => cell) ? cells : undefined;
  return {
    analysis,
    name,
    flags: flagsOf(analysis, tab),
    width,
    rows: tab.rows,
    newRow,
    decision,
    notes,
    judge: values.judge || undefined,
  };
}
