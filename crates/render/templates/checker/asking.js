// Puts questions about one part to a bot, within the limits of `referee grade`.
/* global callOrder, CannotPrepare, isAmong, isBetterPlay, readingsOf, seedOfSample */
/* exported Asker */

/** A browser is slower than the referee's machine, so a bot has this many times its limits. */
const SLACK = 2;

class Asker {
  notes = [];
  /** Why the bot does not play, as a fault, if it does not. */
  refusal = null;
  isCutOff = false;
  hasBrokenBrowser = false;
  hasReadLastMove = false;
  lacksFunction = false;
  /** The position at which an answer took longest, with that time in milliseconds. */
  slowest = { took: 0 };
  /** The time of all answers, in milliseconds. */
  spent = 0;

  #process = null;
  /** What the host has last reported of the bot. */
  #seen = null;
  #showsDraws = false;
  /** The readings of its function that remain. */
  #readings = null;
  /** What the host has been told to call. */
  #order = null;
  /** Whether the start may be asked about before another position, as it is unless that costs a restart. */
  #mayBeginWithStart = true;
  #isFresh = true;
  /** The ranks that have cost a restart, and how many of them are won positions at which it hung. */
  #failures = { restarts: new Set(), hangs: 0 };

  /** `check` has the bot's `request`, its `processes`, a `listener`, the table of `advice` and the `signal` that stops it. */
  constructor(part, check) {
    Object.assign(this, { part, plan: part.plan, check });
  }

  /** Starts the bot and, if it plays, calls `work`. */
  async withProcess(work) {
    const end = () => this.#process?.end();
    this.check.signal.addEventListener("abort", end);
    try {
      this.refusal = await this.#start();
      if (!this.refusal && this.#readings.all.length > 1) this.refusal = await this.#keepBestReading();
      if (!this.refusal) await work();
    } finally {
      this.check.signal.removeEventListener("abort", end);
      end();
    }
  }

  /** Makes the next question meet a fresh process. */
  restart() {
    this.#process?.end();
    this.#process = null;
    this.#isFresh = true;
  }

  /** Starts a fresh process. Gives the fault of a bot that cannot start, or null. */
  async #start() {
    const { processes, listener, request, signal } = this.check;
    const process = (this.#process = Object.assign(processes.take(), { listener }));
    const { failure } = await process.prepared;
    signal.throwIfAborted();
    if (failure) throw new CannotPrepare(failure);
    const refusal = this.#failureOf(await process.start({ start: { ...request, hello: this.part.hello } }, SLACK * this.part.startTimeMs));
    if (refusal) return refusal;
    const { wanted, values, toWrite } = this.part;
    const { functions } = this.#seen;
    this.lacksFunction = functions.signatures.length === 0;
    this.#readings ??= readingsOf(functions, wanted, values);
    if (!this.#readings) {
      const detail = this.lacksFunction ? `${functions.file} has no function \`${toWrite.split("(")[0]}\`` : "its function cannot be called under these rules";
      return { kind: "crash", detail, hint: `write \`${toWrite}\`, outside any class or other function` };
    }
    const { order, reportsRandomness, readsLastMove } = callOrder(this.#readings);
    this.#order = order;
    this.hasReadLastMove ||= readsLastMove;
    this.#showsDraws = reportsRandomness && !this.plan.isExhaustive;
    return this.#failureOf(await process.start({ order }, SLACK * this.part.startTimeMs));
  }

  /** The fault in a reply to one of the two steps of a start, or null. */
  #failureOf(reply) {
    this.check.signal.throwIfAborted();
    if (reply.isLate) {
      const hint = "all that is outside a function runs when the file is loaded: look for an endless loop there";
      return { kind: "timeout", detail: `it did not load within ${this.part.startTime}`, hint };
    }
    if (reply.failure) return this.#crash(reply);
    const { fault, seen } = reply.greeting;
    this.#seen = seen;
    this.notes = seen.notes;
    return fault ? this.#advised(fault, "crash") : null;
  }

  /** A host's report as a fault. The referee's `asking/advice.rs` describes the table. */
  #advised(report, kind) {
    const applies = ({ topics, signs, hint }) =>
      topics.includes(report.topic) &&
      (signs.length === 0 || signs.some((sign) => report.detail.includes(sign))) &&
      (report.skipped || !hint.includes("{skipped}"));
    return { ...report, kind, hint: this.check.advice.find(applies)?.hint.replace("{skipped}", () => report.skipped) };
  }

  /** Tries each reading at a few small positions, and starts a fresh process with the one that plays best. */
  async #keepBestReading() {
    const { trial, positions } = this.part;
    let [best, bestPlay] = [0, [0, 0, 0, 0]];
    for (let reading = 0; reading < this.#readings.all.length && bestPlay[0] < trial.length; reading++) {
      const answers = [];
      const questions = trial.map(([rank, lastMove], seed) => ({ rank, seed, lastMove, reading }));
      await this.#askUntilFault(questions, (answer) => answers.push(answer));
      const count = (test) => answers.filter(test).length;
      const play = [
        count(({ move }, index) => move && isAmong(positions[trial[index][0]].winning, move)),
        count(({ move }) => move),
        count(({ fault }) => !fault || fault.kind === "illegal"),
        Number(!answers.some(({ fault }) => fault?.kind === "exception" && /TypeError|AttributeError/.test(fault.detail))),
      ];
      if (isBetterPlay(play, bestPlay)) [best, bestPlay] = [reading, play];
    }
    this.#readings.all = [this.#readings.all[best]];
    Object.assign(this, { slowest: { took: 0 }, spent: 0, hasReadLastMove: false, isCutOff: false, hasBrokenBrowser: false });
    this.restart();
    return this.#start();
  }

  /**
   * Asks each of `questions`, which are {rank, seed, lastMove, series}, and passes it to `hear` with its answer. A fault
   * that costs a restart ends the series that it is in.
   */
  async ask(questions, hear) {
    let waiting = questions;
    while (waiting.length > 0 && !this.isCutOff) {
      await this.#beginWithStart(waiting[0].rank);
      let answered = 0;
      const fault = await this.#askUntilFault(waiting, (answer) => hear(waiting[answered++], answer));
      if (!fault) return;
      const question = waiting[answered];
      this.#countRestart(question.rank, fault);
      hear(question, { fault, costsRestart: true });
      waiting = waiting.slice(answered).filter(({ series }) => series !== question.series);
    }
  }

  /** Like `ask`, for questions whose answers do not go into the points. Their faults have limits of their own. */
  async probe(questions, hear) {
    const [failures, isCutOff] = [this.#failures, this.isCutOff];
    this.#failures = { restarts: new Set(), hangs: 0 };
    await this.ask(questions, hear);
    [this.#failures, this.isCutOff] = [failures, isCutOff || this.hasBrokenBrowser];
  }

  /** Asks a fresh process about the start, unless that is the next position anyway. */
  async #beginWithStart(next) {
    const [rank] = this.plan.order;
    const isDue = this.#isFresh && this.#mayBeginWithStart && next !== rank;
    this.#isFresh = false;
    const start = { rank, seed: seedOfSample(this.plan, rank, 0), lastMove: null };
    if (isDue && (await this.#askUntilFault([start], () => {}))) this.#mayBeginWithStart = false;
  }

  #countRestart(rank, fault) {
    const position = this.part.positions[rank];
    const failures = this.#failures;
    failures.hangs += !failures.restarts.has(rank) && fault.kind === "timeout" && position.winning.length > 0;
    failures.restarts.add(rank);
    this.#mayBeginWithStart &&= rank !== this.plan.order[0];
    this.isCutOff ||= failures.hangs > (this.plan.mostHangs ?? Infinity) || failures.restarts.size > (this.part.maxFaults ?? Infinity);
  }

  /** Gives the fault that has ended the process, or null if all were answered. */
  async #askUntilFault(questions, hear) {
    const refusal = !this.#process && (await this.#start());
    let stop = {};
    let index = 0;
    const position = () => this.part.positions[questions[index].rank];
    if (!refusal) {
      let latest = performance.now();
      stop = await this.#process.ask(questions.map((each) => this.#question(each)), SLACK * this.part.hello.move_time_ms, (answer) => {
        const took = performance.now() - latest;
        latest += took;
        if (took > this.slowest.took) this.slowest = { took, position: position() };
        this.spent += took;
        this.hasReadLastMove ||= Boolean(answer.hasReadLastMove);
        const hasDrawn = this.#showsDraws ? Boolean(answer.hasDrawn) : undefined;
        hear(this.#judge(position(), { ...answer, hasDrawn }));
        index += 1;
      });
      this.check.signal.throwIfAborted();
      if (!stop.isLate && !stop.failure) return null;
    }
    this.restart();
    if (refusal) return refusal;
    if (stop.failure) return this.#crash(stop);
    this.check.listener.timedOut(position(), this.part);
    return { kind: "timeout", detail: `it gave no answer within ${this.part.moveTime}`, hint: "look for an endless loop, or search less" };
  }

  /** Unless the bot has ended itself, the browser has given way, and would do so at every restart. */
  #crash({ failure, isExit }) {
    if (isExit) return { kind: "crash", detail: failure, hint: "return the move, and never exit" };
    this.isCutOff = this.hasBrokenBrowser = true;
    const hint = "look for a function that calls itself without end, or for code that runs later, as in a timer";
    return { kind: "crash", detail: `the browser stopped it: ${failure}`, hint };
  }

  /** A question in the words that the referee's `QuestionLayout` describes. */
  #question({ rank, seed, lastMove, reading = 0 }) {
    const { numbers, takeLimits } = this.part.positions[rank];
    const optional = [...(this.#order.has_last_move ? lastMove ?? [0, 0] : []), ...(this.#order.has_take_limits ? takeLimits : [])];
    return { words: [seed % 2 ** 32, Math.floor(seed / 2 ** 32), ...numbers, ...optional], reading };
  }

  /** An answer with a legal move, or else with a fault. */
  #judge(position, { move, fault, hasDrawn }) {
    if (fault) return { hasDrawn, fault: this.#advised(fault, fault.topic === "exception" ? "exception" : "illegal") };
    const [heap, take] = move;
    if (isAmong(position.legal, move)) return { hasDrawn, move };
    const detail = `it answered heap ${heap}, take ${take}, which is no legal move there`;
    const hint = this.#adviceOnMove(position, move);
    return { hasDrawn, fault: { kind: "illegal", detail, hint } };
  }

  #adviceOnMove({ numbers, takeLimits }, [heap, take]) {
    if (!(heap in takeLimits)) return `heaps count from 0, so the last is heap ${takeLimits.length - 1}`;
    if (take > numbers[heap]) return "take no more stones than the heap holds";
    const takesAll = take === numbers.reduce((sum, held) => sum + held);
    return takesAll && this.part.hello.last_stone === "loses" ? "taking the last stone is illegal: leave exactly one to win" : this.part.adviceOnTakes;
  }
}
