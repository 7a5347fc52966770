// Loads a file, and prints what it has as a last line of JSON. Node can tell that in no other way.
// The engine's players/languages/outline.rs describes the fields.
const { writeSync } = require("node:fs");

const { Loader } = require("./loading.cjs");
const { findUsual, listFunctions } = require("./lookup.cjs");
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
    // A file may export its function as all that it has.
    outline.variables = findUsual(loaded).nim?.name === "default" ? ["choose"] : [];
  }
  outline.uses = loader.files.filter((other) => other !== file);
  outline.may_be_program = loader.mayBeProgram();
  writeSync(1, `\n${JSON.stringify(outline)}\n`);
  exit(0);
};
