// Formats a bot's exceptions for its author, and reports why a bot cannot play.
const fs = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");

const LONGEST_SUMMARY = 300;
const LONGEST_TRACE = 8000;
// A frame is "  at name (place)" or, in the handout's page in Firefox, "name@place".
const FOREIGN_FRAME = /^(\s+at |\S*@).*(<ishitori>|data:text|\[eval\]|node:|eval at |LoadedFile\.)/;
// The file and the line of a frame, or of the heading that a syntax error's stack begins with.
const PLACE = /^(?:\s+at (?:async )?(?:.*? \()?|[^\s/\\]*@)?((?:file:\/\/|[A-Za-z]:)?[/\\].*?):(\d+)(?::\d+\)?)?$/;

const linesOfFiles = new Map();

const codeAt = (file, number) => {
  try {
    if (!linesOfFiles.has(file)) linesOfFiles.set(file, fs.readFileSync(file, "utf8").split("\n"));
    return linesOfFiles.get(file)[number - 1].trim().slice(0, LONGEST_SUMMARY).replace(/\p{Cs}/u, "");
  } catch {
    return "";
  }
};

/** The innermost line of the bot's own code in an exception's stack, or null. */
exports.ownLine = (error) => {
  const stack = error instanceof Error ? String(error.stack).split("\n") : [];
  const own = stack.filter((line) => !line.includes("node_modules") && !FOREIGN_FRAME.test(line));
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
  return "all that is outside a function runs when the file is loaded: fix that line, or take it out";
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

/** Thrown when the bot cannot play. `greeting` is the handshake reply that tells the referee why. */
exports.Refusal = class {
  constructor(greeting) {
    this.greeting = greeting;
  }
};

/**
 * Why the bot cannot start, when `what` has thrown. For students, `studentHint` replaces a `hint`
 * that only a teacher can follow.
 */
exports.failure = (what, error, hint = null, studentHint = null) => {
  if (error instanceof exports.Refusal) return error;
  const evidence = { stderr: exports.trace(error), line: exports.ownLine(error) };
  return new exports.Refusal({ error: `${what}: ${exports.summary(error)}`, hint, student_hint: studentHint, ...evidence });
};
