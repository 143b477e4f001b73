// Rows as they came, with the way into the space that is clustered. Every kernel reads points through
// a source, so floats and bytes can stay narrow in memory.
import { largestIn } from "../common/extremes";
import { f64At, offset, setF64 } from "../common/memory";
import { dot, scale } from "../common/vectors";
import { scaleColumns } from "./scaling";

// The geometries. On the last two a row is a latitude and a longitude in degrees, in some order.
const FLAT = 0;
const SPHERE = 1;
const GLOBE = 2;
const GLOBE_LONGITUDE_FIRST = 3;

@unmanaged
export class Source {
  /** The last step multiplies by this. */
  unit: f64;
  values: usize;
  /** 8 for doubles, 4 for floats and 1 for bytes. */
  valueBytes: i32;
  rowBytes: i32;
  /** Of a point in the space. */
  columns: i32;
  /** See scaling.ts; or 0. */
  scaling: usize;
  geometry: i32;
  /** Whether the rows are points of the space as they stand. */
  plain: bool;
}

export function sourceBytes(): i32 {
  return offsetof<Source>();
}

/** Rows that are `stride` values apart. */
export function openSource(
  block: usize,
  values: usize,
  valueBytes: i32,
  stride: i32,
  columns: i32,
): void {
  const source = changetype<Source>(block);
  source.values = values;
  source.valueBytes = valueBytes;
  source.rowBytes = stride * valueBytes;
  source.columns = columns;
  setTransform(block, 0, FLAT, 1);
}

/** On the globe it gives the points a third column. */
export function setTransform(block: usize, scaling: usize, geometry: i32, unit: f64): void {
  const source = changetype<Source>(block);
  source.scaling = scaling;
  source.geometry = geometry;
  source.unit = unit;
  if (geometry >= GLOBE) source.columns = 3;
  const packed = source.valueBytes === 8 && source.rowBytes === 8 * source.columns;
  source.plain = packed && !scaling && geometry === FLAT && unit === 1;
}

/** The address of a point, which is decoded into `scratch` f64[columns] if need be. */
export function pointAt(source: Source, row: i32, scratch: usize): usize {
  if (source.plain) return offset(source.values, row, source.rowBytes);
  decode(source, row, 1, scratch);
  return scratch;
}

export function copyPoint(block: usize, row: i32, out: usize): void {
  decode(changetype<Source>(block), row, 1, out);
}

/** As `pointAt`, for `count` rows. */
export function pointsAt(source: Source, row: i32, count: i32, scratch: usize): usize {
  if (source.plain) return offset(source.values, row, source.rowBytes);
  decode(source, row, count, scratch);
  return scratch;
}

/** So many rows are decoded at once where each alone would cost more than its values. */
export function batchRows(columns: i32): i32 {
  return max(1, 1024 / columns);
}

function widenFloats(from: usize, count: i32, factor: v128, out: usize): void {
  for (; count >= 4; count -= 4, from += 16, out += 32) {
    v128.store(out, f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(from)), factor));
    v128.store(out, f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(from, 8)), factor), 16);
  }
  for (let i = 0; i < count; i++)
    setF64(out, i, <f64>load<f32>(offset(from, i, 4)) * f64x2.extract_lane(factor, 0));
}

function widenBytes(from: usize, count: i32, factor: v128, out: usize): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const four = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(from + i)));
    const high = v128.shuffle<i32>(four, four, 2, 3, 2, 3);
    v128.store(offset(out, i, 8), f64x2.mul(f64x2.convert_low_i32x4_s(four), factor));
    v128.store(offset(out, i, 8), f64x2.mul(f64x2.convert_low_i32x4_s(high), factor), 16);
  }
  for (; i < count; i++) setF64(out, i, <f64>load<u8>(from + i) * f64x2.extract_lane(factor, 0));
}

function widenDoubles(from: usize, count: i32, factor: v128, out: usize): void {
  let i = 0;
  for (; i + 2 <= count; i += 2)
    v128.store(offset(out, i, 8), f64x2.mul(v128.load(offset(from, i, 8)), factor));
  if (i < count) setF64(out, i, f64At(from, i) * f64x2.extract_lane(factor, 0));
}

/** Writes `width` values of each row, times a factor, to points that may have more columns. */
function widen(source: Source, row: i32, count: i32, width: i32, factor: f64, out: usize): void {
  const valueBytes = source.valueBytes;
  const rowBytes = source.rowBytes;
  const columns = source.columns;
  const factors = f64x2.splat(factor);
  let from = offset(source.values, row, rowBytes);
  if (width === columns && rowBytes === width * valueBytes) {
    width *= count;
    count = 1;
  }
  for (; count > 0; count--, from += rowBytes, out += 8 * columns) {
    if (valueBytes === 8) inline.always(widenDoubles(from, width, factors, out));
    else if (valueBytes === 4) inline.always(widenFloats(from, width, factors, out));
    else inline.always(widenBytes(from, width, factors, out));
  }
}

/** Gives a point the length 1, unless it is all zeros. Returns whether it has a direction. */
function normalize(point: usize, columns: i32): bool {
  const largest = largestIn(point, columns);
  if (largest === 0) return false;
  // A true division gives exact multiples of a row the same bits.
  const divisor = f64x2.splat(largest);
  let j = 0;
  for (; j + 2 <= columns; j += 2)
    v128.store(offset(point, j, 8), f64x2.div(v128.load(offset(point, j, 8)), divisor));
  if (j < columns) setF64(point, j, f64At(point, j) / largest);
  scale(point, columns, 1 / sqrt(dot(point, point, columns)));
  return true;
}

const RADIANS = Math.PI / 180;

/** The same place gets the same bits, whichever way round the globe its longitude is given. */
function putOnGlobe(point: usize, latitude: f64, longitude: f64): void {
  const turned = longitude - 360 * ceil(longitude / 360 - 0.5);
  const across = abs(latitude) === 90 ? 0 : Math.cos(latitude * RADIANS);
  setF64(point, 0, across * Math.cos(turned * RADIANS));
  setF64(point, 1, across * Math.sin(turned * RADIANS));
  setF64(point, 2, Math.sin(latitude * RADIANS));
}

/** Writes a point's latitude and longitude over its first two coordinates. */
export function leaveGlobe(point: usize, geometry: i32): void {
  const x = f64At(point, 0);
  const y = f64At(point, 1);
  const first = <i32>(geometry === GLOBE_LONGITUDE_FIRST);
  setF64(point, first, Math.atan2(f64At(point, 2), Math.hypot(x, y)) / RADIANS);
  setF64(point, 1 - first, Math.atan2(y, x) / RADIANS);
}

/** Returns the first row that has no place in the space: all zeros, or past a pole. Else -1. */
function decode(source: Source, row: i32, count: i32, out: usize): i32 {
  const columns = source.columns;
  const geometry = source.geometry;
  const onlyUnit = geometry === FLAT && !source.scaling;
  widen(source, row, count, geometry >= GLOBE ? 2 : columns, onlyUnit ? source.unit : 1, out);
  if (onlyUnit) return -1;
  if (source.scaling) scaleColumns(out, count, columns, source.scaling);
  let misfit = -1;
  for (let i = count - 1; geometry !== FLAT && i >= 0; i--) {
    const point = offset(out, i, 8 * columns);
    if (geometry === SPHERE) {
      if (!normalize(point, columns)) misfit = row + i;
      continue;
    }
    const first = <i32>(geometry === GLOBE_LONGITUDE_FIRST);
    if (abs(f64At(point, first)) > 90 || abs(f64At(point, 1 - first)) > 360) misfit = row + i;
    putOnGlobe(point, f64At(point, first), f64At(point, 1 - first));
  }
  if (source.unit !== 1) scale(out, count * columns, source.unit);
  return misfit;
}

/**
 * Decodes rows to their places in points f64[rows · columns], which may be the doubles that they come
 * from. With 0 for `points` it only looks at them, in a scratch of that size for one range.
 * Partial: f64[2], their largest magnitude or NaN if one is not finite, and the first misfit or -1.
 */
export function decodeRows(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  points: usize,
): void {
  const source = changetype<Source>(block);
  const inPlace = source.plain && (!points || points === source.values);
  const out =
    inPlace || points ? offset(points ? points : source.values, from, 8 * source.columns) : scratch;
  const misfit = inPlace ? -1 : decode(source, from, to - from, out);
  setF64(partial, 0, largestIn(out, (to - from) * source.columns));
  setF64(partial, 1, misfit);
}

/** Copies the rows listed in i32[count] side by side, as they are, and opens a source on them. */
export function gatherRows(block: usize, rows: usize, count: i32, out: usize, copy: usize): void {
  const source = changetype<Source>(block);
  memory.copy(copy, block, sourceBytes());
  changetype<Source>(copy).values = out;
  const bytes = <usize>source.rowBytes;
  for (let i = 0; i < count; i++, out += bytes) {
    const row = source.values + <usize>load<u32>(offset(rows, i, 4)) * bytes;
    let at: usize = 0;
    for (; at + 8 <= bytes; at += 8) store<u64>(out + at, load<u64>(row + at));
    for (; at < bytes; at++) store<u8>(out + at, load<u8>(row + at));
  }
}
