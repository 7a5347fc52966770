// A shim for the parts of Node that the JavaScript host needs, backed by in-memory files.
/* exported standInForNode */

/** Returns shims for Node's modules by name, and defines Node's globals. `files` maps each path to its text. */
function standInForNode(files, page) {
  const lack = (name) => {
    page.post({ lacks: name });
    return Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
  };
  const withName = (source, filename) => `${source}\n//# sourceURL=${encodeURI(filename)}`;

  const compileFunction = (source, parameters, { filename }) => {
    // `new Function` only checks that the source is a valid function body. The real function comes
    // from `eval`, which preserves line numbers.
    new Function(...parameters, source);
    return (0, eval)(withName(`(function (${parameters}) {${source}\n})`, filename));
  };

  const inspect = (value, _options, depth = 0) => {
    // Firefox leaves the message out of the stack.
    if (value instanceof Error) return value.stack?.startsWith(value.name) ? value.stack : `${value}\n${value.stack ?? ""}`;
    if (typeof value === "string") return `'${value}'`;
    if (typeof value !== "object" || value === null) return String(value);
    if (depth > 2) return "…";
    const inner = (each) => inspect(each, null, depth + 1);
    if (value instanceof Map) return `Map { ${[...value].map((pair) => pair.map(inner).join(" => ")).join(", ")} }`;
    if (value instanceof Set) return `Set { ${[...value].map(inner).join(", ")} }`;
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[ ${Array.from(value, inner).join(", ")} ]`;
    return `{ ${Object.entries(value).map(([key, each]) => `${key}: ${inner(each)}`).join(", ")} }`;
  };

  /** An input stream that never delivers any data. */
  class PassThrough {}
  for (const name of ["on", "once", "setEncoding", "resume", "pause"]) {
    PassThrough.prototype[name] = function () {
      return this;
    };
  }

  class Module {
    static _cache = {};
    static _nodeModulePaths = () => [];
    static syncBuiltinESMExports = () => {};
    exports = {};

    _compile(source, filename) {
      const require = (name) => {
        throw lack(name);
      };
      const parameters = ["exports", "require", "module", "__filename", "__dirname"];
      const run = compileFunction(source, parameters, { filename });
      return run.call(this.exports, this.exports, require, this, filename, path.dirname(filename));
    }
  }

  const path = {
    basename: (file) => file.slice(file.lastIndexOf("/") + 1),
    dirname: (file) => file.slice(0, file.lastIndexOf("/")) || "/",
    join: (...parts) => parts.join("/"),
    isAbsolute: (file) => file.startsWith("/"),
  };

  const importModule = async (url, source) => {
    try {
      return await import(`data:text/javascript,${encodeURIComponent(withName(source, url))}`);
    } catch (error) {
      throw error instanceof TypeError && /module specifier|imported module/i.test(error.message) ? lack("a module that it imports") : error;
    }
  };

  const stream = { write: (text) => (page.print(String(text)), true) };
  const log = (...values) => page.print(`${values.map((value) => (typeof value === "string" ? value : inspect(value))).join(" ")}\n`);
  Object.assign(console, { log, info: log, debug: log, warn: log, error: log, table: log, dir: log });
  const exit = (status = 0) => {
    page.post({ failure: `it exited with status ${status}`, isExit: true });
    self.close();
  };
  const process = new Proxy(
    { argv: ["node"], env: {}, stdout: stream, stderr: stream, once() {}, exit },
    { get: (known, name) => (name in known || typeof name !== "string" ? known[name] : void lack(`process.${name}`)) },
  );
  Object.assign(self, { global: self, process });
  for (const name of ["Buffer", "setImmediate"]) {
    const get = () => {
      throw lack(name);
    };
    Object.defineProperty(self, name, { configurable: true, get });
  }

  const readFileSync = (file) => {
    if (!Object.hasOwn(files, file)) throw new Error(`there is no file ${file}`);
    return files[file];
  };
  return {
    "./importing.cjs": { importModule },
    "node:fs": { readFileSync, realpathSync: (file) => file },
    "node:module": Module,
    "node:os": {},
    "node:path": path,
    "node:stream": { PassThrough },
    "node:url": { fileURLToPath: (url) => url, pathToFileURL: (href) => ({ href }) },
    "node:util": { inspect },
    "node:vm": { compileFunction },
  };
}
