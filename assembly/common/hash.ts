/** The nth output of SplitMix64: well-mixed bits that depend on nothing but n. */
export function splitMix(n: u64): u64 {
  let bits = n * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}
