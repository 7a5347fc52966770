// A bot's exceptions as its author should see them, and reasons why it cannot play.
const fs = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");

const LONGEST_SUMMARY = 300;
const LONGEST_TRACE = 8000;
const FOREIGN_FRAME = /^\s+at .*(<ishitori>|data:text|\[eval\]|node:|eval at |LoadedFile\.)/;
// The file and the line of a frame, or of the heading that a syntax error's stack begins with.
const PLACE = /^(?:\s+at (?:async )?(?:.*? \()?)?((?:file:\/\/)?\/.*?):(\d+)(?::\d+\)?)?$/;

const linesOfFiles = new Map();

const codeAt = (file, number) => {
  try {
    if (!linesOfFiles.has(file)) linesOfFiles.set(file, fs.readFileSync(file, "utf8").split("\n"));
    return linesOfFiles.get(file)[number - 1].trim().slice(0, LONGEST_SUMMARY).replace(/\p{Cs}/u, "");
  } catch {
    return "";
  }
};

/** The last line of the bot's own code on the way to an exception, or null. */
exports.ownLine = (error) => {
  const stack = error instanceof Error ? String(error.stack).split("\n") : [];
  const own = stack.filter((line) => !line.includes("/node_modules/") && !FOREIGN_FRAME.test(line));
  const places = own.map((line) => PLACE.exec(line));
  const [, name, number] = places.find(Boolean) ?? [];
  if (!name) return null;
  const file = name.startsWith("file:") ? fileURLToPath(name) : name;
  return { file: path.basename(file), number: Number(number), code: codeAt(file, number) };
};

/** What the author can do about an exception that loading a file has thrown. */
exports.adviceOnImport = (error) => {
  if (error instanceof SyntaxError) return "look for a missing bracket, comma or quote, in that line or the one before it";
  if (error instanceof ReferenceError) {
    return "check the spelling of that name; a bot runs in Node, which has no `window`, `document` or `prompt`";
  }
  if (String(error?.code).endsWith("MODULE_NOT_FOUND")) {
    return "that module is neither among the bot's files nor installed here: check its spelling, hand its file in with the bot, or do without it";
  }
  return "all that is outside a function runs when the file is loaded: mend that line, or take it out";
};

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

/** Thrown at a function that uses a parameter for which the referee has no value. */
exports.Unfillable = class extends TypeError {
  constructor(method, parameter) {
    super(`\`${method}\` counts with \`${parameter}\`, which the referee cannot fill`);
    this.advice = {
      hint: `set --max-take or --option ${parameter}=VALUE, or call it from an adapter`,
      student_hint: "these rules have no one limit on a take, so leave that parameter out",
    };
  }
};

/** The bot does not play. `greeting` tells the referee why. */
exports.Refusal = class {
  constructor(greeting, { lacksFunction = false } = {}) {
    this.greeting = greeting;
    this.lacksFunction = lacksFunction;
  }
};

/** Why the bot cannot start, when `what` has thrown. A `studentHint` stands in for a hint that only a teacher can follow. */
exports.failure = (what, error, hint = null, studentHint = null) => {
  if (error instanceof exports.Refusal) return error;
  const evidence = { stderr: exports.trace(error), line: exports.ownLine(error) };
  return new exports.Refusal({ error: `${what}: ${exports.summary(error)}`, hint, student_hint: studentHint, ...evidence });
};
