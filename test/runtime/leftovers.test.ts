import { expect, test } from "vitest";
import { binary } from "../../src/generated/regression.js";
import * as quern from "../../src/index.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { randomBaskets } from "../support/baskets.js";
import { randomDecision } from "../support/decisions.js";
import { forSeeds } from "../support/expectations.js";
import { times } from "../support/random.js";

const BYTES = 4 << 20;

function fillArena(word) {
  withWorkspace(binary, ({ arena }) => arena.i32(arena.allocate(BYTES), BYTES / 4).fill(word));
}

const CALLS = {
  regression({ uniform, pick }) {
    const x = times(pick([5, 13, 301]), (i) => (i ? uniform() : pick([0.5, 1e4])));
    const y = x.map(uniform);
    const options = {
      criterion: pick(["cv", "bicc"]),
      errors: pick(["auto", "correlated"]),
      weights: pick([undefined, y]),
      intercept: pick([true, false]),
    };
    return () => {
      const fit = quern.polyfit(x, y, options);
      return [fit, fit.curve({ points: 5 }), fit.slope(x), fit.solve(0.4), String(fit)];
    };
  },
  clustering({ blobs, pick }) {
    const points = blobs(pick([9, 333]), pick([1, 3, 15]), 4, 3);
    const options = {
      k: points.length > 9 ? pick([3, 14]) : "auto",
      standardize: pick([true, false]),
    };
    return () => {
      const found = quern.kmeans(points, options);
      return [found, found.predict(points), quern.silhouette(points, found.labels)];
    };
  },
  rules(random) {
    const { baskets, someItems } = randomBaskets(random);
    const options = { consequent: someItems(), prune: true, measures: ["fisher"] };
    return () => [
      quern.apriori(baskets, options),
      ...["closed", "maximal"].map((kind) => quern.frequentItemsets(baskets, { kind, top: 9 })),
    ];
  },
  decision(random) {
    const decision = randomDecision(random);
    return () => {
      const found = quern.ahp(decision);
      return [
        found,
        found.robustness({ trials: 7 }),
        found.rankReversals(),
        quern.questions(decision),
      ];
    };
  },
};

// The arena hands out memory as earlier calls left it.
test.each(Object.keys(CALLS))(
  "no %s result depends on leftovers, or changes after later calls",
  (name) => {
    forSeeds(20, (random) => {
      const call = CALLS[name](random);
      fillArena(0);
      const first = call();
      const expected = JSON.stringify(first);
      for (const word of [-1, 1, 0x7ff00000]) {
        fillArena(word);
        expect(JSON.stringify(call())).toBe(expected);
      }
      expect(JSON.stringify(first)).toBe(expected);
    });
  },
);
