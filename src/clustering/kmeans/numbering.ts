// Clusters are numbered by their first member.

/** Renumbering may move tied rows, and so call for renumbering again. */
export const MAX_RENUMBERINGS = 8;

/** Renumbers labels in place, leaving -1 as it is. Gives the old number of each new one. */
export function numberByFirstMember(labels: Int32Array, k: number): number[] {
  const order: number[] = [];
  const numbers = new Int32Array(k).fill(-1);
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (label < 0) continue;
    if (numbers[label] < 0) numbers[label] = order.push(label) - 1;
    labels[i] = numbers[label];
  }
  return order;
}

export function isInOrder(order: number[]): boolean {
  return order.every((cluster, number) => cluster === number);
}

/** Rearranges values of which each cluster has equally many. */
export function putInOrder(values: Float64Array, order: number[]): void {
  const [before, width] = [values.slice(), values.length / order.length];
  for (const [number, old] of order.entries())
    values.set(before.subarray(old * width, (old + 1) * width), number * width);
}
