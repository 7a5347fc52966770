// Loads a file, and prints its outline as a final line of JSON. Node cannot list a file's functions
// without running it. The runner's languages/outline.rs describes the fields.
const { realpathSync, writeSync } = require("node:fs");
const path = require("node:path");

const { Loader } = require("./loading.cjs");
const { findFunction, listFunctions } = require("./lookup.cjs");
const { parametersOf } = require("./signature.cjs");

const exit = process.exit.bind(process);

exports.main = async (file) => {
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  const loader = new Loader();
  const outline = {};
  try {
    await loader.load(file);
  } catch {
    outline.is_broken = true;
  }
  const loaded = loader.latest;
  if (loaded) {
    const found = listFunctions(loaded);
    const own = found.filter(({ isOwn }) => isOwn);
    outline.functions = own.map(({ name, value }) => ({ name, parameters: parametersOf(value).join(", ") }));
    outline.borrowed = found.filter(({ isOwn }) => !isOwn).map(({ name }) => name);
    // The function may be the default export, or `module.exports` itself.
    outline.variables = findFunction(loaded, "choose")?.shownAs ? ["choose"] : [];
  }
  // Use relative paths: the file may run in a copy of its folder, whose path the referee does not
  // know.
  const folder = path.dirname(realpathSync(file)) + path.sep;
  outline.uses = loader.files.map((other) => other.replace(folder, ""));
  outline.is_runnable = true;
  writeSync(1, `\n${JSON.stringify(outline)}\n`);
  exit(0);
};
