// Runs Python's host in Pyodide.
/* exported makePythonSnapshot, preparePython */

/** Starts Pyodide from `files`, which the page has downloaded: a Blob for each name. */
async function startPyodide(files, options) {
  const importFile = (name) => import(new FileReaderSync().readAsDataURL(files[name]));
  self.fetch = async (url) => new Response(files[String(url).split("/").at(-1)]);
  const { loadPyodide } = await importFile("pyodide.mjs");
  const { default: createPyodideModule } = await importFile("pyodide.asm.mjs");
  // The address is never fetched. With a fixed hash seed, the order of a set of strings is
  // reproducible.
  return loadPyodide({ indexURL: "https://pyodide.invalid/", createPyodideModule, env: { PYTHONHASHSEED: "0" }, ...options });
}

/** A memory snapshot of Pyodide with the host loaded. Starting from it is many times faster than a cold start. */
async function makePythonSnapshot({ files, boot, modules }) {
  const pyodide = await startPyodide(files, { _makeSnapshot: true });
  pyodide.FS.mkdirTree("/tmp/_ishitori/programs");
  for (const [name, text] of Object.entries(JSON.parse(modules))) pyodide.FS.writeFile(`/tmp/_ishitori/${name}.py`, text);
  pyodide.runPython(`import sys; sys.argv = ["-c", "/tmp", "browser"]`);
  pyodide.runPython(boot, { filename: "<string>" });
  return new Blob([pyodide.makeMemorySnapshot()]);
}

async function preparePython({ files, snapshot }, page) {
  const pyodide = await startPyodide(files, { _loadSnapshot: snapshot.arrayBuffer() });
  const decoder = new TextDecoder();
  const output = { write: (bytes) => (page.print(decoder.decode(bytes, { stream: true })), bytes.length) };
  pyodide.setStdout(output);
  pyodide.setStderr(output);
  const host = pyodide.pyimport("sys").modules.get("_ishitori.programs.browser");
  let bot;
  return {
    start: ({ files, ...rest }) => {
      for (const [path, text] of Object.entries(files)) {
        pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        pyodide.FS.writeFile(path, text);
      }
      bot = host.PageBot(JSON.stringify(rest), (message) => page.post(JSON.parse(message)));
    },
    order: (order) => bot.order(JSON.stringify(order)),
    answer: (questions) => bot.answer(JSON.stringify(questions)),
  };
}
