// Finding functions in a bot's file.
const { refusalOf } = require("./errors.cjs");
const { readSource } = require("./loading.cjs");

const SETUP = "setupBot";
const IDENTIFIERS = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;

const asMethod = ({ owner, value }, name) => (typeof value === "function" ? { name, owner, plain: value } : null);

/** A function by a name such as `best` or `Agent.best`, with the object that is its `this`. */
const findNamed = (loaded, name) => {
  const [first, ...rest] = name.split(".");
  let { owner, value } = loaded.find(first);
  for (const part of rest) {
    // A constructor may assign the method to its instance, so instantiate unless the method is
    // static.
    const isClass = typeof value === "function" && value.prototype && value[part] === undefined;
    try {
      owner = isClass ? new value() : value;
    } catch (error) {
      throw refusalOf(error, `\`new ${value.name}()\` cannot be made:`, "constructor");
    }
    value = owner?.[part];
  }
  return asMethod({ owner, value }, name);
};

/** Finds a function by name. `choose` may also be the default export, or `module.exports` itself. */
exports.findFunction = (loaded, name) => {
  const only = name === "choose" && asMethod({ value: loaded.exported?.default ?? loaded.exported }, name);
  return findNamed(loaded, name) ?? (only ? { ...only, shownAs: "default" } : null);
};

/** The file's functions and its classes' methods. Every identifier in the source is tried as a name. */
exports.listFunctions = (loaded) => {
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

/** The `setupBot` of the function's owner or of its file, or null. */
exports.findSetup = (loaded, { owner }) =>
  asMethod({ owner, value: owner?.[SETUP] }, SETUP) ?? findNamed(loaded, SETUP) ?? findNamed(loaded, "setup_bot");
