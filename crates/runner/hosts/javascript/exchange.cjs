// The host's side of the protocol that the runner's transport/host.rs describes.

const { readSync, writeSync } = require("node:fs");
const { answerOne } = require("./answers.cjs");
const randomness = require("./randomness.cjs");

/** Standard input is the channel to the referee, both ways. */
const CHANNEL = 0;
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

/** Answers batches of questions until the referee closes the channel. */
exports.serve = async (binding, shared) => {
  const length = binding.questionLength;
  for (;;) {
    const [count, wantsDraws, reading] = readWords(3);
    const words = shared.readQuestions(count * length);
    shared.beginBatch(count, wantsDraws);
    let at = 0;
    const announce = () => reply({ at });
    for (; at < count; at++) {
      let answer = answerOne(binding, binding.question(words, at * length, reading), announce);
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
