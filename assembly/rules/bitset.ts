// A bitset has one bit for each basket, and is padded with zeros to a multiple of 32 bytes.

export function bitsetBytes(bits: i32): i32 {
  return ((bits + 255) >> 8) << 5;
}

export function setBit(bitset: usize, index: i32): void {
  const at = bitset + <usize>(index >> 3);
  store<u8>(at, load<u8>(at) | ((<u8>1) << (<u8>(index & 7))));
}

function countBits(bits: v128): i64 {
  return popcnt(i64x2.extract_lane(bits, 0)) + popcnt(i64x2.extract_lane(bits, 1));
}

/** Writes a & b to out, which may be either of them, and returns its number of bits: a support. */
export function intersect(a: usize, b: usize, out: usize, bytes: i32): i32 {
  const end = a + <usize>bytes;
  // A carry-save adder: only the carries, which are worth two, need counting in the loop.
  let ones = i64x2.splat(0);
  let twos: i64 = 0;
  do {
    const low = v128.and(v128.load(a), v128.load(b));
    const high = v128.and(v128.load(a, 16), v128.load(b, 16));
    v128.store(out, low);
    v128.store(out, high, 16);
    const either = v128.xor(low, high);
    twos += countBits(v128.or(v128.and(low, high), v128.and(ones, either)));
    ones = v128.xor(ones, either);
    a += 32;
    b += 32;
    out += 32;
  } while (a < end);
  return <i32>(2 * twos + countBits(ones));
}

export function isSubset(part: usize, whole: usize, bytes: i32): bool {
  for (const end = part + <usize>bytes; part < end; part += 32, whole += 32) {
    const low = v128.andnot(v128.load(part), v128.load(whole));
    const high = v128.andnot(v128.load(part, 16), v128.load(whole, 16));
    if (v128.any_true(v128.or(low, high))) return false;
  }
  return true;
}
