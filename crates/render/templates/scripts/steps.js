// Shows a game one move at a time. Without this script, and on paper, all its moves show at once.
for (const game of document.querySelectorAll(".game")) {
  const MILLISECONDS_A_MOVE = 1200;
  const frames = game.querySelectorAll(".frame");
  const strip = game.querySelector(".marks");
  const marks = [...strip.children];
  const watchButton = game.querySelector("[data-watch]");
  const last = frames.length - 1;
  let current = 0;
  let timer = null;

  const markCurrent = () => {
    frames.forEach((frame, at) => frame.classList.toggle("away", at !== current));
    marks.forEach((mark, at) => {
      mark.setAttribute("aria-current", at === current);
      mark.tabIndex = at === current ? 0 : -1;
    });
  };

  /** Scrolls the strip, and not the page, so that the current move is in its middle. */
  const follow = () => {
    const mark = marks[current];
    if (strip.contains(document.activeElement)) mark.focus({ preventScroll: true });
    strip.scrollTop = mark.offsetTop + (mark.offsetHeight - strip.clientHeight) / 2;
  };

  const show = (wanted) => {
    current = Math.max(0, Math.min(last, wanted));
    markCurrent();
    follow();
  };

  const pause = () => {
    clearInterval(timer);
    timer = null;
    watchButton.textContent = "Watch";
  };

  const watch = () => {
    if (current === last) show(0);
    watchButton.textContent = "Pause";
    timer = setInterval(() => {
      show(current + 1);
      if (current === last) pause();
    }, MILLISECONDS_A_MOVE);
  };

  const stepTo = (wanted) => {
    pause();
    show(wanted);
  };

  watchButton.addEventListener("click", () => (timer === null ? watch() : pause()));
  game.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.step) stepTo(current + Number(dataset.step));
    if (dataset.frame) stepTo(Number(dataset.frame));
  });
  game.addEventListener("keydown", (event) => {
    const targets = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last };
    if (event.key in targets && !event.altKey && !event.metaKey) {
      event.preventDefault();
      stepTo(targets[event.key]);
    }
  });
  game.classList.add("stepping");
  game.querySelector(".controls").hidden = false;
  markCurrent();
}
