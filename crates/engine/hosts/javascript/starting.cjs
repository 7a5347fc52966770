// Loading a bot that is a JavaScript function, and making the greeting that tells how that went.
const { allowedTakes, Binding, ofRules } = require("./binding.cjs");
const chance = require("./chance.cjs");
const { failure } = require("./errors.cjs");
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

/**
 * Gives the `greeting` and, if the bot is ready, its `binding`. `onLastMove` is
 * called whenever the function reads the last move.
 */
exports.start = async (entry, adapter, { host: job, ...rules }, onLastMove) => {
  Error.stackTraceLimit = 100;
  chance.reseed(job.start_seed);
  const loader = new Loader();
  const seen = { notes: loader.notes };
  const withSeen = (greeting) => {
    Object.assign(seen, { files: loader.allFiles(), may_be_program: job.may_be_program && loader.mayBeProgram() });
    return { ...greeting, seen };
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
    binding.isHalfLoaded = loader.hasStopped;
    if (setup) await runSetup(setup, rules, job.start_seed);
    if (!binding.takesRest && !setup) seen.option_names = [];
  } catch (error) {
    const refusal = failure("it cannot be imported", error);
    seen.lacks_function = refusal.lacksFunction;
    return { greeting: withSeen(refusal.greeting) };
  }
  Object.assign(seen, { shows_its_chance: true, reports_last_move: true, wants_take_limits: binding.takesRest });
  return { greeting: withSeen({ ready: true, wants: binding.takesRest ? ["last_move"] : [] }), binding };
};
