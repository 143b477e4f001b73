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
