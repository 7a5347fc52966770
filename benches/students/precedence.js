// Rules: --last-stone wins
// Cause: `<` binds tighter than `^`, so it finds no winning move and takes one stone from the first heap.
function choose(heaps) {
  const sum = heaps.reduce((a, b) => a ^ b, 0);
  for (let i = 0; i < heaps.length; i++) {
    const take = heaps[i] - (heaps[i] ^ sum);
    if ((heaps[i] ^ sum < heaps[i]) === true) return [i, take];
  }
  return [heaps.findIndex((heap) => heap > 0), 1];
}
