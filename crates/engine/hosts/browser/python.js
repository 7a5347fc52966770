// Runs Python's host in Pyodide.
/* exported preparePython */

/** Fetches Pyodide, and tells the page how many bytes have come. */
async function fetchPyodide(address, page) {
  const plainFetch = self.fetch.bind(self);
  let bytes = 0;
  const count = async (response) => {
    const reader = response.body.getReader();
    for (let piece; !(piece = await reader.read()).done; ) page.post({ progress: (bytes += piece.value.length) });
  };
  // Pyodide itself only logs a failed download, and then waits for ever.
  const failure = Promise.withResolvers();
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
      count(response.clone()).catch(failure.reject);
      return response;
    } catch (error) {
      failure.reject(error);
      throw error;
    }
  };
  const { loadPyodide } = await import(`${address}pyodide.mjs`);
  // The order of a set of strings then repeats.
  return Promise.race([loadPyodide({ indexURL: address, env: { PYTHONHASHSEED: "0" } }), failure.promise]);
}

async function preparePython({ pyodide: address, boot, modules }, page) {
  const pyodide = await fetchPyodide(address, page);
  const decoder = new TextDecoder();
  const output = { write: (bytes) => (page.print(decoder.decode(bytes, { stream: true })), bytes.length) };
  pyodide.setStdout(output);
  pyodide.setStderr(output);
  pyodide.pyimport("sys").argv = pyodide.toPy(["-c", modules, "", "browser"]);
  pyodide.runPython(boot, { filename: "<string>" });
  const host = pyodide.pyimport("sys").modules.get("_ishitori.programs.browser");
  let bot;
  return {
    start: ({ files, ...rest }) => {
      for (const [path, text] of Object.entries(files)) {
        pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        pyodide.FS.writeFile(path, text);
      }
      bot = host.Bot(JSON.stringify(rest), (message) => page.post(JSON.parse(message)));
    },
    answer: (questions) => bot.answer(JSON.stringify(questions)),
  };
}
