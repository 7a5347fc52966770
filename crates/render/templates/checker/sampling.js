// Asks a bot by the plan that the referee has put into the page. Its steps are those of `policy/sampler/steps.rs`, so
// that the page gives the points of `referee grade`.
/* global Asker, GameTree, seedOfSample, isAmong, sum, mean */
/* exported Sampler, pooled */

const range = (start, end) => Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
const spread = (items, count) => range(0, items.length && count).map((step) => items[Math.floor((step * items.length) / count)]);
const atMost = (items, count) => spread(items, Math.min(count, items.length));
const keyOf = ({ move, fault }) => String(move ?? fault.kind);
const isTimeout = ({ fault }) => fault?.kind === "timeout";

/** The share of successes over the processes' lists of results, or undefined if all are empty. */
const pooled = (lists) => (lists.flat().length > 0 ? mean(lists.flat(), Number) : undefined);

/** Whether the processes' results differ by far more than independent trials would. */
function disagree(all, { normalQuantile: z, studentQuantiles }) {
  const lists = all.filter((results) => results.length > 0);
  if (lists.length < 2) return false;
  const shares = lists.map((results) => mean(results, Number));
  const variance = sum(shares, (share) => (share - mean(shares, Number)) ** 2) / (shares.length - 1);
  const radius = studentQuantiles[shares.length - 2] * Math.sqrt(variance / shares.length);
  const [trials, share] = [lists.flat().length, pooled(lists)];
  const widthOfWilsonInterval = (2 * z * Math.sqrt(trials * share * (1 - share) + z ** 2 / 4)) / (trials + z ** 2);
  return radius > 2 * widthOfWilsonInterval;
}

class Sampler {
  /** By rank, the answers as {move} or {fault}, in the order of their samples. */
  answers;
  /** The answer at each rank and last move, if the bot depends on that and is deterministic. */
  lastMoveTable = null;
  /**
   * If its win rates do not follow from its answers, whether each real game was won: for each process, the games of
   * the `score`, and those `against` each opponent in each seat.
   */
  played = null;
  isRepeatable = true;

  /** The ranks at which it was seen to use no randomness. */
  #certain = new Set();
  #order = [];
  #usesLastMove = false;
  /** The number of the next game of the score, and of the next other game. */
  #nextGame;

  constructor(part, check) {
    Object.assign(this, { part, plan: part.plan, asker: new Asker(part, check), tree: new GameTree(part) });
    this.#nextGame = { score: 0, other: part.plan.firstOtherGame };
    this.answers = part.positions.map(() => []);
  }

  async run() {
    await this.asker.withProcess(async () => {
      await this.#askOnceEverywhere();
      const repeats = await this.#askInFreshProcess();
      if (this.isRepeatable) await this.#askAgain(repeats);
      if (this.isRepeatable) await this.#askWhereUncertain((count) => range(count, this.plan.samples));
      if (this.isRepeatable) await this.#askPastRestarts();
      const hasReadLastMove = this.asker.hasReadLastMove;
      if (this.isRepeatable && !hasReadLastMove) await this.#addSamplesFromGames();
      if (this.isRepeatable) await this.#replay();
      if (!this.isRepeatable) await this.#measureInFreshProcesses();
      else if (this.asker.hasReadLastMove) await this.#tryLastMoves();
    });
    return this;
  }

  /** Whether its figures are estimates from a sample of its answers or games. */
  get isSampled() {
    return this.played !== null || (!this.lastMoveTable && this.#order.some(this.#variesAt));
  }

  #question(rank, sample, seedSample = sample) {
    const { lastMoves } = this.part.positions[rank];
    return { rank, series: rank, seed: seedOfSample(this.plan, rank, seedSample), lastMove: lastMoves[sample % lastMoves.length] };
  }

  #restartsAt = (rank) => this.answers[rank].some((answer) => answer.costsRestart);
  #variesAt = (rank) => new Set(this.answers[rank].filter((answer) => !isTimeout(answer)).map(keyOf)).size > 1;
  #isOpen = (rank) => !this.#certain.has(rank) && !this.#restartsAt(rank);
  #isFlawed = ({ move }, rank) => !move || (this.tree.isWon(rank) && !isAmong(this.part.positions[rank].winning, move));
  #keep = ({ rank }, answer) => this.answers[rank].push(answer);

  async #askOnceEverywhere() {
    await this.asker.ask(this.plan.order.map((rank) => this.#question(rank, 0)), (question, answer) => {
      this.#keep(question, answer);
      this.#order.push(question.rank);
      if (answer.hasDrawn === false) this.#certain.add(question.rank);
    });
  }

  #repeatCount(positions, samples) {
    const wanted = Math.max(Math.floor(positions / 4), this.plan.fewestRepeats, this.plan.fewestQuestions - this.#order.length);
    return Math.min(wanted, positions * Math.max(0, Math.floor(samples / 2) - 1));
  }

  /** Repeats first questions in the order of games, and gives the number of questions that this took. */
  async #askInFreshProcess() {
    const count = Math.floor(this.#repeatCount(this.#order.length, this.plan.tries) / 2);
    const ranks = [];
    for (const number of range(0, count)) {
      for (const game = this.tree.begin(number); game.hasWon === undefined && ranks.length < count; ) {
        const [first] = this.answers[game.rank];
        if (!first || first.costsRestart) break;
        ranks.push(game.rank);
        this.tree.advance(game, first);
      }
    }
    if (ranks.length === 0 || this.asker.isCutOff) return 0;
    this.asker.restart();
    await this.asker.ask(ranks.map((rank, series) => ({ ...this.#question(rank, 0), series })), (question, answer) => {
      if (keyOf(answer) === keyOf(this.answers[question.rank][0])) return;
      this.isRepeatable &&= isTimeout(answer);
      this.#keep(question, answer);
    });
    return ranks.length + Number(ranks[0] !== this.#order[0]);
  }

  async #askAgain(repeats) {
    const stepsWhere = (isWanted) =>
      [...this.#order.keys()].filter((step) => !this.#restartsAt(this.#order[step]) && isWanted(this.answers[this.#order[step]][0], this.#order[step]));
    const certain = stepsWhere((first) => first.hasDrawn === false);
    const suspects = stepsWhere((first, rank) => first.hasDrawn !== undefined && (first.hasDrawn || this.#isFlawed(first, rank)));
    const count = Math.max(0, this.#repeatCount(certain.length, this.plan.samples) - repeats);
    const steps = atMost(suspects, Math.floor(count / 2));
    steps.push(...spread(certain, count - steps.length));
    steps.sort((one, other) => one - other);
    let isSurprised = false;
    await this.asker.ask(steps.map((step, index) => this.#question(this.#order[step], 1 + index - steps.indexOf(step))), (question, answer) => {
      const { rank } = question;
      this.#keep(question, answer);
      isSurprised ||= answer.hasDrawn !== undefined && answer.hasDrawn !== this.answers[rank][0].hasDrawn;
      isSurprised ||= this.#certain.has(rank) && this.#variesAt(rank);
    });
    if (isSurprised) this.#certain.clear();
  }

  /**
   * `wanted` gives the samples to ask for at a position, from the number that it has. Tells of each answer at a won
   * position whether it wins.
   */
  async #askWhereUncertain(wanted) {
    const questions = this.#order.filter(this.#isOpen).flatMap((rank) => wanted(this.answers[rank].length).map((sample) => this.#question(rank, sample)));
    const results = [];
    await this.asker.ask(questions, (question, answer) => {
      this.#keep(question, answer);
      if (this.tree.isWon(question.rank)) results.push(!this.#isFlawed(answer, question.rank));
    });
    return results;
  }

  /** Goes on sampling where a fault has cut the samples short. A bot with no sign of randomness gets one more try. */
  async #askPastRestarts() {
    const { samples, mostRestartsAtAPosition } = this.plan;
    const isCutShort = (rank) => {
      const restarts = this.answers[rank].filter((answer) => answer.costsRestart).length;
      return restarts > 0 && restarts < mostRestartsAtAPosition && this.answers[rank].length < samples;
    };
    const showsRandomness = (rank) => this.answers[rank][0].hasDrawn || new Set(this.answers[rank].map(keyOf)).size > 1;
    for (const round of range(0, mostRestartsAtAPosition)) {
      const ranks = this.#order.filter(isCutShort).slice(0, this.#order.some(showsRandomness) ? Infinity : Number(round === 0));
      await this.asker.ask(ranks.flatMap((rank) => range(this.answers[rank].length, samples).map((sample) => this.#question(rank, sample))), this.#keep);
    }
  }

  async #addSamplesFromGames() {
    if (!this.#order.some(this.#isOpen)) return;
    const first = Math.min(this.plan.fewestGames, this.plan.scoreGames);
    await this.#play(first, { isForSamples: true });
    if (this.#order.some((rank) => this.answers[rank][0].hasDrawn || this.#variesAt(rank))) await this.#play(this.plan.scoreGames - first, { isForSamples: true });
  }

  /** Plays one of so many equal shares of the games against each opponent. */
  async #playOpponents(shares) {
    for (const [opponent, sources] of this.plan.rateSources.entries()) {
      for (const [seat, source] of sources.entries()) {
        if (source === "ownGames") this.played.against[opponent][seat].push(await this.#play(Math.floor(this.plan.otherGames / shares), { opponent, seat }));
      }
    }
  }

  #beginToPlay() {
    const score = [];
    const resultsFrom = (source) => ({ scoreGames: score, certainLoss: [[false]], ownGames: [] })[source];
    this.played = { score, against: this.plan.rateSources.map((sources) => sources.map(resultsFrom)) };
  }

  /** Plays games side by side in batches that double, and tells of each finished batch whether its games were won. */
  async #play(count, match = {}) {
    const kind = match.seat === undefined ? "score" : "other";
    const isKept = kind === "score" && !this.#usesLastMove;
    const results = [];
    let questionsLeft = this.plan.questionsPerGame * count + this.part.positions.length;
    for (let restarts = 0; results.length < count && restarts < this.plan.mostRestarts; ) {
      const batch = range(0, Math.min(results.length + 1, count - results.length)).map(() => this.tree.begin(this.#nextGame[kind]++, match));
      for (let open; (open = batch.filter((game) => game.hasWon === undefined)).length > 0; ) {
        const isKnown = ({ rank }) => match.isForSamples && this.#certain.has(rank);
        const known = open.filter(isKnown);
        const questions = this.#questionsIn(open.filter((game) => !isKnown(game)), isKept);
        questionsLeft -= questions.length;
        if (questionsLeft < 0) return results;
        for (const game of known) this.tree.advance(game, this.answers[game.rank][0]);
        await this.asker.ask(questions, (question, answer) => {
          if (isKept) this.#keep(question, answer);
          restarts += Boolean(answer.costsRestart);
          this.tree.advance(question.game, answer);
        });
        if (this.asker.isCutOff) return results;
      }
      results.push(...batch.map((game) => game.hasWon));
    }
    return results;
  }

  /** An answer that is kept as a sample has the seed of that sample. */
  #questionsIn(games, areKept) {
    const nextSample = new Map();
    return games.map((game, series) => {
      const { rank, lastMove } = game;
      const sample = nextSample.get(rank) ?? this.answers[rank].length;
      nextSample.set(rank, sample + 1);
      return { rank, series, game, lastMove, seed: areKept ? seedOfSample(this.plan, rank, sample) : this.tree.seedIn(game) };
    });
  }

  /** The ranks at which its answers vary, or all. Those that cost a restart count only if there are no others. */
  #suspects(isAnySuspect) {
    const varied = this.#order.filter((rank) => isAnySuspect || this.#variesAt(rank));
    const cheap = varied.filter((rank) => !this.#restartsAt(rank));
    return cheap.length > 0 ? cheap : varied.slice(0, this.plan.replayedWithRestarts);
  }

  /** Tests whether the questions that got different answers at one position get those answers again. */
  async #replay() {
    const questions = atMost(this.#suspects(false), this.plan.replayed).flatMap((rank) => {
      const keys = this.answers[rank].map(keyOf);
      const samples = [...keys.keys()].filter((sample) => keys.indexOf(keys[sample]) === sample && keys[sample] !== "timeout");
      return samples.slice(0, this.plan.tries).flatMap((sample) => [0, 1].map(() => ({ ...this.#question(rank, sample), series: {}, expected: keys[sample] })));
    });
    await this.asker.probe(questions, ({ expected }, answer) => (this.isRepeatable &&= keyOf(answer) === expected || isTimeout(answer)));
  }

  /** Finds out whether a bot that reads the last move depends on it, and whether it uses its seed too. */
  async #tryLastMoves() {
    const { samples, tries, seedsTried, mostTried, replayed } = this.plan;
    const suspects = this.#suspects(samples < tries);
    const tryWith = (seedSample) =>
      this.#probe(atMost(suspects, mostTried), (rank) => range(0, Math.max(tries, this.answers[rank].length)).map((sample) => this.#question(rank, sample, seedSample)));
    const tried = await tryWith(0);
    const isAsSampled = ([rank, keys]) => String(keys.slice(0, this.answers[rank].length).sort()) === String(this.answers[rank].map(keyOf).sort());
    const varies = (answers) => answers.some(([, keys]) => new Set(keys).size > 1);
    let isSeeded = this.#order.some(this.#variesAt) && !tried.every(isAsSampled);
    this.#usesLastMove = varies(tried);
    for (const seedSample of range(1, seedsTried)) this.#usesLastMove ||= isSeeded && varies(await tryWith(seedSample));
    // A single sample cannot show where the answers vary.
    if (samples === 1 && !isSeeded) {
      isSeeded = varies(await this.#probe(atMost(this.#suspects(true), replayed), (rank) => range(0, tries).map((seed) => this.#question(rank, 0, seed))));
    }
    const { positions } = this.part;
    const fitsTable = positions.length <= mostTried && this.#order.length === positions.length && positions.every((at) => at.hasAllLastMoves);
    if (!this.#usesLastMove) return isSeeded && this.#addSamplesFromGames();
    if (!isSeeded && fitsTable) return this.#fillLastMoveTable();
    this.#beginToPlay();
    this.played.score.push(await this.#play(this.plan.scoreGames));
    await this.#playOpponents(1);
  }

  /** Each rank, with the answers to its questions. They are not kept as samples. */
  async #probe(ranks, questionsAt) {
    const answers = new Map(ranks.map((rank) => [rank, []]));
    await this.asker.probe(ranks.flatMap(questionsAt), ({ rank }, answer) => answers.get(rank).push(keyOf(answer)));
    return [...answers];
  }

  async #fillLastMoveTable() {
    const lastMovesAt = (rank) => this.part.positions[rank].lastMoves;
    const table = this.answers.map(([first], rank) => new Map([...lastMovesAt(rank), null].map((move) => [String(move), first])));
    const open = this.#order.filter((rank) => this.#variesAt(rank) || this.#isOpen(rank));
    const questions = open.flatMap((rank) => [...lastMovesAt(rank), null].map((lastMove) => ({ ...this.#question(rank, 0), series: {}, lastMove })));
    await this.asker.probe(questions, ({ rank, lastMove }, answer) => table[rank].set(String(lastMove), answer));
    this.lastMoveTable = (rank, lastMove) => table[rank].get(String(lastMove));
    this.answers = this.answers.map((_, rank) => lastMovesAt(rank).map((lastMove) => this.lastMoveTable(rank, lastMove)));
  }

  /** Each process plays games and answers everywhere. More processes follow while their results disagree. */
  async #measureInFreshProcesses() {
    const { samples, scoreGames, fewestProcesses, mostProcesses, mostRareSlips } = this.plan;
    const areRare = this.#order.filter(this.#variesAt).length <= mostRareSlips;
    this.answers = this.answers.map((all, rank) => (this.#restartsAt(rank) || (areRare && this.#variesAt(rank)) ? all : all.slice(0, 1)));
    this.#certain.clear();
    this.#usesLastMove = this.asker.hasReadLastMove;
    this.#beginToPlay();
    const rightMoves = [];
    for (let process = 0; process < mostProcesses && !this.asker.isCutOff; process++) {
      if (process >= fewestProcesses && !disagree(this.played.score, this.plan) && !disagree(rightMoves, this.plan)) break;
      this.asker.restart();
      this.played.score.push(await this.#play(Math.floor(scoreGames / fewestProcesses)));
      rightMoves.push(await this.#askWhereUncertain((count) => range(count, count + Math.ceil(samples / fewestProcesses))));
      await this.#playOpponents(fewestProcesses);
    }
    await this.#askPastRestarts();
  }
}
