// Starts a bot that is a JavaScript function, greets the referee for it, and serves it.
const { Exchange, exit } = require("./exchange.cjs");
const { start } = require("./starting.cjs");

exports.main = async (entry, _root, adapter, ...descriptors) => {
  // A print that waited for the event loop would never appear.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
  const exchange = new Exchange(...descriptors.map(Number));
  let hasReadLastMove = false;
  const onLastMove = () => {
    if (!hasReadLastMove) exchange.reply({ reads: "last_move" });
    hasReadLastMove = true;
  };
  const { greeting, binding } = await start(entry, adapter, exchange.readHello(), onLastMove);
  exchange.reply(greeting);
  if (!binding) exit(1);
  await exchange.serve(binding);
  exit(0);
};
