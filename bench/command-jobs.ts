// Runs of the command at any scale: its input file and its arguments. Names give the size at scale 1.
import { generators } from "./generators.js";

export function commandJobs(scale: number): Record<string, () => [input: string, args: string]> {
  const { times, cloud, wave, shop, named, hierarchy, csv } = generators();
  const curve = () => {
    const [x, y] = wave(2e4 * scale);
    return csv([["x", "y"], ...times(x.length, (i) => [x[i], y[i]])]);
  };
  const points = () => csv([["a", "b", "c", "d"], ...cloud(1e4 * scale, 4, 6)]);
  const baskets = () => csv(named(shop(1e4 * scale)));
  const tree = () => JSON.stringify(hierarchy(scale));

  return {
    "quern fit --plot, 20k rows": () => [curve(), "fit --plot out.svg"],
    "quern fit --report": () => [curve(), "fit --report out.html"],
    "quern cluster --plot, 10k rows": () => [points(), "cluster --k 6 --plot out.svg"],
    "quern cluster --report": () => [points(), "cluster --k 6 --report out.html"],
    "quern rules, 10k baskets": () => [baskets(), "rules"],
    "quern rules --report": () => [baskets(), "rules --report out.html"],
    "quern rank, 100 leaves": () => [tree(), "rank"],
    "quern rank, every check": () => [tree(), "rank --sensitivity --reversals --trials 200"],
    "quern rank --report": () => [tree(), "rank --report out.html"],
  };
}
