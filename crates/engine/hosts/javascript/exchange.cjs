// The host's side of the exchange that the engine's players/protocol/mailbox.rs describes.
// Node cannot map memory, so the mailbox is read and written as a file.
const { readSync, writeSync } = require("node:fs");

const { answerOne } = require("./answering.cjs");
const chance = require("./chance.cjs");

// Where the parts of the mailbox begin, in words.
const ANSWERED = 0;
const ANSWERS = 16;
const QUESTIONS = ANSWERS + (2 << 14);
const DRAWS = QUESTIONS + (5 << 14);
const SEED_WORDS = 2;
const WORD_BYTES = 4;
const NEWLINE = 10;

const exit = process.exit.bind(process);

exports.Exchange = class {
  constructor(orders, replies, mailbox) {
    Object.assign(this, { orders, replies, mailbox });
  }

  readHello() {
    const chunks = [];
    while (chunks.at(-1)?.at(-1) !== NEWLINE) {
      const chunk = Buffer.alloc(1 << 16);
      const length = readSync(this.orders, chunk, 0, chunk.length, null);
      if (length === 0) exit(0);
      chunks.push(chunk.subarray(0, length));
    }
    return JSON.parse(Buffer.concat(chunks));
  }

  reply(fields) {
    writeSync(this.replies, `${JSON.stringify(fields)}\n`);
  }

  write(words, place) {
    writeSync(this.mailbox, words, 0, words.byteLength, WORD_BYTES * place);
  }

  /** With `hasRest`, a question also has the last move and the largest take of each heap. */
  *readQuestions(count, rules, hasRest) {
    const end = SEED_WORDS + (rules.heaps?.length ?? 3);
    const length = end + (hasRest ? 2 + (rules.heaps?.length ?? 1) : 0);
    const words = new Uint32Array(count * length);
    readSync(this.mailbox, words, 0, words.byteLength, WORD_BYTES * QUESTIONS);
    for (let start = 0; start < words.length; start += length) {
      const numbers = [];
      for (let at = start + SEED_WORDS; at < start + end; at++) numbers.push(words[at]);
      const lastTake = hasRest ? words[start + end + 1] : 0;
      const takeLimits = [];
      for (let at = start + end + 2; at < start + length; at++) takeLimits.push(words[at]);
      yield {
        seed: words[start + 1] * 2 ** 32 + words[start],
        numbers,
        heaps: rules.heaps ? numbers : [numbers[0]],
        lastMove: lastTake ? [words[start + end], lastTake] : null,
        takeLimits,
      };
    }
  }

  /** Answers batch after batch, until the orders end. */
  async serve(binding) {
    const order = new Uint32Array(1);
    const answered = new Uint32Array(1);
    const words = new Uint32Array(2);
    while (readSync(this.orders, order, 0, WORD_BYTES, null) === WORD_BYTES) {
      const draws = new Uint32Array(order[0]);
      let at = 0;
      for (const question of this.readQuestions(order[0], binding.rules, binding.takesRest)) {
        const { move, fault } = await answerOne(binding, question);
        if (fault) {
          if (fault.stderr) console.error(fault.stderr);
          this.reply({ at, ...fault });
        } else {
          words.set(move);
          this.write(words, ANSWERS + 2 * at);
        }
        draws[at] = chance.hasDrawn();
        answered[0] = ++at;
        this.write(answered, ANSWERED);
      }
      this.write(draws, DRAWS);
      this.reply({});
    }
  }
};

exports.exit = exit;
