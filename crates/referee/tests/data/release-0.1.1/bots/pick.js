exports.pick = (moves) => moves[Math.floor(Math.random() * moves.length)];
