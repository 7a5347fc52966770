// Starts a bot that is a JavaScript function, greets the referee for it, and serves it.
const { allowedTakes, Binding, ofRules } = require("./binding.cjs");
const chance = require("./chance.cjs");
const { failure } = require("./errors.cjs");
const { Exchange, exit } = require("./exchange.cjs");
const { Loader } = require("./loading.cjs");
const { findFunction, findSetup } = require("./lookup.cjs");
const { parametersOf } = require("./signature.cjs");

const runSetup = async (setup, rules, seed) => {
  try {
    await setup.plain.call(setup.owner, { ...ofRules(rules), takes: allowedTakes(rules), seed });
  } catch (error) {
    throw failure(`\`${setup.name}\` failed`, error);
  }
};

/** A loose file has no `root`, and a folder with an adapter may have no `entry`. */
exports.main = async (entry, root, adapter, ...descriptors) => {
  // A print that waited for the event loop would never appear.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
  Error.stackTraceLimit = 100;
  const exchange = new Exchange(...descriptors.map(Number));
  const { host: job, ...rules } = exchange.readHello();
  chance.reseed(job.start_seed);
  const loader = new Loader();
  const seen = { notes: loader.notes };
  const greet = (greeting) => {
    Object.assign(seen, { files: loader.allFiles(), may_be_program: job.may_be_program && loader.mayBeProgram() });
    exchange.reply({ ...greeting, seen });
  };

  let hasReadLastMove = false;
  const onLastMove = () => {
    if (!hasReadLastMove) exchange.reply({ reads: "last_move" });
    hasReadLastMove = true;
  };
  let binding;
  try {
    const loaded = adapter ? await loader.loadAdapter(adapter, entry) : await loader.load(entry);
    const method = findFunction(loaded, rules.heaps ? "nim" : "parity", job.function, job.may_be_usual);
    seen.function = method.name;
    binding = new Binding(method, rules, onLastMove);
    if (method.plain.length === 0 && parametersOf(method.plain).length === 0) {
      const advice = "an adapter can put the position where it looks";
      loader.notes.push(`\`${method.name}\` has no parameter for the position, so it moves without seeing it; ${advice}`);
    }
    const setup = findSetup(loaded, method);
    loader.isLoading = false;
    if (setup) await runSetup(setup, rules, job.start_seed);
    if (!binding.takesRest && !setup) seen.option_names = [];
  } catch (error) {
    const refusal = failure("it cannot be imported", error);
    seen.lacks_function = refusal.lacksFunction;
    greet(refusal.greeting);
    exit(1);
  }
  Object.assign(seen, { shows_its_chance: true, reports_last_move: true, wants_take_limits: binding.takesRest });
  greet({ ready: true, wants: binding.takesRest ? ["last_move"] : [] });
  await exchange.serve(binding);
  exit(0);
};
