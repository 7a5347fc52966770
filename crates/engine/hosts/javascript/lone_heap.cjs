// Observes whether a function wants a game's one heap as a list or as a number.
//
// JavaScript raises no error for the wrong one: it computes nonsense. So the first call gets a list
// that notes how it is used. If that is never read, the function gets the number, and from then on a
// trap behind Number.prototype tells if it reads that as a list after all.

/** Thrown to end a call that is to be made again in another way. */
class Retry extends Error {}

const isListKey = (key) => key === "0" || (key in Array.prototype && !(key in Object.prototype));

exports.Retry = Retry;

exports.LoneHeap = class {
  /** "watched", "list" or "number". */
  way = "watched";
  #stones = 0;
  #isRead = false;
  #isCountedWith = false;

  /** The first argument of a call. */
  argument(stones) {
    this.#stones = stones;
    this.#isRead = this.#isCountedWith = false;
    if (this.way === "list") return [stones];
    return this.way === "number" ? stones : this.#watchedList(stones);
  }

  /** After a call: whether it had the wrong kind of argument, and must be made again. */
  wasWrong({ gaveMove }) {
    const before = this.way;
    if (before === "watched" && this.#isRead && !this.#isCountedWith) this.#settleOn("list");
    else if (before === "watched") this.#settleOn("number");
    else if (before === "number" && this.#isRead) this.#settleOn("list");
    // Some built-ins, such as structuredClone, refuse the watched list.
    return before === "watched" ? this.way === "number" || !gaveMove : before !== this.way;
  }

  #watchedList(stones) {
    const toPrimitive = (hint) => {
      if (hint !== "number" || this.#isRead) return hint === "string" ? String(stones) : stones;
      this.#isCountedWith = true;
      throw new Retry();
    };
    const get = (list, key) => {
      if (key === Symbol.toPrimitive) return toPrimitive;
      if (key === "toJSON") return () => ((this.#isSerialised = true), [stones]);
      this.#isRead ||= isListKey(key);
      return list[key];
    };
    return new Proxy([stones], { get });
  }

  #isSerialised = false;

  #settleOn(way) {
    // A function that has only made text of its list may look that up in a table.
    const onlySerialised = this.way === "watched" && this.#isSerialised && !this.#isCountedWith;
    this.way = onlySerialised ? "list" : way;
    const trap = (_, key, receiver) => {
      if (receiver !== this.#stones || !isListKey(key)) return Reflect.get(Object.prototype, key, receiver);
      this.#isRead = true;
      throw new Retry();
    };
    const behind = this.way === "number" ? new Proxy({}, { get: trap }) : Object.prototype;
    Object.setPrototypeOf(Number.prototype, behind);
  }
};
