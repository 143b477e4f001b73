import type { Priorities } from "../index.js";

/** Whether more answers would test it. Fewer than three items never can be, and have no random index. */
export function awaitsTest({ tested, randomIndex }: Priorities): boolean {
  return !tested && randomIndex > 0;
}
