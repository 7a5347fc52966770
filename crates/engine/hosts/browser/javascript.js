// Runs JavaScript's host, with a stand-in for Node.
/* global standInForNode */
/* exported prepareJavaScript */

/** The number of the line with a syntax error, or null. A browser tells that only of an error that nothing catches. */
function lineOfSyntaxError(source, summary) {
  return new Promise((resolve) => {
    const hear = (event) => {
      event.preventDefault();
      resolve(event.error instanceof SyntaxError && summary.includes(event.error.message) ? event.lineno : null);
    };
    self.addEventListener("error", hear, { once: true });
    // Should the source have no error after all, its first statement keeps it from running.
    setTimeout(`throw 0;${source}`);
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

  let binding;
  return {
    start: async ({ files: given, entry, adapter, hello }) => {
      Object.assign(files, given);
      const started = await load("./starting.cjs").start(entry, adapter, hello, () => {});
      const { greeting } = started;
      binding = started.binding;
      if (greeting.error?.includes("SyntaxError") && !greeting.line) {
        const number = await lineOfSyntaxError(files[entry], greeting.error);
        const code = files[entry].split("\n")[number - 1]?.trim();
        greeting.line = number && { file: loaded["node:path"].basename(entry), number, code };
        greeting.stderr = "";
      }
      page.post({ greeting });
    },
    answer: async (questions) => {
      const { answerOne } = load("./answering.cjs");
      for (const question of questions) {
        const { move, fault } = await answerOne(binding, question);
        page.post({ answer: { move: move && [...move], fault, hasDrawn: load("./chance.cjs").hasDrawn() } });
      }
    },
  };
}
