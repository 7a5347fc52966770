// Runs the JavaScript host in a browser, on top of a shim for Node.
/* global standInForNode */
/* exported prepareJavaScript */

/** The number of the line with a syntax error, or null. Chromium reports it only for uncaught errors. */
function lineOfSyntaxError(source, summary) {
  // Should the source have no error after all, its first statement keeps it from running.
  const harmless = `throw 0;${source}`;
  try {
    (0, eval)(harmless);
  } catch (error) {
    if (error.lineNumber) return error.lineNumber;
  }
  return new Promise((resolve) => {
    const hear = (event) => {
      event.preventDefault();
      resolve(event.error instanceof SyntaxError && summary.includes(event.error.message) ? event.lineno : null);
    };
    self.addEventListener("error", hear, { once: true });
    setTimeout(harmless);
  });
}

function prepareJavaScript({ modules }, page) {
  const texts = JSON.parse(modules);
  const files = {};
  const loaded = standInForNode(files, page);
  const load = (name) => {
    if (!loaded[name]) {
      const stem = name.slice("./".length, -".cjs".length);
      const settings = { filename: `node:ishitori/${stem}.cjs` };
      loaded["node:vm"].compileFunction(texts[stem], ["exports", "require"], settings)((loaded[name] = {}), load);
    }
    return loaded[name];
  };

  let bot;
  let hasReadLastMove = false;
  return {
    start: async ({ files: given, entry, adapter, hello }) => {
      Object.assign(files, given);
      bot = new (load("./starting.cjs").Bot)(hello);
      const greeting = await bot.load(entry, adapter);
      const { fault } = greeting;
      if (fault?.detail.includes("SyntaxError") && !fault.line) {
        const number = await lineOfSyntaxError(files[entry], fault.detail);
        const code = files[entry].split("\n")[number - 1]?.trim();
        Object.assign(fault, { line: number && { file: loaded["node:path"].basename(entry), number, code }, stderr: "" });
      }
      page.post({ greeting });
    },
    order: async (order) => page.post({ greeting: await bot.bind(order, () => (hasReadLastMove = true)) }),
    answer: async (questions) => {
      const { answerOne } = load("./answers.cjs");
      for (const { words, reading } of questions) {
        const { move, fault } = await answerOne(bot.binding, bot.binding.question(words, 0, reading));
        page.post({ answer: { move: move && [...move], fault, hasDrawn: load("./randomness.cjs").hasDrawn(), hasReadLastMove } });
      }
    },
  };
}
