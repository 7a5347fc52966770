// A bot for the Ishitori referee. It plays every game.

const pick = (moves) => moves[Math.floor(Math.random() * moves.length)];

// EDIT THIS. In Nim, return [heap, take], with heaps counted from 0.
function choose(heaps, { moves }) {
  return pick(moves);
}

// In the parity game, return how many of the stones to take.
function chooseParity(stones, mine, theirs, { maxTake }) {
  return 1 + Math.floor(Math.random() * Math.min(stones, maxTake));
}

module.exports = { choose, chooseParity };
