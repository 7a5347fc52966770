// The board: it shows a match, and turns the reader's clicks and keys into moves.
/* global Match, drawHeap, moveByArrows, setTabStop */

/** Begins a game with the controls in `section`. */
function openBoard(section, data) {
  const positions = new Map(data.positions.map((position) => [String(position.numbers), position]));
  const board = section.querySelector(".board");
  const status = section.querySelector(".status");
  const log = section.querySelector("ol");
  const undoButton = section.querySelector("[data-undo]");
  const hintButton = section.querySelector("[data-hint]");
  let match;

  const from = (heap) => (data.heapNames.length > 1 ? ` from ${data.heapNames[heap]}` : "");
  const inWords = ({ heap, take }) => `${take}${from(heap)}`;
  const movesOf = (ranges) =>
    ranges.flatMap(([heap, least, most]) => Array.from({ length: most - least + 1 }, (_, at) => ({ heap, take: least + at })));
  const takesFrom = (heap, moves) => moves.filter((move) => move.heap === heap).map((move) => move.take);

  /** The bot's move, if it was the last. */
  const reply = () => match.turn.moves.slice(-1).find((move) => !move.isYours);

  const ending = () => {
    const hasStones = match.heaps.some((stones) => stones > 0);
    const why = hasStones && !match.turn.forfeit ? "No legal move is left. " : "";
    return why + (match.youHaveWon ? "You win!" : "It wins.");
  };

  const prompt = () => {
    if (match.isOver) return ending();
    if (match.lineMove) return `To follow the line, take ${inWords(match.lineMove)}.`;
    return "Your move: choose how many to take.";
  };

  const tell = (advice) => {
    const { holdings } = match;
    const sentences = [
      reply() && `It took ${inWords(reply())}.`,
      holdings && `You hold ${holdings.you}, and it holds ${holdings.bot}.`,
      advice,
    ];
    // The reason for a forfeit is markup that the referee has escaped.
    status.innerHTML = match.turn.forfeit ? `${match.turn.forfeit} ` : "";
    status.append(sentences.filter(Boolean).join(" "));
  };

  const drawBoard = (advised) => {
    const legal = movesOf(match.legal);
    const heaps = match.heaps.map((stones, heap) =>
      drawHeap({
        name: data.heapNames[heap],
        stones,
        legal: takesFrom(heap, legal),
        advised: takesFrom(heap, advised),
        taken: reply()?.heap === heap ? reply().take : 0,
        label: (take) => `Take ${inWords({ heap, take })}`,
      }),
    );
    board.replaceChildren(...heaps);
  };

  const drawLog = () => {
    const item = (move) => `${move.isYours ? "You take" : "It takes"} ${inWords(move)}.`;
    log.replaceChildren(...match.turn.moves.map((move) => Object.assign(document.createElement("li"), { textContent: item(move) })));
  };

  /**
   * Shows the match, and returns the control that the reader is likely to want next: an advised
   * stone, or one of the heap that they last took from.
   */
  const show = (advised = match.lineMove ? [match.lineMove] : [], advice = prompt()) => {
    drawBoard(advised);
    drawLog();
    tell(advice);
    undoButton.ariaDisabled = !match.canUndo;
    hintButton.ariaDisabled = match.isOver || !match.position;
    const lastHeap = board.children[match.turn.moves.findLast((move) => move.isYours)?.heap];
    const stop = board.querySelector(".advised") ?? lastHeap?.querySelector("button") ?? board.querySelector("button");
    setTabStop(board.querySelectorAll(".stone:enabled"), stop);
    return stop ?? board;
  };

  const begin = (numbers, isYours, isInLine = false) => {
    match = new Match(data, positions, { numbers, isYours, isInLine });
    return show();
  };

  /** Brings the reader to the board from elsewhere in the page. */
  const goTo = (control) => {
    section.scrollIntoView();
    control.focus();
  };

  const hint = () => {
    if (hintButton.ariaDisabled === "true") return;
    const MOST_NAMED = 4;
    const winning = movesOf(match.position.winning);
    const named = winning.slice(0, MOST_NAMED).map(inWords).join(" or ");
    show(winning, named ? `Hint: take ${named}.` : "Hint: no move wins here against best play. Hope for a mistake.");
  };

  // The second click of a double click, or a key that is held, would make a move unseen.
  board.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  board.addEventListener("click", ({ target, detail: clicks }) => {
    if (!target.dataset.take || clicks > 1) return;
    match.play({ heap: [...board.children].indexOf(target.closest(".heap")), take: Number(target.dataset.take) });
    show().focus({ preventScroll: clicks > 0 });
  });
  moveByArrows(board, ".stone:enabled", ".heap");

  undoButton.addEventListener("click", () => {
    match.undo();
    show();
  });
  hintButton.addEventListener("click", hint);
  for (const button of section.querySelectorAll("[data-start]")) {
    button.addEventListener("click", () => begin(data.opening, button.dataset.start === "you"));
  }
  for (const button of document.querySelectorAll("[data-play-from]")) {
    button.addEventListener("click", () => goTo(begin(button.dataset.playFrom.split(",").map(Number), false)));
  }
  for (const button of data.line ? document.querySelectorAll("[data-play-line]") : []) {
    button.hidden = false;
    button.addEventListener("click", () => goTo(begin(data.line.opening, !data.line.botStarts, true)));
  }
  section.hidden = false;
  begin(data.opening, true);
}

for (const script of document.querySelectorAll(".board-data")) openBoard(script.parentElement, JSON.parse(script.textContent));
