// The games of one part, with the seeds of `referee grade`.
/* exported GameTree, seedOfSample, sum, mean */

const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const mean = (items, of) => sum(items, of) / Math.max(1, items.length);

const wrap = (number) => BigInt.asUintN(64, number);
const GOLDEN_GAMMA = 0x9e3779b97f4a7c15n;

/** An output of SplitMix64. */
function nthSeed(seed, index) {
  let bits = wrap(seed + BigInt(index + 1) * GOLDEN_GAMMA);
  bits = wrap((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = wrap((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/** 53 bits of an output of wyrand. */
function seedOfMove(seed, ply) {
  const state = wrap(seed + BigInt(ply + 1) * 0x2d358dccaa6c78a5n);
  const product = state * (state ^ 0x8bb84b93962eacc9n);
  return Number(wrap(product ^ (product >> 64n)) >> 11n);
}

const seedOfSample = (plan, rank, sample) => seedOfMove(nthSeed(BigInt(plan.sampleSeed), rank), sample);

/**
 * A state is {rank} while the game goes on, and {moverWins} once it is over. An opponent is an index into the part's
 * `opponents`, where 0 is `perfect`.
 */
class GameTree {
  #states = new Map();

  constructor(part) {
    this.part = part;
    this.start = part.plan.order[0];
    part.positions.forEach(({ numbers }, rank) => this.#states.set(String(numbers), { rank }));
    for (const numbers of part.wonEnds) this.#states.set(String(numbers), { moverWins: true });
  }

  /** The state that a legal move leads to. */
  after(rank, [heap, take]) {
    const { numbers, takeLimits } = this.part.positions[rank];
    const heaps = numbers.slice(0, takeLimits.length).map((stones, at) => (at === heap ? stones - take : stones));
    const [mover, other] = numbers.slice(heaps.length);
    return this.#states.get(String(mover === undefined ? heaps : [...heaps, other, mover + take])) ?? { moverWins: false };
  }

  /** Each {move, weight} of an opponent. Its forfeits come last, without a move. */
  #replies(opponent, rank) {
    const [forfeits, ranges] = opponent === null ? [0, this.part.positions[rank].legal] : this.part.opponents[opponent][rank];
    const moves = ranges.flatMap(([heap, least, most, weight = 1]) => Array.from({ length: most - least + 1 }, (_, more) => ({ move: [heap, least + more], weight })));
    return forfeits > 0 ? [...moves, { weight: forfeits }] : moves;
  }

  isWon(rank) {
    return this.part.positions[rank].winning.length > 0;
  }

  /**
   * Sets a game up, and plays on until it is the bot's turn. With a `seat`, 0 or 1, it begins at the start. Without one,
   * it is a game of the score: it begins at an opening, with the bot in the winning seat.
   */
  begin(number, { opponent = 0, seat } = {}) {
    const seed = nthSeed(BigInt(this.part.plan.gameSeed), number);
    const { openings } = this.part;
    const rank = seat === undefined ? openings[seedOfMove(seed, 0) % openings.length] : this.start;
    const game = { rank, opponent, seed, ply: 1, lastMove: null, hasWon: undefined };
    if (seat ?? !this.isWon(rank)) this.#reply(game);
    return game;
  }

  /** The seed of the next move of a game. */
  seedIn({ seed, ply }) {
    return seedOfMove(seed, ply);
  }

  /** Plays the bot's answer, and the reply to it. */
  advance(game, { move }) {
    game.hasWon = this.#play(game, move);
    if (game.hasWon === undefined) this.#reply(game);
  }

  #reply(game) {
    const replies = this.#replies(game.opponent, game.rank);
    let index = this.seedIn(game) % sum(replies, ({ weight }) => weight);
    const hasWon = this.#play(game, replies.find(({ weight }) => (index -= weight) < 0).move);
    game.hasWon = hasWon === undefined ? undefined : !hasWon;
  }

  /** Plays a move, or forfeits without one. If that ends the game, this tells whether the mover has won. */
  #play(game, move) {
    if (!move) return false;
    const { rank, moverWins } = this.after(game.rank, move);
    Object.assign(game, { rank, ply: game.ply + 1, lastMove: move });
    return rank === undefined ? !moverWins : undefined;
  }

  /**
   * The bot's probability of winning a game that begins at a rank, when it moves `first` or `second`.
   * `answersAt(rank, lastMove)` gives answers that are all as likely. The opponent `null` knows those answers.
   */
  winRates(answersAt, opponent) {
    // By rank, with the opponent to move. A position leads only to lower ranks.
    const waiting = [];
    const afterAnswer = (from, { move }) => {
      const { rank, moverWins } = move ? this.after(from, move) : { moverWins: true };
      return rank === undefined ? Number(!moverWins) : waiting[rank];
    };
    const moving = ({ rank, moverWins }, lastMove) =>
      rank === undefined ? Number(moverWins) : mean(answersAt(rank, lastMove), (answer) => afterAnswer(rank, answer));
    for (const rank of this.part.positions.keys()) {
      const replies = this.#replies(opponent, rank);
      const outcome = ({ move }) => (move ? moving(this.after(rank, move), move) : 1);
      const average = () => sum(replies, (reply) => reply.weight * outcome(reply)) / sum(replies, ({ weight }) => weight);
      waiting[rank] = opponent === null ? Math.min(...replies.map(outcome)) : average();
    }
    return { first: (rank) => moving({ rank }, null), second: (rank) => waiting[rank] };
  }
}
