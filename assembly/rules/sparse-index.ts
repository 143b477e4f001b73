// Sparse baskets are mined from lists of ranks: the frequent items' places in the search.
//
//   packed:      each basket's ranks between two negative values; gaps lie between ranges
//   occurrences: for each rank and each basket that holds it, the place in `packed` after which its
//                projection starts: the rank's own, or for whole baskets that before the basket
import { i32At, offset, setI32 } from "../common/memory";
import { groupStart } from "./database";

/** Baskets are read in no order, so ranks are i16 where they fit: twice as many stay in the cache. */
export function rankBytes(frequent: i32): i32 {
  return frequent <= i16.MAX_VALUE ? 2 : 4;
}

/**
 * Finds where each range starts in each rank's occurrences, and where the last one ends.
 * In: the partials of `countItems`; ids i32[frequent]. Out: starts i32[(ranges + 1) · frequent].
 */
export function placeOccurrences(
  partials: usize,
  ranges: i32,
  items: i32,
  ids: usize,
  frequent: i32,
  starts: usize,
): void {
  for (let rank = 0, next = 0; rank < frequent; rank++) {
    for (let range = 0; range < ranges; range++) {
      setI32(starts, range * frequent + rank, next);
      next += i32At(partials, range * items + i32At(ids, rank));
    }
    setI32(starts, ranges * frequent + rank, next);
  }
}

/**
 * Packs the baskets, sorted unless they are wanted whole, and lists the occurrences.
 * In:      ranks i32[-1 to items], -1 for what is left out.
 * Out:     packed, of rankBytes · (entries + groups) + 64 bytes; occurrences.
 * Partial: i32[frequent], from `placeOccurrences`. Scratch: i32[frequent + 2].
 */
export function packBaskets(
  from: i32,
  to: i32,
  starts: usize,
  scratch: usize,
  entries: usize,
  marks: usize,
  ranks: usize,
  frequent: i32,
  packed: usize,
  occurrences: usize,
  wholeBaskets: i32,
): void {
  const ends = scratch + 8;
  memory.copy(ends, starts, (<usize>frequent) << 2);
  const first = i32At(marks, from) + from;
  const start = groupStart(entries, marks, from);
  const end = groupStart(entries, marks, to);
  if (rankBytes(frequent) === 2) {
    const last = keepRanks<i16>(start, end, ranks, packed, first);
    listOccurrences<i16>(packed, first, last, ends, occurrences, scratch);
    if (!wholeBaskets) sortBaskets<i16>(packed, frequent, starts, ends, occurrences);
  } else {
    const last = keepRanks<i32>(start, end, ranks, packed, first);
    listOccurrences<i32>(packed, first, last, ends, occurrences, scratch);
    if (!wholeBaskets) sortBaskets<i32>(packed, frequent, starts, ends, occurrences);
  }
}

/** Writes -1 at `place`, and then the entries' ranks and ends. Returns the place of the last end. */
function keepRanks<Rank>(at: usize, end: usize, ranks: usize, packed: usize, place: i32): i32 {
  store<Rank>(offset(packed, place, sizeof<Rank>()), -1);
  for (; at < end; at += 4) {
    const item = load<i32>(at);
    const rank = i32At(ranks, item);
    store<Rank>(offset(packed, place + 1, sizeof<Rank>()), rank);
    place += (item | ~rank) >>> 31;
  }
  return place;
}

/** Lists for each rank the places before its baskets. What an end would list goes to `sink`. */
function listOccurrences<Rank>(
  packed: usize,
  first: i32,
  last: i32,
  ends: usize,
  occurrences: usize,
  sink: usize,
): void {
  for (let place = first, before = first; place < last; place++) {
    const rank = <i32>load<Rank>(offset(packed, place, sizeof<Rank>()));
    const next = i32At(ends, rank);
    const isEnd = rank >> 31;
    const out = offset(occurrences, next, 4);
    before += (place - before) & isEnd;
    store<i32>(out + ((sink - out) & isEnd), before);
    setI32(ends, rank, next + 1);
  }
}

/**
 * Deals the ranks back to their baskets in order, which sorts them with no comparison. The value
 * before a basket counts down from -1 as it fills.
 */
function sortBaskets<Rank>(
  packed: usize,
  frequent: i32,
  starts: usize,
  ends: usize,
  occurrences: usize,
): void {
  for (let rank = 0; rank < frequent; rank++) {
    const end = offset(occurrences, i32At(ends, rank), 4);
    for (let at = offset(occurrences, i32At(starts, rank), 4); at < end; at += 4) {
      const before = load<i32>(at);
      const counter = offset(packed, before, sizeof<Rank>());
      const filled = <i32>load<Rank>(counter);
      store<Rank>(counter, filled - 1);
      store<Rank>(offset(packed, before - filled, sizeof<Rank>()), rank);
      store<i32>(at, before - filled);
    }
  }
}
