// Finding the bot's function in its file.
const path = require("node:path");

const { failure, Refusal } = require("./errors.cjs");
const { readSource } = require("./loading.cjs");

const SETUP = "setupBot";
const IDENTIFIERS = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;

const asMethod = ({ owner, value }, name) => (typeof value === "function" ? { name, owner, plain: value } : null);

/** A function by a name such as `best` or `Agent.best`, with the object that is its `this`. */
const findNamed = (loaded, name) => {
  const [first, ...rest] = name.split(".");
  let { owner, value } = loaded.find(first);
  for (const part of rest) {
    // A constructor may give its instance the method, so any that is not static counts.
    const isClass = typeof value === "function" && value.prototype && value[part] === undefined;
    try {
      owner = isClass ? new value() : value;
    } catch (error) {
      const hint = "if it needs arguments, make it in an adapter: see `referee new adapter`";
      throw failure(`\`new ${value.name}()\` cannot be made`, error, hint, "see that it needs no arguments");
    }
    value = owner?.[part];
  }
  return asMethod({ owner, value }, name);
};

/** The functions of the usual names, by their game. A file may also export one as all that it has. */
const findUsual = (loaded) => ({
  nim: findNamed(loaded, "choose") ?? asMethod({ value: loaded.exported?.default ?? loaded.exported }, "default"),
  parity: findNamed(loaded, "chooseParity") ?? findNamed(loaded, "choose_parity"),
});

/** The file's functions and its classes' methods. Any word of its text may be the name of one. */
const listFunctions = (loaded) => {
  const source = readSource(loaded.file);
  const found = [];
  const add = (name, value) => found.push({ name, value, isOwn: source.includes(String(value)) });
  for (const name of new Set(source.match(IDENTIFIERS))) {
    const { value } = loaded.find(name);
    const isNodes = name === "require" || value === globalThis[name] && !source.includes(String(value));
    if (typeof value !== "function" || isNodes) continue;
    const members = Object.entries(Object.getOwnPropertyDescriptors(value.prototype ?? {}));
    const methods = members.filter(([key, member]) => key !== "constructor" && typeof member.value === "function");
    if (methods.length === 0) add(name, value);
    for (const [key, member] of methods) add(`${name}.${key}`, member.value);
  }
  return found;
};

/** The function that is `named`, or else, if that is allowed, the usual one for a game. */
exports.findFunction = (loaded, game, named, mayBeUsual) => {
  const own = named && findNamed(loaded, named);
  const byGame = mayBeUsual ? findUsual(loaded) : {};
  if (own) byGame[own.plain.length >= 3 ? "parity" : "nim"] = { ...own, isNamed: true };
  if (byGame[game]) return byGame[game];
  if (byGame.nim || byGame.parity) {
    const needed = game === "nim" ? "choose(heaps)" : "chooseParity(stones, mine, theirs)";
    const reason = `it has no function like \`${needed}\``;
    const hint = own && game === "nim" ? "call it from an adapter, which `referee new adapter` writes" : null;
    throw new Refusal({ ready: false, reason, hint, student_hint: "" });
  }
  const file = path.basename(loaded.file);
  const wanted = named ?? "choose";
  const names = listFunctions(loaded).flatMap(({ name, isOwn }) => (isOwn ? [name] : []));
  let hint = `write \`function ${wanted.split(".").at(-1)}(heaps)\` and return [heap, take]`;
  let studentHint = hint;
  if (names.length > 0) {
    const listed = names.slice(0, 20).join(", ");
    studentHint += `; or give that name to one that it has (${listed})`;
    hint += `; or name one that it has (${listed}), as in ${file}:${names[0]}`;
  }
  const greeting = { error: `${file} has no function \`${wanted}\``, hint, student_hint: studentHint };
  throw new Refusal(greeting, { lacksFunction: true });
};

/** The `setupBot` beside a function, or null. */
exports.findSetup = (loaded, { owner }) =>
  asMethod({ owner, value: owner?.[SETUP] }, SETUP) ?? findNamed(loaded, SETUP) ?? findNamed(loaded, "setup_bot");

exports.findUsual = findUsual;
exports.listFunctions = listFunctions;
