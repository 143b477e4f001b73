// The kinds of k-means job, each with its peers.
import { readFileSync } from "node:fs";
import { kmeans } from "../../dist/index.js";
import { type Case, contender, defineCase, type Entrant, within } from "../case.js";
import { type Cloud, inertiaOf, pointsFor, rowsOf } from "./clouds.js";

type Source = () => Cloud;

const peers = (...names: string[]): string[] => names.map((name) => `numeric.${name}`);
const both = (job: string): string[] => peers(`sklearn_${job}`, `intelex_${job}`);

/**
 * The centres are the same, unless single precision or another rule for refilling an empty cluster
 * sends the runs down different paths. Then ours must end at least as well, and the report says so.
 */
function compareCenters(ours: number[], theirs: number[], cloud: Cloud): string | undefined {
  if (ours.every((value, i) => Math.abs(value - theirs[i]) < 1e-6)) return undefined;
  const ratio = inertiaOf(ours, cloud) / inertiaOf(theirs, cloud);
  if (!(ratio < 1.001)) throw new Error(`our inertia is ${ratio} of its own`);
  return `other centres, our inertia is ${ratio.toFixed(4)} of its own`;
}

const npmLloyd: Record<string, Entrant<Cloud & { iterations: number }>> = {
  async "ml-kmeans"(cloud) {
    const peer = await import("ml-kmeans");
    const rows = rowsOf(cloud);
    const options = {
      initialization: rowsOf(cloud, cloud.k),
      maxIterations: cloud.iterations,
      tolerance: 0,
    };
    return contender(
      () => peer.kmeans(rows, cloud.k, options),
      (found) => found.centroids.flat(),
    );
  },
  async skmeans(cloud) {
    const { default: skmeans } = await import("skmeans");
    const rows = rowsOf(cloud);
    return contender(
      () => skmeans(rows, cloud.k, rowsOf(cloud, cloud.k), cloud.iterations),
      (found) => found.centroids.flat(),
    );
  },
  async "@thi.ng/k-means"(cloud) {
    const peer = await import("@thi.ng/k-means");
    const rows = rowsOf(cloud);
    const call = () =>
      peer.kmeans(cloud.k, rows, { initial: rowsOf(cloud, cloud.k), maxIter: cloud.iterations });
    return contender(call, (found) => found.flatMap(({ centroid }) => centroid));
  },
};

export function lloydCase(
  name: string,
  input: Source,
  targets: Case["targets"],
  { iterations = 30 } = {},
): Case {
  return defineCase({
    name: `Lloyd, ${name}`,
    input: () => ({ ...input(), iterations }),
    quern(cloud, suite) {
      const points = pointsFor(cloud, suite);
      const options = { init: rowsOf(cloud, cloud.k), maxIterations: iterations, tolerance: 0 };
      return contender(
        () => kmeans(points, options),
        (found) => found.centers.flat(),
      );
    },
    npm: targets.npm ? npmLloyd : undefined,
    native: [
      ...both("lloyd"),
      ...peers("sklearn_elkan", ...(name.includes("Float32") ? ["faiss_lloyd"] : [])),
    ],
    targets,
    compare: compareCenters,
  });
}

/** It is made for bundlers, so Node has to link it by hand. */
async function kmeansWasm() {
  const folder = new URL("../node_modules/kmeans-wasm/", import.meta.url);
  const glue = await import(`${folder}kmeans_wasm_bg.js`);
  const module = new WebAssembly.Module(readFileSync(new URL("kmeans_wasm_bg.wasm", folder)));
  glue.__wbg_set_wasm(new WebAssembly.Instance(module, { "./kmeans_wasm_bg.js": glue }).exports);
  return glue;
}

/** kmeans-wasm takes no starting centres, so it runs with the settings of its README. */
const npmDefault: Record<string, Entrant<Cloud>> = {
  async "kmeans-wasm"(cloud) {
    const peer = await kmeansWasm();
    const isPicture = cloud.data instanceof Uint8Array && cloud.columns === 3;
    const [call, points] = isPicture ? [peer.kmeans_rgb, cloud.data] : [peer.kmeans, rowsOf(cloud)];
    return contender(
      () => call(points, cloud.k, 1000, 0.001),
      (found) => [inertiaOf(found.centroids?.flat() ?? [...found], cloud)],
    );
  },
};

/** The default call with k given, beside one start of each peer unless others are named. */
export function defaultCase(
  name: string,
  input: Source,
  targets: Case["targets"],
  { native = both("one_start"), refine = true } = {},
): Case {
  return defineCase({
    name: `kmeans, ${name}`,
    input,
    quern(cloud, suite) {
      const points = cloud.data instanceof Uint8Array ? cloud : pointsFor(cloud, suite);
      return contender(
        () => kmeans(points, { k: cloud.k, refine }),
        ({ inertia }) => [inertia],
      );
    },
    npm: targets.npm ? npmDefault : undefined,
    native,
    targets,
    compare: ([ours], [theirs]) => `our inertia is ${(ours / theirs).toFixed(4)} of its own`,
  });
}

export const TEN_STARTS = { native: both("ten_starts") };
export const PALETTE = { native: peers("libimagequant") };

/** Labels all rows, or the first few, by centres that were found on some of them. */
export function predictCase(
  name: string,
  input: Source,
  native?: number,
  { rows = Number.POSITIVE_INFINITY, distances = false } = {},
): Case {
  return defineCase({
    name: `${distances ? "nearest" : "predict"}, ${name}`,
    input() {
      const { data, columns, k } = input();
      const { centers } = kmeans({ data, columns }, { k, refine: false, maxIterations: 5 });
      return { data: data.slice(0, columns * rows), columns, k, centers };
    },
    quern({ data, columns, centers }) {
      const model = kmeans(centers, { init: centers });
      return contender(
        () =>
          distances ? model.nearest({ data, columns }).labels : model.predict({ data, columns }),
        (labels) => [...labels.subarray(0, 1000)],
      );
    },
    native: both("predict"),
    targets: { native },
    compare: within(0),
  });
}

export function autoCase(name: string, input: Source): Case {
  return defineCase({
    name: `auto k, ${name}`,
    input,
    quern: ({ data, columns }) =>
      contender(
        () => kmeans({ data, columns }),
        ({ k }) => [k],
      ),
    native: both("choose_k"),
    targets: { native: 2 },
    compare: ([ours], [theirs]) => `k ${theirs}, ours ${ours}`,
  });
}
