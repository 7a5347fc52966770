// Draws one heap of the board.
/* exported drawHeap */

/**
 * The nth stone is a button if the reader may take n. The heap has:
 *   name, stones
 *   legal, advised   the takes that the reader may make, and those to point out
 *   taken            how many stones the bot has just taken from it
 *   label(take)      the words for a move
 */
function drawHeap({ name, stones, legal, advised, taken, label }) {
  const MOST_DRAWN = 40;
  const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
  const row = make("div", "");

  const takeButton = (className, text, take) => {
    const button = make("button", className, text);
    button.type = "button";
    button.dataset.take = take;
    button.ariaLabel = label(take);
    return button;
  };

  for (let take = 1; take <= Math.min(stones, MOST_DRAWN); take++) {
    const className = advised.includes(take) ? "stone advised" : "stone";
    row.append(legal.includes(take) ? takeButton(className, take, take) : make("i", "stone"));
  }
  if (stones > MOST_DRAWN) row.append(make("span", "quiet", `and ${stones - MOST_DRAWN} more`));

  // Takes beyond the drawn stones are chosen from a list.
  const largeTakes = legal.filter((take) => take > MOST_DRAWN);
  if (largeTakes.length > 0) {
    const list = make("select", "");
    list.ariaLabel = `A larger take from ${name}`;
    for (const take of largeTakes) list.add(new Option(take, take, false, advised.includes(take)));
    const button = takeButton(advised.includes(Number(list.value)) ? "advised" : "", "Take", list.value);
    list.addEventListener("change", () => {
      button.dataset.take = list.value;
      button.ariaLabel = label(list.value);
    });
    row.append(list, button);
  }

  for (let drawn = 0; drawn < Math.min(taken, MOST_DRAWN); drawn++) row.append(make("i", "stone taken"));
  if (taken > 0) row.append(make("span", "took", `it took ${taken}`));

  const heap = make("div", "heap");
  heap.append(make("b", "", `${name} ${stones}`), row);
  return heap;
}
