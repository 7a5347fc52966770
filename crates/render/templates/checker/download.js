// Fetches Pyodide for all the page's workers.
/* exported CannotPrepare, downloadPyodide */

/** The runtime could not be fetched or started, which is no fault of the bot's. */
class CannotPrepare extends Error {}

const PYODIDE_FILES = {
  "pyodide.mjs": "text/javascript",
  "pyodide.asm.mjs": "text/javascript",
  "pyodide.asm.wasm": "application/wasm",
  "pyodide-lock.json": "application/json",
  "python_stdlib.zip": "application/zip",
};
/** A download has stalled if nothing arrives for so long. */
const STALL_SECONDS = 20;

/** The files that have arrived, which a later attempt need not fetch again. */
const downloaded = {};

/** Gives each file as a Blob, by its name. `hear` is told how many bytes have arrived. */
async function downloadPyodide(address, hear, signal) {
  const attempt = new AbortController();
  let timer;
  let bytes = Object.values(downloaded).reduce((total, file) => total + file.size, 0);
  const progress = (more) => {
    clearTimeout(timer);
    timer = setTimeout(() => attempt.abort(new Error(`nothing arrived for ${STALL_SECONDS} seconds`)), 1000 * STALL_SECONDS);
    hear((bytes += more));
  };
  const fetchFile = async ([name, type]) => {
    const response = await fetch(address + name, { signal: AbortSignal.any([signal, attempt.signal]) });
    if (!response.ok) throw new Error(`${name} gave the status ${response.status}`);
    const pieces = [];
    for (let reader = response.body.getReader(), piece; !(piece = await reader.read()).done; pieces.push(piece.value)) progress(piece.value.length);
    downloaded[name] = new Blob(pieces, { type });
  };
  try {
    progress(0);
    await Promise.all(Object.entries(PYODIDE_FILES).filter(([name]) => !downloaded[name]).map(fetchFile));
    return downloaded;
  } catch (error) {
    signal.throwIfAborted();
    throw new CannotPrepare((attempt.signal.reason ?? error).message);
  } finally {
    clearTimeout(timer);
    attempt.abort();
  }
}
