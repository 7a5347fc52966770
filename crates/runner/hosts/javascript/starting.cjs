// The two steps in which a bot that is a JavaScript function starts. Each ends with a handshake
// reply, called a greeting.
const path = require("node:path");

const { allowedTakes, Binding, ofRules } = require("./binding.cjs");
const randomness = require("./randomness.cjs");
const { refusalOf } = require("./errors.cjs");
const { Loader } = require("./loading.cjs");
const { findFunction, findSetup, listFunctions } = require("./lookup.cjs");
const { describe, innerNames } = require("./signature.cjs");

exports.Bot = class {
  constructor({ host: job, ...rules }) {
    Error.stackTraceLimit = 100;
    randomness.reseed(job.start_seed);
    Object.assign(this, { job, rules, loader: new Loader() });
    this.seen = { notes: this.loader.notes };
  }

  /** Loads the bot, and describes its functions. */
  load(entry, adapter) {
    return this.#greeting("it cannot be imported:", "import", async () => {
      const { job, loader, rules } = this;
      const loaded = (this.loaded = adapter ? await loader.loadAdapter(adapter, entry) : await loader.load(entry));
      this.functions = job.functions.map((name) => findFunction(loaded, name)).filter(Boolean);
      // Listing the others takes long, and they only matter to the advice on a missing function.
      const hasOneForGame = this.functions.some(({ name }) => /parity/i.test(name) === !rules.heaps);
      const own = hasOneForGame ? [] : listFunctions(loaded).filter(({ isOwn }) => isOwn);
      this.seen.functions = {
        language: "javascript",
        file: path.basename(loaded.file),
        signatures: this.functions.map((method) => describe(method, rules.heaps ? 1 : 3)),
        defined: own.map(({ name }) => name),
        nested: own.flatMap(({ name, value }) => innerNames(value).map((inner) => [inner, name])),
      };
    });
  }

  /** Prepares the call that the referee has chosen, and runs the bot's setup. `onLastMove` is as in a Binding. */
  bind(order, onLastMove) {
    const { job, loader, rules } = this;
    const method = this.functions[order.function];
    const setup = findSetup(this.loaded, method);
    this.binding = new Binding(method, rules, order, onLastMove);
    this.binding.skipped = loader.skipped;
    loader.isLoading = false;
    if (setup) this.seen.setup_parameters = ["options"];
    const rest = setup && { ...ofRules(rules), takes: allowedTakes(rules), seed: job.start_seed };
    return this.#greeting(`\`${setup?.name}\` failed:`, "start", () => setup?.plain.call(setup.owner, rest));
  }

  async #greeting(lead, topic, step) {
    let greeting = { ready: true };
    try {
      await step();
    } catch (error) {
      greeting = { fault: refusalOf(error, lead, topic).fault };
    }
    return { ...greeting, seen: { ...this.seen, files: this.loader.allFiles() } };
  }
};
