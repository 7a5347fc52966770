// Opens the cells of the map, and lets the reader play against the bot's recorded answers.
const mapSection = document.querySelector("#map");
if (mapSection) {
  const { cells, won_ends: wonEnds, heap_names: heapNames } = JSON.parse(mapSection.dataset.map);
  const cellAt = new Map(cells.map((cell) => [String(cell.numbers), cell]));
  const panel = document.querySelector("#cell");
  const play = document.querySelector("#play");
  const board = play.querySelector(".board");
  const status = play.querySelector(".status");
  const log = play.querySelector("ol");
  const add = (parent, tag, text) => Object.assign(parent.appendChild(document.createElement(tag)), { textContent: text });
  // Numbers beyond the heaps are the holdings of the player to move and of the other.
  const hasHoldings = (numbers) => numbers.length > heapNames.length;
  let chosen;

  /** The position that a move leaves. The holdings change places, since the other is to move. */
  const after = (numbers, heap, take) => {
    if (!hasHoldings(numbers)) return numbers.map((held, at) => (at === heap ? held - take : held));
    const [stones, moverHolds, otherHolds] = numbers;
    return [stones - take, otherHolds, moverHolds + take];
  };

  /** Draws one of the bot's answers by their weights. What is left of the total is a forfeit: null. */
  const botMove = ({ answers, total }) => {
    let draw = Math.floor(Math.random() * total);
    for (const [heap, least, most, weight] of answers) {
      if (draw < (most - least + 1) * weight) return { heap, take: least + Math.floor(draw / weight) };
      draw -= (most - least + 1) * weight;
    }
    return null;
  };

  const move = (numbers, yours, heap, take) => {
    add(log, "li", `${yours ? "You take" : "It takes"} ${take}${heapNames.length > 1 ? ` from ${heapNames[heap]}` : ""}.`);
    turn(after(numbers, heap, take), !yours);
  };

  const draw = (numbers, limit) => {
    board.replaceChildren();
    heapNames.forEach((name, heap) => {
      const row = add(board, "div", "");
      add(row, "b", `${name} ${numbers[heap]}`);
      for (let take = 1; take <= numbers[heap]; take++) {
        const stone = add(row, "button", take <= limit ? take : "");
        Object.assign(stone, { type: "button", disabled: take > limit, ariaLabel: `Take ${take} from ${name}` });
        stone.addEventListener("click", () => {
          move(numbers, true, heap, take);
          board.querySelector("button:enabled")?.focus({ preventScroll: true });
        });
      }
    });
  };

  const turn = (numbers, yours) => {
    const cell = cellAt.get(String(numbers));
    const answer = cell && !yours && botMove(cell);
    if (answer) return move(numbers, false, answer.heap, answer.take);
    draw(numbers, cell && yours ? cell.limit : 0);
    const held = hasHoldings(numbers) ? ` You hold ${numbers[yours ? 1 : 2]}, and it holds ${numbers[yours ? 2 : 1]}.` : "";
    const moverHasWon = wonEnds.some((end) => String(end) === String(numbers));
    if (!cell) status.textContent = (moverHasWon === yours ? "You win!" : "It wins.") + held;
    else if (yours) status.textContent = `Your move: choose how many to take.${held}`;
    else status.textContent = cell.kind === "unknown" ? "It was not asked here." : "It forfeits. You win!";
  };

  const begin = (cell, yours) => {
    log.replaceChildren();
    turn(cell.numbers, yours);
  };

  mapSection.querySelector(".grids").addEventListener("click", ({ target }) => {
    if (!target.dataset.cell) return;
    mapSection.querySelector("[aria-current]")?.removeAttribute("aria-current");
    target.setAttribute("aria-current", true);
    chosen = cells[target.dataset.cell];
    panel.querySelector("b").textContent = `At ${chosen.label}:`;
    panel.querySelector("span").textContent = chosen.text;
    panel.hidden = false;
  });
  panel.querySelector("button").addEventListener("click", () => {
    begin(chosen, false);
    play.scrollIntoView();
  });
  for (const button of play.querySelectorAll("[data-start]")) {
    button.addEventListener("click", () => begin(cells.at(-1), button.dataset.start === "you"));
  }
  play.hidden = cells.length === 0;
  if (cells.length > 0) begin(cells.at(-1), true);
}
