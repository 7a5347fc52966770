// Calling the bot's function with a question: its position, and then all the rest in one object.
const chance = require("./chance.cjs");
const { Unfillable } = require("./errors.cjs");
const { LoneHeap, Retry } = require("./lone_heap.cjs");
const { parametersOf } = require("./signature.cjs");

/** What the last parameter holds of the rules, under both styles of name. */
const ofRules = (rules) => ({
  rules,
  options: rules.options,
  rng: Math.random,
  max_take: rules.max_take,
  maxTake: rules.max_take,
  last_stone: rules.last_stone,
  lastStone: rules.last_stone,
  winner: rules.winner,
});

/** The referee gives the largest take of each heap, and the rules may list all takes. */
const legalMoves = (takeLimits, listed) => {
  const moves = [];
  takeLimits.forEach((limit, heap) => {
    for (let index = 0; ; index++) {
      const take = listed ? listed[index] : index + 1;
      if (!(take <= limit)) break;
      moves.push([heap, take]);
    }
  });
  return moves;
};

/** A fresh list of the takes, or null if they depend on the size of the heap. */
const allowedTakes = (rules) =>
  Number.isInteger(rules.max_take) ? Array.from({ length: rules.max_take }, (_, index) => index + 1) : rules.takes?.slice() ?? null;

/** Whether a function has a place for the rest. A default of its own, such as `memo = new Map()`, is left alone. */
const takesRest = (plain, place) =>
  plain.length > place || parametersOf(plain).slice(0, place + 1).some((text, at) =>
    text.startsWith("...") || (at === place && /=\s*\{\s*\}$/.test(text)));

exports.ofRules = ofRules;
exports.allowedTakes = allowedTakes;

exports.Binding = class {
  /** Whether the loading of one of the bot's files was stopped. */
  isHalfLoaded = false;

  /** Whether the function has been seen to count with its second parameter, which then gets max_take. */
  #takesLimit = false;
  #hasCountedWithRest = false;

  /** `onLastMove` is called whenever the function reads the last move. */
  constructor(method, rules, onLastMove) {
    this.method = method;
    this.rules = rules;
    this.takesRest = takesRest(method.plain, rules.heaps ? 1 : 3);
    this.loneHeap = rules.heaps?.length === 1 ? new LoneHeap() : null;
    this.Rest = this.#restClass(onLastMove);
  }

  /** Calls the function once. It may throw, or give a promise. */
  call(question) {
    chance.reseed(question.seed);
    const { heaps, numbers } = question;
    let given = [...numbers];
    if (this.rules.heaps) given = [this.loneHeap ? this.loneHeap.argument(heaps[0]) : given];
    if (this.#takesLimit) given.push(this.#limit());
    else if (this.takesRest) given.push(new this.Rest(question));
    return this.method.plain.apply(this.method.owner, given);
  }

  /** After a call that gave `move`, or none: whether it had the wrong kind of argument, and must be made again. */
  wasWrong(move) {
    if (this.#hasCountedWithRest && !this.#takesLimit) return (this.#takesLimit = true);
    return this.loneHeap?.wasWrong(move) ?? false;
  }

  #limit() {
    const name = parametersOf(this.method.plain)[1];
    const value = this.rules.options[name] ?? (Number.isInteger(this.rules.max_take) ? this.rules.max_take : null);
    if (value !== null) return value;
    throw new Unfillable(this.method.name, name);
  }

  /** The class of the last parameter. Its getters watch what the function reads, and compute no more than that. */
  #restClass(onLastMove) {
    const { rules, method } = this;
    const shared = ofRules(rules);
    class Rest {
      #question;

      constructor(question) {
        this.#question = question;
        this.stones = question.heaps.length === 1 ? question.heaps[0] : undefined;
        Object.assign(this, shared);
        for (const [name, getter] of Rest.#watched) Object.defineProperty(this, name, getter);
      }

      get moves() {
        return legalMoves(this.#question.takeLimits, rules.takes);
      }

      get takes() {
        return allowedTakes(rules);
      }

      /** They are properties of each instance, so that a copy of it has them too. */
      static #watched = Object.entries({
        seed() {
          chance.noteDraw();
          return this.#question.seed;
        },
        turn() {
          const [stones, mine, theirs] = this.#question.numbers;
          const position = rules.heaps ? { heaps: [...this.#question.heaps] } : { stones, mine, theirs };
          return { ...position, seed: this.seed };
        },
        lastMove() {
          onLastMove();
          chance.noteDraw();
          return this.#question.lastMove;
        },
        last_move() {
          return this.lastMove;
        },
      }).map(([name, get]) => [name, { get, enumerable: true, configurable: true }]);
    }
    if (method.isNamed && rules.heaps) {
      Rest.prototype[Symbol.toPrimitive] = (hint) => {
        if (hint === "string") return "[object Object]";
        this.#hasCountedWithRest = true;
        throw new Retry();
      };
    }
    return Rest;
  }
};
