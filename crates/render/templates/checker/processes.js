// The workers that a bot runs in. Each serves one bot once, as a process of the referee's does.
/* exported Process, Processes */

class Process {
  #worker;
  /** Hears the next message that is meant for whoever waits. */
  #hear = () => {};
  /** Hears of printing, and of what the browser lacks or does otherwise. */
  listener = {};

  constructor(workerSource, runtime) {
    // A page that was opened as a file can start a module only from such an address.
    this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(workerSource)}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      const news = ["printed", "lacks", "differs"].find((key) => key in data);
      if (news) this.listener[news]?.(data[news]);
      else this.#hear(data);
    };
    this.#worker.onerror = (event) => this.#hear({ failure: event.message ?? "the browser refused to start a worker" });
    this.prepared = this.#exchange({ prepare: runtime }, null, (reply) => reply);
  }

  /**
   * Sends a message, and passes each reply to `take` until that returns something. A failure ends
   * the exchange too, and so does a silence of `limit` milliseconds.
   */
  #exchange(message, limit, take) {
    return new Promise((resolve) => {
      let timer;
      const wait = () => limit && (timer = setTimeout(() => this.#hear({ isLate: true }), limit));
      this.#hear = (reply) => {
        clearTimeout(timer);
        const outcome = reply.failure || reply.isLate || reply.isEnded ? reply : take(reply);
        if (!outcome) return wait();
        this.#hear = () => {};
        resolve(outcome);
      };
      this.#worker.postMessage(message);
      wait();
    });
  }

  /** Sends {start} or {order}. Gives {greeting}, {failure} or {isLate}. */
  start(message, limit) {
    return this.#exchange(message, limit, (reply) => reply);
  }

  /** Passes each answer to `hear`. Gives {failure} or {isLate} if the next one never came. */
  ask(questions, limit, hear) {
    let left = questions.length;
    return this.#exchange({ questions }, limit, ({ answer }) => {
      hear(answer);
      return --left === 0 && {};
    });
  }

  end() {
    this.#worker.terminate();
    this.#hear({ isEnded: true });
  }
}

/** Hands out processes of one language, and keeps the next one prepared. */
class Processes {
  #spare;

  constructor(workerSource, runtime) {
    this.make = () => new Process(workerSource, runtime);
    this.#spare = this.make();
  }

  /** A process, which may not be prepared yet. */
  take() {
    const taken = this.#spare;
    this.#spare = this.make();
    return taken;
  }
}
