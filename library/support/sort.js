// A stable sort in O(n log n) comparisons, and about n when the list is already in order.

import { append } from "mote:natives";

/** Runs this short are sorted by insertion. */
const SHORT_RUN = 6;

/**
 * Sorts a list that no program can see, in place. As in V8, `compare` gets the later item first, and
 * only a negative answer moves it: programs rely on that, with the likes of `a < b ? -1 : 1`.
 */
export function mergeSort(list, compare) {
  sortRange(list, 0, list.length, compare, []);
  return list;
}

function sortRange(list, start, end, compare, spare) {
  if (end - start <= SHORT_RUN) {
    for (let index = start + 1; index < end; index++) {
      const value = list[index];
      let to = index;
      for (; to > start && +compare(value, list[to - 1]) < 0; to--) list[to] = list[to - 1];
      list[to] = value;
    }
    return;
  }
  const count = (end - start) >> 1;
  let right = start + count;
  sortRange(list, start, right, compare, spare);
  sortRange(list, right, end, compare, spare);
  if (!(+compare(list[right], list[right - 1]) < 0)) return;

  while (spare.length < count) append(spare, 0);
  for (let index = 0; index < count; index++) spare[index] = list[start + index];
  for (let left = 0; left < count; start++) {
    if (right < end && +compare(list[right], spare[left]) < 0) list[start] = list[right++];
    else list[start] = spare[left++];
  }
}
