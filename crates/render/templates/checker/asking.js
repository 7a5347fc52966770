// Asks a bot about the positions of one part, with the seeds, the order and the limits of `referee grade`.
/* global CannotPrepare, isAmong */
/* exported Interview */

/** A browser is slower than the referee's machine, so a bot has this many times its limits. */
const SLACK = 2;
/** At so many positions a bot that drew no chance must repeat its answer. */
const REPEATS = 64;

class Interview {
  /** For each position that was asked about, its answers as {move} or {fault}. */
  answers = [];
  notes = [];
  /** Why the bot does not play, as a fault, if it does not. */
  refusal = null;
  isCutOff = false;
  hasBrokenBrowser = false;
  isRepeatable = true;
  mayBeProgram = false;
  /** The longest that an answer took, and the time of all, in milliseconds. */
  longest = 0;
  spent = 0;

  #process = null;
  #seen = {};
  #restarts = 0;
  #hangs = 0;

  /** `check` has the bot's `request`, its `processes`, a `listener` and the `signal` that stops it. */
  constructor(part, limits, check) {
    Object.assign(this, { part, limits, check });
  }

  async run() {
    const end = () => this.#process?.end();
    this.check.signal.addEventListener("abort", end);
    try {
      this.refusal = await this.#start();
      if (!this.refusal) await this.#askInRounds();
    } finally {
      this.check.signal.removeEventListener("abort", end);
      end();
    }
    return this;
  }

  /** Starts a fresh process. Gives the fault of a bot that cannot start, or null. */
  async #start() {
    const { processes, listener, request, signal } = this.check;
    const process = (this.#process = Object.assign(processes.take(), { listener }));
    const { failure } = await process.prepared;
    signal.throwIfAborted();
    if (failure) throw new CannotPrepare(failure);
    const reply = await process.start({ ...request, hello: this.part.hello }, SLACK * this.part.startTimeMs);
    signal.throwIfAborted();
    if (reply.isLate) {
      const hint = "all that is outside a function runs when the file is loaded: look for an endless loop there";
      return { kind: "timeout", detail: `it did not load within ${this.part.startTime}`, hint };
    }
    if (reply.failure) return this.#crash(reply);
    const { ready, error, reason, seen, ...evidence } = reply.greeting;
    this.#seen = seen;
    this.notes = seen.notes;
    this.mayBeProgram = seen.may_be_program;
    return ready ? null : { ...evidence, kind: "crash", detail: error ?? reason };
  }

  async #askInRounds() {
    const { positions } = this.part;
    const mayVary = new Set();
    await this.#ask([...positions.keys()].map((rank) => ({ rank, samples: [0] })), (rank, answer) => {
      this.answers[rank] = [answer];
      if (!answer.costsRestart && (answer.hasDrawn || !this.#seen.shows_its_chance)) mayVary.add(rank);
    });

    const open = [...this.answers.keys()].filter((rank) => !this.answers[rank][0].costsRestart);
    const step = Math.ceil(open.length / REPEATS);
    const repeated = open.filter((_, index) => index % step === 0);
    await this.#ask(repeated.map((rank) => ({ rank, samples: [0] })), (rank, { move, fault }) => {
      const [first] = this.answers[rank];
      this.isRepeatable &&= String(move) === String(first.move) && fault?.kind === first.fault?.kind;
    });

    const later = [...positions[0].seeds.keys()].slice(1);
    const rest = open.filter((rank) => mayVary.has(rank) || !this.isRepeatable);
    await this.#ask(rest.map((rank) => ({ rank, samples: later })), (rank, answer) => this.answers[rank].push(answer));
  }

  /** Asks each of `series` at its position. A fault that costs a restart ends the series that it is in. */
  async #ask(series, hear) {
    let waiting = series.flatMap(({ rank, samples }) => samples.map((sample) => ({ rank, sample })));
    while (waiting.length > 0) {
      this.isCutOff ||= this.#hangs > this.limits.mostHangs || this.#restarts > (this.part.maxFaults ?? Infinity);
      if (this.isCutOff) return;
      let answered = 0;
      const fault = await this.#askUntilFault(waiting, (answer) => hear(waiting[answered++].rank, answer));
      if (!fault) return;
      const { rank } = waiting[answered];
      this.#restarts += 1;
      this.#hangs += fault.kind === "timeout" && this.part.positions[rank].winning.length > 0;
      this.check.listener.restarted(this.part.positions[rank], fault);
      hear(rank, { fault, costsRestart: true });
      waiting = waiting.slice(answered).filter((question) => question.rank !== rank);
    }
  }

  /** Gives the fault that has ended the process, or null if all were answered. */
  async #askUntilFault(questions, hear) {
    const refusal = !this.#process && (await this.#start());
    let stop = {};
    if (!refusal) {
      let latest = performance.now();
      let index = 0;
      stop = await this.#process.ask(questions.map((each) => this.#question(each)), SLACK * this.part.hello.move_time_ms, (answer) => {
        const took = performance.now() - latest;
        latest += took;
        this.longest = Math.max(this.longest, took);
        this.spent += took;
        hear(this.#judge(this.part.positions[questions[index++].rank], answer));
      });
      this.check.signal.throwIfAborted();
      if (!stop.isLate && !stop.failure) return null;
    }
    this.#process.end();
    this.#process = null;
    if (refusal) return refusal;
    if (stop.failure) return this.#crash(stop);
    return { kind: "timeout", detail: `it gave no answer within ${this.part.moveTime}`, hint: "look for an endless loop, or search less" };
  }

  /** Unless the bot has ended itself, the browser has given way, and would do so at every restart. */
  #crash({ failure, isExit }) {
    if (isExit) return { kind: "crash", detail: failure, hint: "return the move, and never exit" };
    this.isCutOff = this.hasBrokenBrowser = true;
    const hint = "look for a function that calls itself without end, or for code that runs later, as in a timer";
    return { kind: "crash", detail: `the browser stopped it: ${failure}`, hint };
  }

  #question({ rank, sample }) {
    const { numbers, takeLimits, seeds, lastMoves } = this.part.positions[rank];
    return { numbers, heaps: numbers.slice(0, takeLimits.length), takeLimits, seed: seeds[sample], lastMove: lastMoves[sample] };
  }

  /** An answer with a legal move, or else with a fault. */
  #judge(position, { move, fault, hasDrawn }) {
    if (fault?.unreachable !== undefined) {
      const detail = `it would leave ${fault.unreachable}, a position that no one move reaches`;
      return { hasDrawn, fault: { kind: "illegal", detail, hint: "leave the same heaps, with fewer stones in exactly one" } };
    }
    if (fault) return { hasDrawn, fault };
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
