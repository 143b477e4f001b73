import { readOptions } from "../core/options.js";
import { countOf } from "../core/refusal.js";
import type { Decision } from "../index.js";
import { checkDecision, PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { consistencyNotes } from "./consistency.js";
import { DEFAULT_WIDTH, type Figure, figure } from "./figure.js";
import type { LegendEntry } from "./legend.js";
import { heaviest, percentLabel, sum } from "./numbers.js";
import { type Branch, flatten, outlineOf, treeOf } from "./outline.js";
import { BLUE, FAINT, MUTED, TINTS } from "./palette.js";
import { type Attributes, type Box, element, tenths, textLine } from "./svg.js";
import { shortenApart } from "./text.js";

/** A box of the picture. `row` runs from 0 at the top to 1 at the bottom. */
interface Card {
  name: string;
  weight: number;
  column: number;
  row: number;
  kind: keyof typeof KINDS;
}

interface Link {
  from: Card;
  to: Card;
  weight: number;
}

const KINDS = {
  criterion: { label: "Criterion", fill: TINTS.blue, stroke: BLUE },
  inconsistent: { label: "Consistency ratio from 0.1", fill: TINTS.red, stroke: "#d1495b" },
  folded: { label: "Folded", fill: TINTS.grey, stroke: MUTED },
  alternative: { label: "Alternative and score", fill: TINTS.green, stroke: "#2a9d78" },
};

const DEFAULT_ROWS = 40;
const MAX_DEFAULT_COLUMNS = 6;
const MAX_ALTERNATIVES = 12;
const MAX_RATINGS = 80;
const LEAST_ROW = 22;
const LEAST_COLUMN = 135;
const COLUMN = 230;
const SHARE_ROOM = 42;
const SURROUNDINGS = 115;

/**
 * Draws the tree of criteria with each one's share of the whole decision, and the alternatives with
 * their scores. The lightest branches of a large tree are folded; a larger picture shows more.
 *
 * @example
 * plotHierarchy(ahp(decision)); // "<svg …"
 */
export function plotHierarchy(decision: Decision, options?: PlotOptions): string {
  checkDecision(decision);
  const checked = readOptions("plotHierarchy", options, PLOT_CHECKS);
  const { width, height } = checked;
  const rated = decision.nodes.some((node) => node.ratesAlternatives);
  const maxRows = height ? Math.floor((height - SURROUNDINGS) / LEAST_ROW) : DEFAULT_ROWS;
  const maxColumns = width ? Math.floor(width / LEAST_COLUMN) : MAX_DEFAULT_COLUMNS;
  const levels = Math.max(2, maxColumns - Number(rated));
  const branches = flatten(outlineOf(treeOf(decision), maxRows, levels));
  const leaves = branches.filter(({ children }) => children.length === 0);
  const depth = Math.max(...leaves.map((leaf) => leaf.depth));

  const cards = placeBranches(branches, leaves);
  const cardOf = (branch: Branch): Card => cards.get(branch) as Card;
  // The title names the root too, so in a narrow picture it gives way to the alternatives.
  const first = Number(rated && depth + 2 > maxColumns);
  const shown = branches.filter((branch) => branch.depth >= first);
  const links = shown.flatMap((branch) =>
    branch.children.map((child) => ({
      from: cardOf(branch),
      to: cardOf(child),
      weight: child.weight,
    })),
  );
  const ranking = decision.ranking.slice(0, rated ? Math.min(MAX_ALTERNATIVES, maxRows) : 0);
  const alternatives = ranking.map(({ name, score }, i): Card => {
    const row = (i + 0.5) / ranking.length;
    return { name, weight: score, column: depth + 1, row, kind: "alternative" };
  });
  const ratings = leaves.flatMap((leaf) =>
    alternatives.map((to) => ({ from: cardOf(leaf), to, weight: flowTo(to.name, leaf) })),
  );
  const flows = ratings.filter(({ weight }) => weight > 0);
  links.push(...heaviest(flows, MAX_RATINGS, ({ weight }) => weight));

  const all = [...shown.map(cardOf), ...alternatives];
  const columns = depth + (rated ? 2 : 1) - first;
  const rows = Math.max(leaves.length, alternatives.length);
  const folded = sum(leaves.map((leaf) => leaf.folded.length));
  const parts: Figure = {
    title: `${decision.name}: hierarchy`,
    notes: [
      "Shares of the whole decision",
      folded > 0 && `${folded} ${folded === 1 ? "criterion" : "criteria"} folded`,
      rated &&
        ranking.length < decision.ranking.length &&
        `the best ${ranking.length} of ${countOf(decision.ranking.length, "alternative")}`,
      ...consistencyNotes(decision),
    ],
    legend: Object.entries(KINDS)
      .filter(([kind]) => all.some((card) => card.kind === kind))
      .map(([, { label, stroke }]): LegendEntry => ({ label, color: stroke, symbol: "square" })),
    width: Math.max(DEFAULT_WIDTH, COLUMN * columns),
    height: SURROUNDINGS + Math.max(130, rows * (rows > 12 ? 26 : 40)),
  };
  return figure(parts, checked, (frame) => {
    const gap = Math.min(110, (0.25 * frame.width) / columns);
    const width = (frame.width - gap * (columns - 1)) / columns;
    const height = Math.min(28, frame.height / rows - 4);
    const boxOf = ({ column, row }: Card): Box => {
      const y = frame.y + row * frame.height - height / 2;
      return { x: frame.x + (column - first) * (width + gap), y, width, height };
    };
    const names = shortenApart(
      all.map(({ name }) => name),
      width - 12 - SHARE_ROOM,
    );
    const content = element("g", {}, [
      element(
        "g",
        { fill: "none", stroke: FAINT, "stroke-opacity": 0.8 },
        links.map((link) => drawLink(link, boxOf, gap)),
      ),
      ...all.map((card, i) =>
        drawCard(card.column > 0 ? { ...card, name: names[i] } : card, boxOf(card)),
      ),
    ]);
    return { content, frame };
  });
}

/** The weight that a leaf, with all that is folded in it, passes to one alternative. */
function flowTo(alternative: string, leaf: Branch): number {
  return sum(
    [leaf, ...leaf.folded].map(({ node, weight }) =>
      node?.ratesAlternatives ? weight * node.weights[node.items.indexOf(alternative)] : 0,
    ),
  );
}

/** Each leaf has a row of its own, and a parent stands midway between its outer children. */
function placeBranches(branches: Branch[], leaves: Branch[]): Map<Branch, Card> {
  const rowOf = ({ children }: Branch, at: number): number =>
    (cards.get(children.at(at) as Branch) as Card).row;
  const cards = new Map<Branch, Card>();
  for (const branch of branches.toReversed()) {
    const { name, weight, depth, children, folded, node } = branch;
    const row =
      children.length > 0
        ? (rowOf(branch, 0) + rowOf(branch, -1)) / 2
        : (leaves.indexOf(branch) + 0.5) / leaves.length;
    const doubtful = node && node.verdict !== "consistent";
    const kind = folded.length > 0 ? "folded" : doubtful ? "inconsistent" : "criterion";
    const label = folded.length > 0 && node ? `${name} (+${folded.length})` : name;
    cards.set(branch, { name: label, weight, column: depth, row, kind });
  }
  return cards;
}

/** It runs level past any columns between its ends, and is as wide as the weight that it carries. */
function drawLink({ from, to, weight }: Link, boxOf: (card: Card) => Box, gap: number): Element {
  const [a, b] = [boxOf(from), boxOf(to)];
  const [start, bend, middle, end] = [a.x + a.width, b.x - gap, b.x - gap / 2, b.x].map(tenths);
  const [y1, y2] = [a, b].map(({ y, height }) => tenths(y + height / 2));
  const d = `M${start} ${y1}H${bend}C${middle} ${y1} ${middle} ${y2} ${end} ${y2}`;
  return element("path", { d, "stroke-width": 0.7 + 0.6 * a.height * weight });
}

function drawCard({ name, weight, kind, column }: Card, box: Box): Element {
  const { fill, stroke } = KINDS[kind];
  const y = box.y + box.height / 2;
  const bold: Attributes = { "font-weight": "bold" };
  // The root's share is always the whole.
  const share = column > 0 ? [percentLabel(weight)] : [];
  const room = box.width - 12 - SHARE_ROOM * share.length;
  return element("g", {}, [
    element("rect", { ...box, rx: 4, fill, stroke }),
    textLine(name, { x: box.x + 6, y, room }, column > 0 ? {} : bold),
    ...share.map((text) =>
      textLine(text, { x: box.x + box.width - 6, y, room: 60 }, { ...bold, "text-anchor": "end" }),
    ),
  ]);
}
