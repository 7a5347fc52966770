// Decides which function of a bot is called, and with which values. It follows `calls/readings.rs` and
// `calls/trial.rs` of the referee, for Python and JavaScript.
/* exported readingsOf, callOrder, isBetterPlay */

const WORDS = "heaps stones mine theirs max_take last_stone winner takes moves rng seed options last_move rules turn".split(" ");
const PARITY_ORDER = ["stones", "mine", "theirs"];

const hasPosition = (reading) => reading.some((word) => ["heaps", "stones", "moves", "turn"].includes(word));
const wordOf = ({ name }) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const isRequired = (parameter) => !parameter.default;

class SignatureReader {
  constructor(signature, language, { named }, values) {
    const isNamed = named?.name === signature.name;
    Object.assign(this, { signature, values, isNamed, isPython: language === "python", declared: isNamed && named.parameters });
    const required = signature.parameters.filter(isRequired);
    const isHolding = (word) => PARITY_ORDER.indexOf(word) > 0;
    const unknown = required.filter((each) => !this.#isKnown(each) && !each.accepts);
    this.hasParityName = ["choose_parity", "chooseParity"].includes(signature.name);
    this.isForParity = this.declared
      ? this.declared.some(isHolding)
      : this.hasParityName || required.some(({ name }) => isHolding(name)) || (isNamed && unknown.length >= 3);
  }

  #isKnown(parameter) {
    return this.values.options.includes(parameter.name) || WORDS.includes(wordOf(parameter));
  }

  #typeOf(word) {
    return Object.hasOwn(this.values.types, word) ? this.values.types[word] : null;
  }

  #canPass(index, word) {
    const parameter = this.signature.parameters[index];
    if (word === "_") return Boolean(parameter?.default);
    const type = word === "rest" && !this.isPython ? "object" : this.#typeOf(word);
    return type !== null && (!parameter?.accepts || [parameter.accepts, "null"].includes(type));
  }

  readings() {
    const { parameters, is_variadic: isVariadic } = this.signature;
    if (this.declared) {
      const { length } = this.declared;
      const hasRoom = isVariadic || (length >= parameters.filter(isRequired).length && length <= parameters.length);
      return hasRoom && this.declared.every((word, index) => this.#canPass(index, word)) ? [this.declared] : [];
    }
    if (this.values.is_parity ? !this.isPython && !this.isForParity : this.isForParity && !(this.isNamed && this.hasParityName)) return [];
    const value = (word) => (word === "stones" ? "heaps" : word);
    const isAskedFor = (word, index) => wordOf(parameters[index]) === word;
    let all = [[]];
    for (const index of parameters.keys()) {
      const repeats = (start, word) =>
        word !== "_" && start.some((other, at) => value(other) === value(word) && !(isAskedFor(other, at) && isAskedFor(word, index)));
      all = all.flatMap((start) => this.#candidates(index).flatMap((word) => (repeats(start, word) ? [] : [[...start, word]])));
    }
    const guessesCap = (reading) => reading.some((word, index) => word === "max_take" && !isAskedFor(word, index));
    return all.some(hasPosition) ? all.filter(hasPosition) : all.filter((reading) => !guessesCap(reading));
  }

  #candidates(index) {
    const parameter = this.signature.parameters[index];
    const word = wordOf(parameter);
    const type = this.#typeOf(word);
    let words;
    if (this.values.options.includes(parameter.name)) words = [parameter.name];
    else if (type && parameter.default && !["null", type].includes(parameter.default)) words = ["_"];
    else if (!this.isPython && ["heaps", "stones"].includes(word)) words = [word, word === "heaps" ? "stones" : "heaps"];
    else if (!this.isPython && type === "object" && index > 0) words = word === "turn" ? ["rest"] : ["rest", word];
    else if (type) words = [word];
    else words = this.#isKnown(parameter) ? ["_"] : this.#guesses(index);
    const mayBeLeftOut = !this.isPython && this.signature.name === "choose" && index > 1 && !this.#isKnown(parameter) && isRequired(parameter);
    return [...words.filter((each) => this.#canPass(index, each)), ...(mayBeLeftOut ? ["_"] : [])];
  }

  #guesses(index) {
    const parameter = this.signature.parameters[index];
    const inParity = this.isForParity ? PARITY_ORDER.slice(index, index + 1) : [];
    const position = this.values.is_parity ? inParity : this.isPython ? ["heaps", "stones"] : ["stones", "heaps"];
    const rest = index > 0 ? ["rest"] : [];
    const cap = this.#typeOf("max_take") === "number" ? ["max_take"] : [];
    if (parameter.is_keyword_only) return ["_"];
    if (isRequired(parameter)) return this.values.is_parity ? [...position, ...rest, ...cap] : [...rest, ...position, ...cap];
    if (parameter.default === "object" && index > 0 && !this.isPython) return rest;
    return index === 0 ? [...position, "_"] : ["_"];
  }
}

/** The index of the function that plays, and all its readings; or null if no function has any. */
function readingsOf({ language, signatures }, wanted, values) {
  const readers = signatures.map((signature) => new SignatureReader(signature, language, wanted, values));
  const rank = (reader) => (reader.isForParity === values.is_parity ? 0 : 2) + (reader.isNamed ? 0 : 1);
  const reader = [...readers].sort((a, b) => rank(a) - rank(b)).find((each) => each.readings().length > 0);
  return reader ? { index: readers.indexOf(reader), signature: reader.signature, all: reader.readings() } : null;
}

/** What the host is told to call, and whether it can watch all that a move depends on. */
function callOrder({ index, signature, all }) {
  const usesAny = (...words) => all.some((reading) => reading.some((word, at) => words.includes(word) && !signature.parameters[at]?.is_unused));
  return {
    order: { function: index, readings: all, has_last_move: usesAny("last_move", "rest"), has_take_limits: usesAny("moves", "rest") },
    reportsRandomness: !usesAny("seed", "turn", "last_move"),
    readsLastMove: usesAny("last_move"),
  };
}

/** A play is a list of counts, in the order in which they decide. */
function isBetterPlay(play, other) {
  const at = play.findIndex((count, index) => count !== other[index]);
  return play[at] > other[at];
}
