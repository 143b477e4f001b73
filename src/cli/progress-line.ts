import { setImmediate } from "node:timers/promises";
import type { WriteStream } from "node:tty";
import { onInterrupt } from "./interrupt.js";

const DELAY_MS = 400;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const ERASE = "\r\x1b[K";

/** One line that is rewritten in place, from a short while after `began` until it is closed. */
export class ProgressLine {
  readonly #terminal: WriteStream;
  readonly #began: number;
  readonly #timer = setInterval(() => this.#draw(), REDRAW_MS);
  #phase = "preparing";
  #fraction = 0;
  /** Set once the line shows. */
  #stopListening: (() => void) | undefined;

  constructor(terminal: WriteStream, began: number) {
    this.#terminal = terminal;
    this.#began = began;
  }

  update(phase: string, fraction: number): void {
    this.#phase = phase;
    this.#fraction = fraction;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    if (!this.#stopListening) return;
    this.#terminal.write(ERASE);
    // A signal that came while the result was unpacked is heard on the loop's next whole turn.
    await setImmediate();
    await setImmediate();
    this.#stopListening();
  }

  #draw(): void {
    const elapsed = performance.now() - this.#began;
    if (elapsed < DELAY_MS) return;
    this.#stopListening ??= onInterrupt(() => this.#terminal.write(ERASE));
    // A line that wraps could not be erased. A terminal that does not know its width says 0.
    const room = (this.#terminal.columns || 80) - 1;
    const width = Math.min(BAR_WIDTH, room >> 2);
    const bar = "#".repeat(Math.round(width * this.#fraction)).padEnd(width, "-");
    const percent = String(Math.floor(100 * this.#fraction)).padStart(3);
    const text = `[${bar}] ${percent}%  ${Math.floor(elapsed / 1000)} s  ${this.#phase}`;
    this.#terminal.write(ERASE + text.slice(0, room));
  }
}
