// From a bot's answers in one part to its points, its mistakes and its faults.
/* global mean, pooled, sum */
/* exported score, isAmong */

/** A computed measure that is exactly `fullAt` may fall short of it by this much. */
const ROUNDING = 1e-12;

const isAmong = (ranges, [heap, take]) => ranges.some(([own, least, most]) => own === heap && least <= take && take <= most);

/** The faults that have one cause, the commonest first. Each is {fault, positions}, with the first one's evidence. */
function groupFaults(faults) {
  const groups = new Map();
  for (const { position, fault } of faults) {
    const cause = JSON.stringify([fault.kind, fault.line?.number, fault.hint, fault.detail.replace(/-?\d+/g, "")]);
    if (!groups.has(cause)) groups.set(cause, { fault, positions: [] });
    groups.get(cause).positions.push(position);
  }
  return [...groups.values()].sort((one, other) => other.positions.length - one.positions.length);
}

/** The win rates that follow from its answers. */
function computedRates({ answers, lastMoveTable, tree }, opponent) {
  return tree.winRates((rank, lastMove) => (lastMoveTable ? [lastMoveTable(rank, lastMove)] : answers[rank]), opponent);
}

/** How often the bot wins in the winning seat, on average over some openings. */
function inWinningSeat(sampler, opponent, openings) {
  const { first, second } = computedRates(sampler, opponent);
  return mean(openings, (rank) => (sampler.tree.isWon(rank) ? first(rank) : second(rank)));
}

/** Against the measure's other bot, from the start and over both seats. */
function winRate(sampler) {
  const opponent = sampler.part.opponents.length - 1;
  const played = sampler.played?.against[opponent].map(pooled);
  if (played && !played.includes(undefined)) return mean(played, Number);
  return mean(Object.values(computedRates(sampler, opponent)), (rateAt) => rateAt(sampler.tree.start));
}

/** The `share` of positions at which it makes a move of the measure's other bot, and its `differences` from that bot. */
function agreement({ part, answers }) {
  const differences = [];
  const shares = part.opponents.at(-1).flatMap(([, expected], rank) => {
    if (expected.length === 0) return [];
    const other = answers[rank].find(({ move }) => move && !isAmong(expected, move));
    if (other) differences.push({ position: part.positions[rank], move: other.move, expected });
    return [mean(answers[rank], ({ move }) => Number(Boolean(move) && isAmong(expected, move)))];
  });
  return { share: mean(shares, Number), differences };
}

function score(sampler, faultPenalty) {
  const { part, answers } = sampler;
  const mistakes = [];
  const faults = [];
  let won = 0;
  let right = 0;
  let rightAtRandom = 0;
  const moveCount = (ranges) => sum(ranges, ([, least, most]) => most - least + 1);
  answers.forEach((given, rank) => {
    const position = part.positions[rank];
    const { fault } = given.find((answer) => answer.fault) ?? {};
    if (fault) faults.push({ position, fault });
    if (position.winning.length === 0) return;
    const moves = given.flatMap(({ move }) => (move ? [move] : []));
    const wrong = moves.filter((move) => !isAmong(position.winning, move));
    won += 1;
    // A position that was never asked about counts as wrong.
    right += (moves.length - wrong.length) / Math.max(1, given.length);
    rightAtRandom += moveCount(position.winning) / moveCount(position.legal);
    if (wrong.length > 0) mistakes.push({ position, move: wrong[0] });
  });
  const stones = ({ position }) => sum(position.numbers.slice(0, part.heapNames.length), Number);
  mistakes.sort((one, other) => stones(one) - stones(other));

  const accuracy = won > 0 ? right / won : 1;
  const random = rightAtRandom < won ? rightAtRandom / won : 0;
  const playedGames = pooled(sampler.played?.score ?? []);
  const halves = { games: playedGames ?? inWinningSeat(sampler, 0, part.openings), moves: Math.max(0, (accuracy - random) / (1 - random)) };
  const agreed = part.measure === "agreement" ? agreement(sampler) : null;
  const share = {
    score: () => (halves.games + halves.moves) / 2,
    accuracy: () => accuracy,
    win_rate: () => winRate(sampler),
    agreement: () => agreed.share,
  }[part.measure]();
  const earned = part.points * (share + ROUNDING >= part.fullAt ? 1 : share / part.fullAt);
  const forfeitsWhenLost = faults.some(({ position }) => position.winning.length === 0);
  const penalty = forfeitsWhenLost ? Math.min(earned, part.points * faultPenalty) : 0;
  const isAlwaysBeaten = !agreed && !sampler.asker.isCutOff && (playedGames ?? inWinningSeat(sampler, null, [sampler.tree.start])) === 0;
  return { share, halves, isAlwaysBeaten, accuracy, points: earned - penalty, penalty, won, mistakes: agreed?.differences ?? mistakes, faultGroups: groupFaults(faults) };
}
