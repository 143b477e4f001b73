// Loaded before every test of the source: puts guard bytes after each arena block, which are also
// before the next, and checks them when the block's scope ends.
import { Arena } from "../../src/runtime/memory/arena.js";

const GUARD = 0xa7;
const GUARD_BYTES = 64;

const { allocate, scoped } = Arena.prototype;
const states = new WeakMap();

function stateOf(arena) {
  if (!states.has(arena)) states.set(arena, { blocks: [], bytes: new Uint8Array(0) });
  return states.get(arena);
}

Arena.prototype.allocate = function (size) {
  const pointer = allocate.call(this, size + GUARD_BYTES);
  const state = stateOf(this);
  const [from, to] = [pointer + size, pointer + 64 * Math.ceil((size + GUARD_BYTES) / 64)];
  if (state.bytes.length < to) state.bytes = new Uint8Array(this.memory.buffer);
  state.bytes.fill(GUARD, from, to);
  state.blocks.push({ size, from, to });
  return pointer;
};

Arena.prototype.scoped = function (use) {
  const state = stateOf(this);
  const outer = state.blocks.length;
  try {
    const result = scoped.call(this, use);
    for (const { size, from, to } of state.blocks.slice(outer)) {
      for (let at = from; at < to; at++) {
        if (state.bytes[at] !== GUARD)
          throw new Error(`byte ${at - from} past a block of ${size} was written`);
      }
    }
    return result;
  } finally {
    state.blocks.length = outer;
  }
};
