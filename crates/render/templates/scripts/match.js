// A game between the reader and a bot's recorded answers. It knows no rules: the legal moves, the
// winning ones and the ends of the game are all in its data.
/* exported Match */

/**
 * One game. `turn` is where it stands, with the reader to move unless it is over:
 *   numbers   the heaps and then, if the game counts them, the mover's holding and the other's
 *   isYours   whether the reader is to move
 *   moves     all moves so far, each as {heap, take, isYours}
 *   isInLine  whether those are the first moves of the line that beats the bot
 *   forfeit   the markup that tells why the bot has forfeited, if it has
 */
class Match {
  /** `positions` maps the numbers of each position, as text, to its data. */
  constructor(data, positions, { numbers, isYours, isInLine }) {
    this.data = data;
    this.positions = positions;
    this.earlierTurns = [];
    this.turn = { numbers, isYours, isInLine, moves: [], forfeit: null };
    this.letBotMove();
  }

  /**
   * The current position's data. A finished position has none, and one on the line that beats the
   * bot may have none.
   */
  get position() {
    return this.positions.get(String(this.turn.numbers));
  }

  /** The next move of the line that beats the bot, if the game still follows that line. */
  get lineMove() {
    const move = this.turn.isInLine && this.data.line.moves[this.turn.moves.length];
    return move ? { heap: move[0], take: move[1] } : null;
  }

  /** The reader's moves, as ranges of [heap, least, most]. There are none when the game is over. */
  get legal() {
    if (!this.turn.isYours) return [];
    const move = this.lineMove;
    return this.position?.legal ?? (move ? [[move.heap, move.take, move.take]] : []);
  }

  get isOver() {
    return this.legal.length === 0;
  }

  /** Whether the reader has won a game that is over. */
  get youHaveWon() {
    const moverHasWon = this.data.wonEnds.some((end) => String(end) === String(this.turn.numbers));
    return moverHasWon === this.turn.isYours;
  }

  get heaps() {
    return this.turn.numbers.slice(0, this.data.heapNames.length);
  }

  /** What each player holds, or null if the game does not count that. */
  get holdings() {
    const [mover, other] = this.turn.numbers.slice(this.data.heapNames.length);
    if (mover === undefined) return null;
    return this.turn.isYours ? { you: mover, bot: other } : { you: other, bot: mover };
  }

  get canUndo() {
    return this.earlierTurns.length > 0;
  }

  /** Makes the reader's move, and the bot's reply. */
  play(move) {
    this.earlierTurns.push(this.turn);
    this.advance(move);
    this.letBotMove();
  }

  /** Takes back the reader's last move, and the bot's reply. */
  undo() {
    this.turn = this.earlierTurns.pop() ?? this.turn;
  }

  advance({ heap, take }) {
    const { numbers, isYours, moves } = this.turn;
    const heaps = this.heaps.map((stones, at) => (at === heap ? stones - take : stones));
    const [mover, other] = numbers.slice(heaps.length);
    this.turn = {
      numbers: mover === undefined ? heaps : [...heaps, other, mover + take],
      isYours: !isYours,
      isInLine: this.lineMove?.heap === heap && this.lineMove.take === take,
      moves: [...moves, { heap, take, isYours }],
      forfeit: null,
    };
  }

  letBotMove() {
    if (this.turn.isYours) return;
    const move = this.turn.isInLine ? this.lineMove : this.drawAnswer();
    if (move) this.advance(move);
    else this.turn.forfeit = this.turn.isInLine ? this.data.line.forfeit : this.position?.forfeit;
  }

  /** Samples one of the bot's answers by weight. The rest of the total weight stands for a forfeit, and gives null. */
  drawAnswer() {
    if (!this.position) return null;
    let draw = Math.floor(Math.random() * this.position.total);
    for (const [heap, least, most, weight] of this.position.answers) {
      const share = (most - least + 1) * weight;
      if (draw < share) return { heap, take: least + Math.floor(draw / weight) };
      draw -= share;
    }
    return null;
  }
}
