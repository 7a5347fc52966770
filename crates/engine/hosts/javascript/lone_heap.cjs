// Observes whether a function wants a game's one heap as a list or as a number.
//
// JavaScript raises no error for the wrong one: it computes nonsense. So the first call gets a list
// that notes how it is used. If that is never read, the function gets the number, and from then on a
// trap behind Number.prototype tells if it reads that as a list after all.
//
// A function that only makes JSON of its argument shows neither. It is called in both ways. Where
// the answers differ, the wrong one is that which it also gives for no position at all.

/** Thrown to end a call that is to be made again in another way. */
class Retry extends Error {}

const isListKey = (key) => key === "0" || (key in Array.prototype && !(key in Object.prototype));

exports.Retry = Retry;

exports.LoneHeap = class {
  /** "watched", "list" or "number"; or, while answers are compared, "trying number" or "trying nothing". */
  #way = "watched";
  #stones = 0;
  #isRead = false;
  #isCountedWith = false;
  #isSerialised = false;
  /** The answers that are being compared. */
  #toList = "";
  #toNumber = "";
  #watchedLists = new WeakSet();

  constructor() {
    // It refuses a proxy, and its copy must be watched too.
    const plain = globalThis.structuredClone;
    globalThis.structuredClone = (value, ...others) =>
      this.#watchedLists.has(value) ? this.#watchedList(this.#stones) : plain(value, ...others);
  }

  /** The first argument of a call. */
  argument(stones) {
    this.#stones = stones;
    this.#isRead = this.#isCountedWith = this.#isSerialised = false;
    if (this.#way === "number" || this.#way === "trying number") return stones;
    if (this.#way === "list") return [stones];
    return this.#way === "watched" ? this.#watchedList(stones) : null;
  }

  /** After a call that gave `move`, or none: whether it must be made again with another argument. */
  wasWrong(move) {
    const before = this.#way;
    if (before === "list" || (before === "number" && !this.#isRead)) return false;
    this.#goOnWith(this.#nextWay(String(move)));
    if (before === "trying number" && this.#way === "watched") return false;
    // Some built-ins refuse the watched list, and would take a plain one.
    return !(before === "watched" && this.#way === "list" && move);
  }

  #nextWay(answer) {
    if (this.#isCountedWith) return "number";
    if (this.#isRead) return "list";
    if (this.#way === "watched") {
      this.#toList = answer;
      return this.#isSerialised ? "trying number" : "number";
    }
    if (this.#way === "trying number") {
      this.#toNumber = answer;
      return answer === this.#toList ? "watched" : "trying nothing";
    }
    return answer === this.#toList || (answer !== this.#toNumber && this.#toList === "null") ? "number" : "list";
  }

  #watchedList(stones) {
    const toPrimitive = (hint) => {
      if (hint === "string") return String(stones);
      if (this.#isRead) return stones;
      this.#isCountedWith = true;
      throw new Retry();
    };
    // The list and the number make the same text, so making it shows nothing.
    const neutral = {
      [Symbol.toPrimitive]: toPrimitive,
      toString: () => String(stones),
      toJSON: () => ((this.#isSerialised = true), [stones]),
    };
    const get = (list, key) => {
      if (Object.hasOwn(neutral, key)) return neutral[key];
      this.#isRead ||= isListKey(key);
      return list[key];
    };
    const list = new Proxy([stones], { get });
    this.#watchedLists.add(list);
    return list;
  }

  #goOnWith(way) {
    this.#way = way;
    const trap = (_, key, receiver) => {
      if (receiver !== this.#stones || !isListKey(key)) return Reflect.get(Object.prototype, key, receiver);
      this.#isRead = true;
      throw new Retry();
    };
    const getsNumber = way === "number" || way === "trying number";
    Object.setPrototypeOf(Number.prototype, getsNumber ? new Proxy({}, { get: trap }) : Object.prototype);
  }
};
