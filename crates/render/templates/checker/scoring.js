// From a bot's answers in one part to its points, its mistakes and its faults.
/* exported score, isAmong */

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

function score({ part, answers }, faultPenalty) {
  const mistakes = [];
  const faults = [];
  let won = 0;
  let right = 0;
  answers.forEach((given, rank) => {
    const position = part.positions[rank];
    const { fault } = given.find((answer) => answer.fault) ?? {};
    if (fault) faults.push({ position, fault });
    if (position.winning.length === 0) return;
    const moves = given.flatMap(({ move }) => (move ? [move] : []));
    const wrong = moves.filter((move) => !isAmong(position.winning, move));
    won += 1;
    right += (moves.length - wrong.length) / given.length;
    if (wrong.length > 0) mistakes.push({ position, move: wrong[0] });
  });
  const stones = ({ position }) => position.numbers.slice(0, part.heapNames.length).reduce((sum, held) => sum + held);
  mistakes.sort((one, other) => stones(one) - stones(other));

  // The positions that were never asked about count as wrong.
  const accuracy = won > 0 ? right / won : 0;
  const share = accuracy * (answers.length / part.positions.length);
  const earned = part.points * share;
  const forfeitsWhenLost = faults.some(({ position }) => position.winning.length === 0);
  const penalty = forfeitsWhenLost ? Math.min(earned, part.points * faultPenalty) : 0;
  return { share, points: earned - penalty, penalty, won, mistakes, faultGroups: groupFaults(faults) };
}
