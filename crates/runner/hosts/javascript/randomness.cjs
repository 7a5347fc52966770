// Replaces Math.random with a generator that is seeded for each move: a Weyl sequence passed
// through a mixing function, which costs nothing to seed. Recorded games rely on the numbers that a
// seed produces, so those must never change.
let low = 0;
let high = 0;
let hasDrawn = false;

const mix = (bits) => {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
};

const drawWord = () => {
  low = (low + 0x9e3779b9) | 0;
  return mix(mix(low) ^ high) >>> 0;
};

Math.random = () => {
  hasDrawn = true;
  return ((drawWord() >>> 5) * 2 ** 26 + (drawWord() >>> 6)) / 2 ** 53;
};

exports.reseed = (seed) => {
  low = seed % 2 ** 32;
  high = Math.floor(seed / 2 ** 32);
  hasDrawn = false;
};

/** Notes that the current move may depend on more than its position. */
exports.noteDraw = () => {
  hasDrawn = true;
};

exports.hasDrawn = () => hasDrawn;
