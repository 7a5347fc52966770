// Runs one module of this folder by its name.
//
// Arguments: SOURCES MODULE, and then those of the module's `main`. SOURCES is a file of JSON with
// the text of each module. The code is wrapped in a block, since the top level of `node -e` is the
// global scope, which the bot shares.
{
  const vm = require("node:vm");
  const [sources, first, ...rest] = process.argv.slice(1);
  const texts = JSON.parse(require("node:fs").readFileSync(sources, "utf8"));
  const modules = new Map();
  const load = (path) => {
    if (!path.startsWith("./")) return require(path);
    if (!modules.has(path)) {
      modules.set(path, {});
      const name = path.slice(2, -".cjs".length);
      const settings = { filename: `<ishitori>/${name}.cjs` };
      vm.compileFunction(texts[name], ["exports", "require"], settings)(modules.get(path), load);
    }
    return modules.get(path);
  };
  // Only code that Node itself has compiled may import a module. Node gets its source from a hook.
  modules.set("./importing.cjs", { importModule: (url) => import(url) });
  load(`./${first}.cjs`).main(...rest);
}
