const { pick } = require("./pick");

exports.choose = (heaps, { moves, lastMove }) => (lastMove?.[1] === 1 ? moves[0] : pick(moves));
