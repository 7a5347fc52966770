// A bot's exceptions as its author should see them, and reasons why it cannot play.
const { inspect } = require("node:util");

const LONGEST_SUMMARY = 300;
const LONGEST_TRACE = 8000;
const FOREIGN_FRAME = /^\s+at .*(<ishitori>|\[eval\]|node:)/;

/** An exception in one line. */
exports.summary = (error) => {
  const text = error instanceof Error ? `${error.name}: ${error.message}` : `Uncaught ${inspect(error)}`;
  return text.split("\n")[0].slice(0, LONGEST_SUMMARY);
};

/** An exception's stack, with the bot's frames alone. */
exports.trace = (error) => {
  const text = error instanceof Error ? inspect(error) : `Uncaught ${inspect(error)}`;
  const own = text.split("\n").filter((line) => !FOREIGN_FRAME.test(line));
  return own.join("\n").slice(0, LONGEST_TRACE);
};

/** The bot does not play. `greeting` tells the referee why. */
exports.Refusal = class {
  constructor(greeting, { lacksFunction = false } = {}) {
    this.greeting = greeting;
    this.lacksFunction = lacksFunction;
  }
};

/** Why the bot cannot start, when `what` has thrown. */
exports.failure = (what, error, hint = null) => {
  if (error instanceof exports.Refusal) return error;
  return new exports.Refusal({ error: `${what}: ${exports.summary(error)}`, hint, stderr: exports.trace(error) });
};
