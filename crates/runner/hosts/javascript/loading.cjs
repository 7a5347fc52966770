// Loads a bot's own files as Node would, but stops where a file starts an interactive game.
const fs = require("node:fs");
const Module = require("node:module");
const { devNull } = require("node:os");
const path = require("node:path");
const { PassThrough } = require("node:stream");
const { fileURLToPath, pathToFileURL } = require("node:url");
const vm = require("node:vm");

const { importModule } = require("./importing.cjs");
const { Refusal } = require("./errors.cjs");

const SCRIPT_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const TERMINALS = [0, "/dev/stdin", "/dev/tty"];
// Prepended to a file's source. It gives the host an `eval` in the file's scope, so that the bot
// need not export anything.
const OPENING = "__ishitori(function () { return eval(arguments[0]); });";

/** Thrown to end the loading of a file, which has started an interactive game or has exited. */
class Stop extends Error {}

const readSource = (file) => fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");

/** Why Node's parser refuses some text as a script, or null if it accepts it. */
const errorAsScript = (source, filename) => {
  try {
    vm.compileFunction(source, SCRIPT_PARAMETERS, { filename });
    return null;
  } catch (error) {
    return error;
  }
};

const isScript = (file) => !/\.mjs$/i.test(file) && !errorAsScript(readSource(file), file);

/** Node's `load` hook. It runs on another thread, so it must be self-contained. */
const loadHook = async ({ entry, source, parameters }, url, context, next) => {
  if (url === entry) return { format: "module", source, shortCircuit: true };
  if (!url.startsWith("file:") || !/\.m?js$/.test(url)) return next(url, context);
  const text = (await import("node:fs")).readFileSync(new URL(url), "utf8");
  const report = "\n;globalThis.__ishitoriHasLoaded(import.meta.url);";
  const asModule = { format: "module", source: text + report, shortCircuit: true };
  if (url.endsWith(".mjs") || context.format === "module") return asModule;
  // Older versions of Node take a module for a script, unless a package.json says what it is.
  try {
    (await import("node:vm")).compileFunction(text, parameters);
    return next(url, context);
  } catch {
    return asModule;
  }
};

/** Whether the nearest package.json declares its .js files to be ES modules. */
const isInModulePackage = (file) => {
  const folder = path.dirname(file);
  try {
    return JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8")).type === "module";
  } catch {
    return folder !== file && isInModulePackage(folder);
  }
};

/** A file that has been loaded: its exports, and all else at its top level. */
class LoadedFile {
  exported = {};
  /** Runs code in the file's scope. */
  evaluate = () => undefined;

  constructor(file) {
    this.file = file;
  }

  /** The value of a name, and the object that has it, if any. */
  find(name) {
    for (const owner of [this.exported, this.exported?.default]) {
      const isInherited = owner?.[name] === (typeof owner === "function" ? Function : Object).prototype[name];
      if (owner?.[name] !== undefined && !isInherited) return { owner, value: owner[name] };
    }
    try {
      return { value: this.evaluate(name) };
    } catch {
      return {};
    }
  }

  assign(name, value) {
    if (Object.hasOwn(Object(this.exported), name)) Reflect.set(this.exported, name, value);
    this.evaluate(`${name} = arguments[1]`, value);
  }
}

class Loader {
  notes = [];
  files = [];
  isLoading = true;
  /** The first note on code that was not run. */
  skipped;
  /** The file whose top level is running. */
  current = "";
  /** The file that most recently began loading. Even if loading failed, its hoisted functions exist. */
  latest = null;

  constructor() {
    process.argv.splice(1, Infinity, "ishitori");
    this.withholdInput();
    this.followRequires();
    const hasLoaded = (url) => url.includes("node_modules") || this.files.push(fileURLToPath(url));
    Object.defineProperty(globalThis, "__ishitoriHasLoaded", { value: hasLoaded });
    const exit = process.exit.bind(process);
    process.exit = (status) => (this.isLoading ? this.stop("exits when it is imported") : exit(status));
  }

  /** Hides stdin from the bot. Listeners never receive data, and a blocking read stops the file's loading. */
  withholdInput() {
    const asks = "starts a game when it is imported: it asks for input";
    const silence = Object.assign(new PassThrough(), { fd: 0, setRawMode: () => silence });
    const listen = () => {
      if (this.isLoading) this.note(`${asks}, and gets none`);
      return silence;
    };
    Object.defineProperty(process, "stdin", { configurable: true, get: listen });
    let nothing;
    for (const name of ["readFileSync", "readSync", "openSync"]) {
      const plain = fs[name];
      fs[name] = (file, ...others) => {
        if (!TERMINALS.includes(file)) return plain(file, ...others);
        if (this.isLoading) this.stop(asks);
        // The real standard input is the host's channel to the referee.
        return plain(file === 0 ? (nothing ??= fs.openSync(devNull)) : devNull, ...others);
      };
    }
    Module.syncBuiltinESMExports();
    globalThis.prompt ??= () => {
      if (this.isLoading) this.stop(asks);
      throw new Error("nobody types while a bot plays: return the move, and ask for no input");
    };
  }

  /** Tracks required files. A `Stop` ends only the script that throws it, and the file that required it continues. */
  followRequires() {
    const loader = this;
    const plain = Module.prototype._compile;
    Module.prototype._compile = function (source, file, ...others) {
      if (file.includes("node_modules")) return plain.call(this, source, file, ...others);
      const outer = loader.current;
      loader.files.push((loader.current = file));
      try {
        return plain.call(this, source, file, ...others);
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
      } finally {
        loader.current = outer;
      }
    };
  }

  /** The bot's source files, and the JSON files that it has required. */
  allFiles() {
    const data = Object.keys(Module._cache).filter((file) => file.endsWith(".json") && !file.includes("node_modules"));
    return [...this.files, ...data];
  }

  note(deed) {
    const note = `${path.basename(this.current)} ${deed}`;
    if (!this.notes.includes(note)) this.notes.push(note);
    return note;
  }

  stop(deed) {
    const note = this.note(`${deed}, and the rest of it was not run`);
    this.skipped ??= note;
    throw new Stop();
  }

  /** Loads a file as a script if Node's parser accepts it as one, and as a module if that is all it can be. */
  async load(file) {
    if (!isScript(file)) return this.loadModule(file);
    try {
      return this.loadScript(file);
    } catch (error) {
      if (!/\.js$/i.test(file) || !isInModulePackage(file)) throw error;
      return this.loadModule(file);
    }
  }

  /** Begins loading a file. Its `OPENING` prefix will hand over the file's scope. */
  begin(file) {
    const loaded = (this.latest = new LoadedFile(file));
    const takeScope = (evaluate) => (loaded.evaluate = evaluate);
    Object.defineProperty(globalThis, "__ishitori", { configurable: true, value: takeScope });
    return loaded;
  }

  loadScript(file) {
    const source = readSource(file);
    // Only strict code refuses `with`. `OPENING` would disable the file's own "use strict".
    const strictness = errorAsScript(`${source}\n;with ({});`, file) ? '"use strict";' : "";
    const loaded = this.begin(file);
    const script = (Module._cache[file] = new Module(file));
    script.filename = file;
    script.paths = Module._nodeModulePaths(path.dirname(file));
    script._compile(strictness + OPENING + source, file, "commonjs");
    script.loaded = true;
    loaded.exported = script.exports;
    return loaded;
  }

  async loadModule(file) {
    const source = readSource(file);
    const entry = pathToFileURL(fs.realpathSync(file)).href;
    const settings = JSON.stringify({ entry, source: OPENING + source, parameters: SCRIPT_PARAMETERS });
    const hook = `export const load = (${loadHook}).bind(null, ${settings});`;
    Module.register?.(`data:text/javascript,${encodeURIComponent(hook)}`);
    const loaded = this.begin(file);
    this.files.push((this.current = file));
    try {
      // A module may await input for ever, and Node then has nothing left to do.
      const waitsForEver = new Promise((resolve) => process.once("beforeExit", () => resolve({})));
      loaded.exported = await Promise.race([importModule(entry, OPENING + source), waitsForEver]);
    } catch (error) {
      // Node tells where a syntax error lies in a script, but not in a module.
      const located = errorAsScript(source, file);
      if (!(error instanceof Stop)) throw located?.message === error?.message ? located : error;
    }
    return loaded;
  }

  /**
   * Loads an adapter, which sees the entry file as the global `submission`. An entry that is a
   * script is loaded on first use, so that the adapter can first supply the browser globals that it
   * expects.
   */
  async loadAdapter(adapter, entry) {
    if (!entry) throw new Refusal({ topic: "start", detail: "no one file of its folder is the entry, which its adapter calls" });
    let loaded = isScript(entry) ? null : await this.load(entry);
    const program = () => (loaded ??= this.loadScript(entry));
    globalThis.submission = new Proxy(Object.create(null), {
      get: (_, name) => {
        const { owner, value } = typeof name === "string" ? program().find(name) : {};
        return value ?? (name === "default" && !owner ? program().exported : undefined);
      },
      set: (_, name, value) => (program().assign(name, value), true),
    });
    const adapting = await this.load(adapter);
    program();
    return adapting;
  }
}

exports.Loader = Loader;
exports.readSource = readSource;
