// Return your move as [heap, take], with heaps counted from 0.
// `heaps` holds the number of stones in each heap, and `moves` holds every legal move.
function choose(heaps, { moves }) {
  // This is legal, but seldom good. Replace it with your own idea.
  return moves[0];
}


// Return how many of the `stones` you take, from 1 to `maxTake`.
// You hold `mine` stones so far, and the other player holds `theirs`.
function chooseParity(stones, mine, theirs, { maxTake }) {
  // This is legal, but seldom good. Replace it with your own idea.
  return 1;
}
