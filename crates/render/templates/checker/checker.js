// The button that checks a student's bot, and all that shows while it does.
/* global CannotPrepare, downloadPyodide, Editor, element, Process, Processes, Sampler, score, showVerdict */
{
  const section = document.querySelector("#checker");
  const data = JSON.parse(section.querySelector(".checker-data").textContent);
  const form = section.querySelector("form");
  const status = section.querySelector(".news");
  const meter = section.querySelector("progress");
  const stale = section.querySelector(".stale");
  const verdict = section.querySelector(".verdict");
  const printed = section.querySelector(".printed");
  const button = form.querySelector("[type=submit]");
  const tell = (news) => (status.textContent = news);

  /** The `files` that the verdict is about, as JSON, and the `line` of its first fault. */
  let checked = null;
  const showStaleness = () => {
    if (!checked) return;
    const isStale = checked.files !== JSON.stringify(editor.files);
    stale.hidden = !isStale;
    verdict.classList.toggle("outdated", isStale);
    editor.mark(isStale ? null : checked.line);
  };
  const editor = new Editor(form, data, tell, showStaleness);

  const processesByLanguage = {};
  const processesFor = async (language, signal) => {
    if (!processesByLanguage[language]) {
      const runtime = { language, ...data.runtimes[language] };
      if (language === "python") {
        tell("Loading Python, which takes a while the first time…");
        const showProgress = (value) => Object.assign(meter, { hidden: false, max: Math.max(value, data.pyodideBytes), value });
        runtime.files = await downloadPyodide(data.pyodide, showProgress, signal);
        meter.hidden = true;
        const maker = new Process(data.worker, runtime);
        const { snapshot, failure } = await maker.prepared;
        maker.end();
        if (failure) throw new CannotPrepare(failure);
        runtime.snapshot = snapshot;
      }
      processesByLanguage[language] = new Processes(data.worker, runtime);
    }
    return processesByLanguage[language];
  };

  const request = (part, files) => {
    const place = ({ path }) => `/submission/${path}`;
    const texts = Object.fromEntries(files.map((file) => [place(file), file.text]));
    const adapter = part.adapter ? `/assignment/${part.adapter.name}` : "";
    return { entry: place(files.find((file) => file.parts.includes(part.name))), adapter, files: { ...texts, ...(adapter && { [adapter]: part.adapter.text }) } };
  };

  const listenerFor = (lacking, differing) => ({
    printed: (text) => {
      printed.hidden = false;
      printed.querySelector("pre").append(text);
    },
    lacks: (name) => lacking.add(name),
    differs: (name) => differing.add(name),
    timedOut: (position, part) => {
      if (verdict.hasChildNodes()) return;
      const warning = `At ${position.label}, your bot gave no answer within ${part.moveTime}. It may be in an endless loop.`;
      verdict.append(element("p", "doubt", `${warning} Press Stop to fix it now, or wait for the other positions.`));
      status.append(element("span", "unseen", ` ${warning}`));
    },
  });

  const check = async (signal) => {
    const { files } = editor;
    const lacking = new Set();
    const differing = new Set();
    const processes = await processesFor(files[0].language, signal);
    const each = { processes, listener: listenerFor(lacking, differing), signal };
    const parts = [];
    for (const part of data.parts) {
      tell(`Checking ${part.name}…`);
      const sampler = await new Sampler(part, { ...each, advice: data.advice, request: request(part, files) }).run();
      parts.push({ sampler, scored: score(sampler, data.faultPenalty) });
    }
    const { outcome, line } = showVerdict(verdict, parts, { lacking: [...lacking], differing: [...differing] }, data);
    checked = { files: JSON.stringify(files), line };
    showStaleness();
    // A screen reader hears the status, and others see the outcome just below it.
    status.replaceChildren("Checked. ", element("span", "unseen", `${outcome}.`));
  };

  const explain = (error) => {
    if (error.name === "AbortError") return "The check was stopped.";
    if (!(error instanceof CannotPrepare)) return `The page has failed, through no fault of your bot: ${error}`;
    const isDownloading = !meter.hidden;
    if (!isDownloading) return `This browser cannot run your bot (${error.message}). Try a newer one.`;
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
    checked = null;
    editor.mark(null);
    verdict.replaceChildren();
    verdict.classList.remove("outdated");
    stale.hidden = printed.hidden = true;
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
  form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && !running) form.requestSubmit();
  });
  verdict.addEventListener("click", ({ target }) => target.dataset.line && editor.goTo(JSON.parse(target.dataset.line)));
}
