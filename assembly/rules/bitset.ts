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

/** The bits that are set in two or three of them. */
function carries(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(c, v128.xor(a, b)));
}

function storeShared(a: usize, b: usize, out: usize, at: usize): v128 {
  const shared = v128.and(v128.load(a + at), v128.load(b + at));
  v128.store(out + at, shared);
  return shared;
}

/** Writes a & b to out, which may be either of them, and returns its number of bits: a support. */
export function intersect(a: usize, b: usize, out: usize, bytes: i32): i32 {
  const end = a + <usize>bytes;
  // Carry-save adders: only the last carries, which are worth four, need counting in the loop.
  let ones = i64x2.splat(0);
  let count: i64 = 0;
  if (bytes & 32) {
    ones = inline.always(storeShared(a, b, out, 0));
    count = countBits(inline.always(storeShared(a, b, out, 16)));
    a += 32;
    b += 32;
    out += 32;
  }
  if (a < end) {
    let twos = i64x2.splat(0);
    do {
      const first = inline.always(storeShared(a, b, out, 0));
      const second = inline.always(storeShared(a, b, out, 16));
      const third = inline.always(storeShared(a, b, out, 32));
      const fourth = inline.always(storeShared(a, b, out, 48));
      const low = inline.always(carries(first, second, ones));
      ones = v128.xor(ones, v128.xor(first, second));
      const high = inline.always(carries(third, fourth, ones));
      ones = v128.xor(ones, v128.xor(third, fourth));
      count += countBits(inline.always(carries(low, high, twos))) << 2;
      twos = v128.xor(twos, v128.xor(low, high));
      a += 64;
      b += 64;
      out += 64;
    } while (a < end);
    count += countBits(twos) << 1;
  }
  return <i32>(count + countBits(ones));
}

export function isSubset(part: usize, whole: usize, bytes: i32): bool {
  for (const end = part + <usize>bytes; part < end; part += 32, whole += 32) {
    const low = v128.andnot(v128.load(part), v128.load(whole));
    const high = v128.andnot(v128.load(part, 16), v128.load(whole, 16));
    if (v128.any_true(v128.or(low, high))) return false;
  }
  return true;
}
