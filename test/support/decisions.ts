import { reciprocal, times } from "./random.js";

export const scored = (name, scores) => ({ name, scores, better: "higher" });

/** A tree of uneven depth with every kind of comparison, including gaps and groups. */
export function randomDecision({ below, pick, judgment, uniform }) {
  const alternatives = times(3 + below(3), (i) => `option ${i}`);
  const comparison = (items) =>
    pick([
      () => ({
        matrix: reciprocal(items.length, (i, j) => (j > i + 1 && !below(4) ? null : judgment())),
      }),
      () => ({ judgments: items.slice(1).map((item, i) => [item, items[i], judgment()]) }),
      () => ({
        scores: Object.fromEntries(items.map((item) => [item, 1 + 9 * uniform()])),
        better: pick(["higher", "lower"]),
      }),
    ])();
  const panel = (items) =>
    below(4)
      ? comparison(items)
      : { judges: { first: comparison(items), second: comparison(items) } };
  const node = (name, depth) => {
    if (depth === 0) {
      const notApplicable = below(4) ? [] : [pick(alternatives)];
      return {
        name,
        notApplicable,
        ...panel(alternatives.filter((item) => !notApplicable.includes(item))),
      };
    }
    const children = times(2 + below(2), (i) => node(`${name}.${i}`, below(depth)));
    return { name, children, ...panel(children.map((child) => child.name)) };
  };
  return { ...node("root", 3), alternatives };
}

/** A data file's map of comparisons as a tree. Each judge has such a map. */
export function publishedDecision({ comparisons, members }) {
  const shape = comparisons ?? Object.values(members)[0].comparisons;
  const own = ({ items, judgments, scores }) =>
    scores
      ? { scores: Object.fromEntries(items.map((item, i) => [item, scores[i]])), better: "higher" }
      : { judgments };
  const eachMember = (read) =>
    Object.fromEntries(Object.entries(members).map(([name, member]) => [name, read(member)]));
  const leafLists = Object.values(shape).filter(({ items }) => items.every((item) => !shape[item]));
  const alternatives = leafLists[0].items;
  const node = (name) => ({
    name,
    ...(members
      ? { judges: eachMember((member) => own(member.comparisons[name])) }
      : own(shape[name])),
    ...(leafLists.includes(shape[name]) ? {} : { children: shape[name].items.map(node) }),
  });
  return {
    ...node("Goal"),
    alternatives,
    ...(members && { judgeWeights: eachMember(({ weight }) => weight) }),
  };
}

/** Every pair of n items, or only a chain and `spare` other pairs. */
export function judgedMatrix({ shuffled }, n, judge, spare = n * n) {
  const others = times(n, (j) => times(Math.max(j - 1, 0), (i) => i * n + j)).flat();
  const asked = new Set(shuffled(others).slice(0, spare));
  return reciprocal(n, (i, j) => (j === i + 1 || asked.has(i * n + j) ? judge(i, j) : null));
}

/** A judge with opinions of their own, who slips by about a quarter and answers on the scale. */
export function soundJudge({ uniform, normal }, n) {
  const weights = times(n, () => 6 ** uniform());
  return (i, j) => {
    const ratio = (weights[i] / weights[j]) * Math.exp(0.25 * normal());
    const step = Math.min(9, Math.round(Math.max(ratio, 1 / ratio)));
    return ratio < 1 ? 1 / step : step;
  };
}

export const panelOf = (size, comparison) => ({
  judges: Object.fromEntries(times(size, (i) => [`judge ${i}`, comparison(i)])),
});

/** n criteria and n alternatives, with a new panel at every node. */
export const panelDecision = (n, panel) => ({
  name: "Goal",
  alternatives: times(n, (i) => `option ${i}`),
  ...panel(),
  children: times(n, (i) => ({ name: `criterion ${i}`, ...panel() })),
});
