import { refusal } from "../core/refusal.js";

/** A result that is stored flat and read like an array. Its elements are made on request. */
export abstract class FlatList<Element> implements Iterable<Element> {
  /** The number of elements. */
  readonly length: number;
  /** The number of baskets, empty ones included. */
  readonly total: number;
  /** The least count that was mined. */
  readonly minCount: number;

  /** @internal */
  constructor(length: number, total: number, minCount: number) {
    this.length = length;
    this.total = total;
    this.minCount = minCount;
  }

  protected abstract element(index: number): Element;

  /** As on an array: a negative index counts from the end, and one out of range gives undefined. */
  at(index: number): Element | undefined {
    if (typeof index !== "number") throw refusal("index", index, "a number");
    const whole = Math.trunc(index) || 0;
    const position = whole < 0 ? whole + this.length : whole;
    return position >= 0 && position < this.length ? this.element(position) : undefined;
  }

  *[Symbol.iterator](): IterableIterator<Element> {
    for (let i = 0; i < this.length; i++) yield this.element(i);
  }

  /** Every element as an object, which on dense data takes longer than the mining. */
  toArray(): Element[] {
    const elements = new Array<Element>(this.length);
    for (let i = 0; i < elements.length; i++) elements[i] = this.element(i);
    return elements;
  }
}
