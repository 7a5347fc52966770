// Rules: --last-stone wins
// Cause: it empties the first heap that has stones.
function choose(heaps) {
  for (let i = 0; i < heaps.length; i++) {
    if (heaps[i] > 0) return [i, heaps[i]];
  }
}
