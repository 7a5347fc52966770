// Without this script, each game shows all its moves at once.
for (const game of document.querySelectorAll(".game")) {
  const frames = game.querySelectorAll(".frame");
  const marks = game.querySelectorAll("[data-frame]");
  let current = 0;
  const show = (wanted) => {
    current = Math.max(0, Math.min(frames.length - 1, wanted));
    frames.forEach((frame, at) => frame.classList.toggle("away", at !== current));
    marks.forEach((mark, at) => mark.setAttribute("aria-current", at === current));
  };
  game.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.step) show(current + Number(dataset.step));
    if (dataset.frame) show(Number(dataset.frame));
  });
  game.addEventListener("keydown", (event) => {
    const targets = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: Infinity };
    if (event.key in targets && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(targets[event.key]);
    }
  });
  game.classList.add("stepping");
  game.querySelector(".controls").hidden = false;
  show(0);
}
