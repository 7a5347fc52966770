// Starts a bot that is a JavaScript function, completes the handshake with the referee, and answers
// its questions.
const { exit, readLine, reply, serve } = require("./exchange.cjs");
const { SharedFile } = require("./shared_file.cjs");
const { Bot } = require("./starting.cjs");

const greet = (greeting) => {
  reply(greeting);
  if (!greeting.ready) exit(1);
};

exports.main = async (entry, _root, adapter) => {
  // Make output synchronous: the host blocks the event loop, so queued output would never appear.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
  const hello = readLine();
  const shared = new SharedFile(hello.host.shared_file);
  let hasReadLastMove = false;
  const onLastMove = () => {
    if (!hasReadLastMove) reply({ reads: "last_move" });
    hasReadLastMove = true;
  };
  const bot = new Bot(hello);
  greet(await bot.load(entry, adapter));
  greet(await bot.bind(readLine(), onLastMove));
  await serve(bot.binding, shared);
};
