import type { Decision } from "../index.js";
import { percentLabel } from "./numbers.js";

/** What a picture of a decision says of its judgments. A ratio alone may hide the verdict. */
export function consistencyNotes({ verdict, tested, cr, consensus }: Decision): (string | false)[] {
  return [
    verdict !== "consistent" && `some judgments are ${verdict}`,
    tested ? `consistency ratio ${cr.toFixed(3)}` : "consistency not fully tested",
    consensus !== undefined && `consensus ${percentLabel(consensus)}`,
  ];
}
