import type { Decision } from "../index.js";
import { awaitsTest } from "../summaries/untested.js";
import { percentLabel } from "./numbers.js";

/** What a picture of a decision says of its judgments. A ratio alone may hide the verdict. */
export function consistencyNotes(decision: Decision): (string | false)[] {
  const { verdict, tested, cr, consensus, nodes } = decision;
  return [
    verdict !== "consistent" && `some judgments are ${verdict}`,
    tested && `consistency ratio ${cr.toFixed(3)}`,
    nodes.some(awaitsTest) && "some judgments are not tested yet",
    consensus !== undefined && `consensus ${percentLabel(consensus)}`,
  ];
}
