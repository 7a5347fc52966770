// The host's side of the protocol that the runner's transport/host.rs describes.

const { readSync, writeSync } = require("node:fs");
const { answerOne } = require("./answering.cjs");
const randomness = require("./randomness.cjs");

/** Standard input is the channel to the referee, both ways. */
const CHANNEL = 0;
const SEED_WORDS = 2;
const NEWLINE = 10;

const exit = process.exit.bind(process);

/** Reads at least one byte. Exits once the referee has closed the channel. */
const readSome = (buffer, offset) => {
  try {
    return readSync(CHANNEL, buffer, offset, buffer.byteLength - offset, null) || exit(0);
  } catch {
    // On Windows, the end of a pipe is an error.
    return exit(0);
  }
};

const readWords = (count) => {
  const words = new Uint32Array(count);
  for (let offset = 0; offset < words.byteLength; ) offset += readSome(words, offset);
  return words;
};

const reply = (fields) => writeSync(CHANNEL, `${JSON.stringify(fields)}\n`);

exports.readLine = () => {
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== NEWLINE) {
    const chunk = Buffer.alloc(1 << 16);
    chunks.push(chunk.subarray(0, readSome(chunk, 0)));
  }
  return JSON.parse(Buffer.concat(chunks));
};

const slice = (words, start, end) => {
  const numbers = [];
  for (let at = start; at < end; at++) numbers.push(words[at]);
  return numbers;
};

/** Answers batches of questions until the referee closes the channel. */
exports.serve = async (binding, shared) => {
  const { rules, order } = binding;
  const positionEnd = SEED_WORDS + (rules.heaps?.length ?? 3);
  const lastMoveEnd = positionEnd + (order.has_last_move ? 2 : 0);
  const length = lastMoveEnd + (order.has_take_limits ? rules.heaps?.length ?? 1 : 0);
  for (;;) {
    const [count, wantsDraws, reading] = readWords(3);
    const words = shared.readQuestions(count * length);
    shared.beginBatch(count, wantsDraws);
    for (let at = 0, start = 0; at < count; at++, start += length) {
      const rest = start + positionEnd;
      const numbers = slice(words, start + SEED_WORDS, rest);
      let answer = answerOne(binding, {
        seed: words[start + 1] * 2 ** 32 + words[start],
        numbers,
        heaps: rules.heaps ? numbers : [numbers[0]],
        lastMove: order.has_last_move && words[rest + 1] ? slice(words, rest, rest + 2) : null,
        takeLimits: slice(words, start + lastMoveEnd, start + length),
        reading,
      });
      if (answer instanceof Promise) answer = await answer;
      if (answer.fault?.stderr) console.error(answer.fault.stderr);
      if (answer.fault) reply({ at, ...answer.fault });
      shared.add(at, answer.move, randomness.hasDrawn());
    }
    shared.endBatch();
    reply({});
  }
};

exports.exit = exit;
exports.reply = reply;
