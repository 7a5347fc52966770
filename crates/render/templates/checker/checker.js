// The button that checks a student's bot, and all that shows while it does.
/* global CannotPrepare, Editor, element, Interview, Processes, score, sentence, showVerdict */
{
  /** Each takes a core for some seconds, and memory for as long as it waits. */
  const MOST_SPARES = 3;
  const section = document.querySelector("#checker");
  const data = JSON.parse(section.querySelector(".checker-data").textContent);
  const form = section.querySelector("form");
  const status = section.querySelector(".news");
  const meter = section.querySelector("progress");
  const verdict = section.querySelector(".verdict");
  const printed = section.querySelector(".printed");
  const button = form.querySelector("[type=submit]");
  const tell = (news) => (status.textContent = news);
  const editor = new Editor(form, data.starters, tell);
  const processesOf = Object.fromEntries(
    Object.entries(data.runtimes).map(([language, runtime]) => [
      language,
      new Processes(data.worker, { language, pyodide: new URL(data.pyodide, location).href, ...runtime }, Math.min(data.parts.length, MOST_SPARES)),
    ]),
  );

  const request = () => {
    const entry = `/submission/${editor.fileName}`;
    const adapter = data.adapter ? `/assignment/${data.adapter.name}` : "";
    return { entry, adapter, files: { [entry]: editor.text, ...(adapter && { [adapter]: data.adapter.text }) } };
  };

  const listenerFor = (lacking, differing) => ({
    progress: (bytes) => {
      // A live region would read out every new figure.
      if (meter.hidden) tell("Loading Python, which takes a while the first time…");
      Object.assign(meter, { hidden: false, value: bytes, max: Math.max(bytes, data.pyodideBytes) });
    },
    printed: (text) => {
      printed.hidden = false;
      printed.querySelector("pre").append(text);
    },
    lacks: (name) => lacking.add(name),
    differs: (name) => differing.add(name),
    restarted: (position, fault) => tell(`${sentence(`at ${position.label}, ${fault.detail}`)} The check goes on with the other positions…`),
  });

  const check = async (signal) => {
    const lacking = new Set();
    const differing = new Set();
    const processes = processesOf[editor.language];
    const each = { processes, request: request(), listener: listenerFor(lacking, differing), signal };
    signal.addEventListener("abort", () => processes.refill());
    const parts = [];
    for (const part of data.parts) {
      tell(`Checking ${part.name}…`);
      const interview = await new Interview(part, data, each).run();
      parts.push({ interview, scored: score(interview, data.faultPenalty) });
    }
    const outcome = showVerdict(verdict, parts, { lacking: [...lacking], differing: [...differing] }, data);
    // A screen reader hears the status, and others see the outcome just below it.
    status.replaceChildren("Checked. ", element("span", "unseen", `${outcome}.`));
    processes.refill();
  };

  const explain = (error) => {
    if (error.name === "AbortError") return "The check was stopped.";
    if (!(error instanceof CannotPrepare)) return `The page has failed, through no fault of your bot: ${error}`;
    if (editor.language !== "python") return `This browser cannot run your bot (${error.message}). Try a newer one.`;
    return (
      `Python could not be loaded from ${data.pyodide} (${error.message}). Check that you are online, and press the button again. ` +
      "If your network blocks that address, try another network, or tell your teacher."
    );
  };

  let running = null;
  const label = button.textContent;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (running) return running.abort();
    running = new AbortController();
    button.textContent = "Stop";
    verdict.replaceChildren();
    printed.hidden = true;
    printed.querySelector("pre").replaceChildren();
    try {
      await check(running.signal);
    } catch (error) {
      tell(explain(error));
    }
    running = null;
    button.textContent = label;
    meter.hidden = true;
  });
  form.elements.code.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && !running) form.requestSubmit();
  });
}
