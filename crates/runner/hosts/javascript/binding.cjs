// Calls the bot's function with the arguments that the referee's `calls` module has chosen.
const randomness = require("./randomness.cjs");
const { parametersOf } = require("./signature.cjs");

const SEED_WORDS = 2;

const slice = (words, start, end) => {
  const numbers = [];
  for (let at = start; at < end; at++) numbers.push(words[at]);
  return numbers;
};

/** The values from the rules that go in a function's last parameter, in both snake_case and camelCase. */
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

/** `takeLimits` has the largest legal take of each heap, and `listed` the allowed takes if the rules list them. */
const legalMoves = (takeLimits, listed) => {
  const moves = [];
  for (let heap = 0; heap < takeLimits.length; heap++) {
    for (let index = 0; ; index++) {
      const take = listed ? listed[index] : index + 1;
      if (!(take <= takeLimits[heap])) break;
      moves.push([heap, take]);
    }
  }
  return moves;
};

/** A fresh list of the takes, or null if they depend on the size of the heap. */
const allowedTakes = (rules) =>
  Number.isInteger(rules.max_take) ? Array.from({ length: rules.max_take }, (_, index) => index + 1) : rules.takes?.slice() ?? null;

/** For each value name, a getter that takes a question. Reads of the seed and the last move are recorded. */
const gettersByWord = (rules, onLastMove) => {
  const seed = (question) => (randomness.noteDraw(), question.seed);
  const lastMove = (question) => (onLastMove(), randomness.noteDraw(), question.lastMove);
  return {
    heaps: (question) => question.heaps.slice(),
    stones: ({ heaps }) => (heaps.length === 1 ? heaps[0] : undefined),
    mine: ({ numbers }) => numbers[1],
    theirs: ({ numbers }) => numbers[2],
    moves: ({ takeLimits }) => legalMoves(takeLimits, rules.takes),
    takes: () => allowedTakes(rules),
    seed,
    turn: (question) => {
      const [stones, mine, theirs] = question.numbers;
      return { ...(rules.heaps ? { heaps: [...question.heaps] } : { stones, mine, theirs }), seed: seed(question) };
    },
    lastMove,
    last_move: lastMove,
  };
};

/** The class of a function's last argument, an object with all other values. Its getters compute them lazily. */
const restClass = (rules, getters) => {
  const shared = ofRules(rules);
  return class Rest {
    #question;

    constructor() {
      Object.assign(this, shared);
      for (const [name, getter] of Rest.#own) Object.defineProperty(this, name, getter);
    }

    static at(rest, question) {
      rest.#question = question;
      rest.stones = getters.stones(question);
      if (!rules.heaps) [, rest.mine, rest.theirs] = question.numbers;
      return rest;
    }

    get heaps() {
      return rules.heaps && getters.heaps(this.#question);
    }

    get moves() {
      return getters.moves(this.#question);
    }

    get takes() {
      return getters.takes();
    }

    /** These getters are own properties of each instance, so that a copy such as `{...rest}` has them too. */
    static #own = ["seed", "turn", "lastMove", "last_move"].map((name) => {
      const get = function () {
        return getters[name](this.#question);
      };
      return [name, { get, enumerable: true, configurable: true }];
    });
  };
};

exports.ofRules = ofRules;
exports.allowedTakes = allowedTakes;

exports.Binding = class {
  /** The first note on code of the bot's that was not run. */
  skipped;

  /** `onLastMove` is called whenever the function reads the last move. */
  constructor(method, rules, order, onLastMove) {
    Object.assign(this, { method, rules, order });
    this.positionEnd = SEED_WORDS + (rules.heaps?.length ?? 3);
    this.lastMoveEnd = this.positionEnd + (order.has_last_move ? 2 : 0);
    this.questionLength = this.lastMoveEnd + (order.has_take_limits ? rules.heaps?.length ?? 1 : 0);
    const getters = gettersByWord(rules, onLastMove);
    const Rest = restClass(rules, getters);
    const getterOf = (word, index) => {
      if (Object.hasOwn(rules.options, word)) return () => rules.options[word];
      if (word !== "rest") return getters[word] ?? ((value) => () => value)(ofRules(rules)[word]);
      // A function that destructures the object cannot keep or change it, so one instance is
      // reused.
      const only = parametersOf(method.plain)[index]?.startsWith("{") ? new Rest() : null;
      return (question) => Rest.at(only ?? new Rest(), question);
    };
    this.readings = order.readings.map((words) => words.map(getterOf));
  }

  /** The question whose words begin at the index `start`. */
  question(words, start, reading) {
    const rest = start + this.positionEnd;
    const numbers = slice(words, start + SEED_WORDS, rest);
    return {
      seed: words[start + 1] * 2 ** 32 + words[start],
      numbers,
      heaps: this.rules.heaps ? numbers : [numbers[0]],
      lastMove: this.order.has_last_move && words[rest + 1] ? slice(words, rest, rest + 2) : null,
      takeLimits: slice(words, start + this.lastMoveEnd, start + this.questionLength),
      reading,
    };
  }

  /** Calls the function once. It may throw, or return a promise. */
  call(question) {
    randomness.reseed(question.seed);
    return this.method.plain.apply(this.method.owner, this.readings[question.reading].map((get) => get(question)));
  }
};
