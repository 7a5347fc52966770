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
const ownLine = (error) => {
  const stack = error instanceof Error ? String(error.stack).split("\n") : [];
  const own = stack.filter((line) => !line.includes("node_modules") && !FOREIGN_FRAME.test(line));
  const places = own.map((line) => PLACE.exec(line));
  const [, name, number] = places.find(Boolean) ?? [];
  if (!name) return null;
  const file = name.startsWith("file:") ? fileURLToPath(name) : name;
  return { file: path.basename(file), number: Number(number), code: codeAt(file, number) };
};

/** An exception in one line. */
const summary = (error) => {
  const text = error instanceof Error ? `${error.name}: ${error.message}` : `Uncaught ${inspect(error)}`;
  return text.split("\n")[0].slice(0, LONGEST_SUMMARY);
};

/** An exception's stack, with the bot's frames alone. */
const trace = (error) => {
  const text = error instanceof Error ? inspect(error) : `Uncaught ${inspect(error)}`;
  const own = text.split("\n").filter((line) => !FOREIGN_FRAME.test(line));
  return own.join("\n").slice(0, LONGEST_TRACE);
};

/** The report of an exception, whose detail begins with `lead`. The referee's asking/advice.rs describes the fields. */
exports.faultOf = (error, lead, topic, skipped) => ({ topic, detail: `${lead} ${summary(error)}`, stderr: trace(error), line: ownLine(error), skipped });

/** Thrown when the bot cannot start. */
exports.Refusal = class {
  constructor(fault) {
    this.fault = fault;
  }
};

exports.refusalOf = (error, lead, topic) => (error instanceof exports.Refusal ? error : new exports.Refusal(exports.faultOf(error, lead, topic)));
