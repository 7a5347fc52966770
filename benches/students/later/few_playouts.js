// Rules: --heaps 21 --max-take 3
// Cause: it judges each move by only ten random games.
function playout(n) {
  let mine = true;
  while (n > 1) {
    n -= 1 + Math.floor(Math.random() * Math.min(3, n - 1));
    mine = !mine;
  }
  return mine ? 1 : 0;
}
function choose(stones) {
  let best = 1, most = -1;
  for (let k = 1; k <= 3 && k < stones; k++) {
    let wins = 0;
    for (let t = 0; t < 10; t++) wins += playout(stones - k);
    if (wins > most) { most = wins; best = k; }
  }
  return best;
}
