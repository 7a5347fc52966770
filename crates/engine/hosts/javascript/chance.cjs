// Makes Math.random draw from the seed of each move: it becomes a Weyl sequence through a mixer,
// which is free to seed. Records rely on the draws that a seed gives, so those may never change.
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

/** Notes that the move in hand may depend on more than its position. */
exports.noteDraw = () => {
  hasDrawn = true;
};

exports.hasDrawn = () => hasDrawn;
