// The file that the runner's transport/shared_file.rs describes.
//
// Node cannot memory-map a file, and writing each answer costs more than most moves. So once a bot
// has made many moves, its answers are collected in memory. They are written at the end of a batch,
// before the process ends itself, and every few milliseconds by a thread, in case the bot hangs.

const { openSync, readSync, writeSync } = require("node:fs");
const Module = require("node:module");

// Where the parts of the file begin, in 32-bit words. The last three are only in memory.
const PLACES = { COUNT: 0, MOVES: 1, DRAWS: 1 + (2 << 13), LOCK: 1 + (3 << 13), IS_BUSY: 2 + (3 << 13), HAS_THREAD: 3 + (3 << 13) };
const { COUNT, MOVES, DRAWS, IS_BUSY, HAS_THREAD } = PLACES;
const QUESTIONS = 1 + (3 << 13);
/** Starting the thread takes as long as writing about this many answers. */
const MOVES_BEFORE_THREAD = 4000;

/** Writes the answers from the index `start` on, and then their count. It also runs in the thread. */
const save = (writeSync, { file, words, places }, start, hasDraws) => {
  const write = (place, length) => writeSync(file, words, 4 * place, 4 * length, 4 * place);
  const count = Atomics.load(words, places.COUNT);
  write(places.MOVES + 2 * start, 2 * (count - start));
  if (hasDraws) write(places.DRAWS + start, count - start);
  writeSync(file, Int32Array.of(count), 0, 4, 4 * places.COUNT);
};

/** The lock keeps the thread from writing the answers of one batch while the next has begun. */
const withLock = ({ words, places }, work) => {
  while (Atomics.compareExchange(words, places.LOCK, 0, 1) !== 0) Atomics.wait(words, places.LOCK, 1, 0.05);
  work();
  Atomics.store(words, places.LOCK, 0);
};

const THREAD = `
  const { workerData: shared } = require("node:worker_threads");
  const { writeSync } = require("node:fs");
  (${(shared, withLock, saveAll) => {
    const { words, places } = shared;
    Atomics.store(words, places.HAS_THREAD, 1);
    for (;;) {
      Atomics.wait(words, places.IS_BUSY, 0);
      Atomics.wait(words, places.IS_BUSY, 1, 2);
      withLock(shared, () => Atomics.load(words, places.IS_BUSY) && saveAll());
    }
  }})(shared, ${withLock}, () => (${save})(writeSync, shared, 0, true));`;

exports.SharedFile = class {
  #total = 0;

  constructor(path) {
    this.words = new Int32Array(new SharedArrayBuffer(4 * (HAS_THREAD + 1)));
    this.shared = { file: openSync(path, "r+"), words: this.words, places: PLACES };
  }

  readQuestions(length) {
    const words = new Uint32Array(length);
    readSync(this.shared.file, words, 0, words.byteLength, 4 * QUESTIONS);
    return words;
  }

  beginBatch(count, hasDraws) {
    if (this.#total < MOVES_BEFORE_THREAD && this.#total + count >= MOVES_BEFORE_THREAD) this.#startThread();
    this.#total += count;
    this.hasDraws = hasDraws;
    // A native addon can crash the process with no warning.
    const hasAddon = Object.keys(Module._cache).some((file) => file.endsWith(".node"));
    this.collects = this.words[HAS_THREAD] === 1 && !hasAddon;
    Atomics.store(this.words, IS_BUSY, Number(this.collects));
    Atomics.notify(this.words, IS_BUSY);
  }

  /** `move` is absent after a fault. */
  add(index, move, hasDrawn) {
    const { words } = this;
    if (move) {
      words[MOVES + 2 * index] = move[0];
      words[MOVES + 2 * index + 1] = move[1];
    }
    words[DRAWS + index] = hasDrawn;
    Atomics.store(words, COUNT, index + 1);
    if (!this.collects) save(writeSync, this.shared, index, this.hasDraws);
  }

  endBatch() {
    withLock(this.shared, () => {
      if (this.collects) save(writeSync, this.shared, 0, this.hasDraws);
      this.words[IS_BUSY] = this.words[COUNT] = 0;
      save(writeSync, this.shared, 0, false);
    });
  }

  #startThread() {
    const saveAll = () => withLock(this.shared, () => save(writeSync, this.shared, 0, true));
    process.on("exit", saveAll);
    for (const name of ["abort", "kill", "reallyExit"]) {
      const plain = process[name].bind(process);
      process[name] = (...values) => (saveAll(), plain(...values));
    }
    try {
      const { Worker } = require("node:worker_threads");
      new Worker(THREAD, { eval: true, execArgv: [], workerData: this.shared }).on("error", () => {}).unref();
    } catch {
      // The thread cannot be started, so answers continue to be written one at a time.
    }
  }
};
