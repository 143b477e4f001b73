const sparse = (length: number, ...first: unknown[]) => Object.assign(first, { length });

function cyclic(container, key) {
  container[key] = container;
  return container;
}

const EXTREME_NUMBERS = [
  ...[0, -0, 1, -1, 0.5, 2, 3, 1 - 2 ** -53, 1e-12, 1e12, 2 ** 31, 2 ** 32, 2 ** 53],
  ...[5e-324, -5e-324, 1e-308, 1e-200, 1e-155, 1e155, 1e200, 1e308, -1e308, Number.MAX_VALUE],
];

const WRONG_VALUES = [
  ...[Number.NaN, Infinity, -Infinity, null, undefined, true, 1n, Symbol("odd")].map(
    (v) => () => v,
  ),
  ...["", "1", "1/3", "1/0", "0/0", "auto", "__proto__", "toString", "\x1b[2J"].map((v) => () => v),
  () => [],
  () => [[]],
  () => [[1, 2], [3]],
  () => ({}),
  () => Math.abs,
  () => Object(1),
  () => Object.create(null),
  () => Object.create(Date.prototype),
  () => ({ [Symbol.toStringTag]: "Date" }),
  () => ({ [Symbol.iterator]: 1 }),
  () => ({ length: 2, 0: 1, 1: 2 }),
  () => JSON.parse('{ "__proto__": { "polluted": 1 } }'),
  () => new Date(Number.NaN),
  () => new Date(8.64e15),
  () => new Map([[1, 2]]),
  () => new Set(["a", 1]),
  () => BigInt64Array.of(1n, 2n),
  () => new BigUint64Array(0),
  () => new Float32Array(0),
  () => Buffer.from("ab"),
  () => new ArrayBuffer(16),
  () => new DataView(new ArrayBuffer(16)),
  () => sparse(3),
  () => sparse(2 ** 32 - 1),
  () => sparse(2 ** 32 - 1, 1),
  () => sparse(2 ** 32 - 1, { a: 1 }),
  () => cyclic([], 0),
  () => cyclic({ name: "loop" }, "children"),
];

const isPlain = (value) => value?.constructor === Object && !value[Symbol.toStringTag];
const isSmallArray = (value) => Array.isArray(value) && value.length < 10_000;

/** Applies `change` to the numbers of nested arrays and records, a few levels down. */
function mapNumbers(value, change, depth = 3) {
  if (typeof value === "number") return change(value);
  const inner = (part) => (depth > 0 ? mapNumbers(part, change, depth - 1) : part);
  if (isSmallArray(value)) return value.map(inner);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inner(part)]));
}

/** Ways to spoil an array or a record as a whole. None changes the original. */
function reshapings(value, { pick, below }) {
  const [extreme, other] = [pick(EXTREME_NUMBERS), pick(EXTREME_NUMBERS)];
  const common = [
    () => mapNumbers(value, (number) => number * extreme),
    () => mapNumbers(value, (number) => number + extreme),
    () => mapNumbers(value, () => pick([extreme, other])),
    () => mapNumbers(value, () => pick(EXTREME_NUMBERS)),
  ];
  if (!Array.isArray(value)) {
    const key = pick(Object.keys(value));
    const { [key]: taken, ...rest } = value;
    return [
      ...common,
      () => rest,
      () => ({ ...rest, ["__proto__"]: taken }),
      () => Object.assign(Object.create({ [key]: taken }), rest),
      () => Object.assign(Object.create(null), value),
      () => cyclic({ ...value }, key),
    ];
  }
  const Typed = pick([Float64Array, Float32Array, Int8Array, Uint32Array]);
  return [
    ...common,
    () => value.slice(0, below(value.length)),
    () => [...value, pick(value)],
    () => value.map(() => value[0]),
    () => sparse(pick([value.length + 1, 2 ** 32 - 1]), ...value),
    () => new Set(value),
    () => Typed.from(value, (part) => (typeof part === "number" ? part : 0)),
  ];
}

/** A copy of a value in which one part, at any depth, is hostile. */
export function mutate(value, random) {
  const { pick, below } = random;
  if (isSmallArray(value) || isPlain(value)) {
    const key = pick(Object.keys(value));
    if (key !== undefined && below(4)) {
      const part = mutate(value[key], random);
      return isPlain(value)
        ? { ...value, [key]: part }
        : Object.assign(value.slice(), { [key]: part });
    }
    if (below(3)) return pick(reshapings(value, random))();
  }
  return typeof value === "number" && below(3) ? pick(EXTREME_NUMBERS) : pick(WRONG_VALUES)();
}

const PIECES = [...'[]{},:"-.e09 \n\0&*#', "null", "1e999", "1e308", '"__proto__":', "&a ", "*a"];

/** A text with one stretch cut out, repeated or replaced. */
export function mutateText(text: string, { pick, below }): string {
  const from = below(text.length);
  const to = from + pick([0, 1, 1, below(20), text.length]);
  const stretch = text.slice(from, to);
  return text.slice(0, from) + pick(["", stretch + stretch, pick(PIECES)]) + text.slice(to);
}

/** Some of the entries of a record. */
export function someOf(record: object, { below }) {
  return Object.fromEntries(Object.entries(record).filter(() => below(3) === 0));
}
