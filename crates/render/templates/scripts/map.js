// Shows what the bot does at the chosen cell of the map.
/* global moveByArrows, setTabStop */
{
  const grids = document.querySelector("#map .grids");
  const cells = grids.querySelectorAll("button");
  const panel = document.querySelector("#cell");
  const playButton = panel.querySelector("[data-play-from]");

  const choose = ({ target: cell }) => {
    if (!cell.matches("button") || cell.hasAttribute("aria-current")) return;
    grids.querySelector("[aria-current]")?.removeAttribute("aria-current");
    cell.setAttribute("aria-current", true);
    panel.querySelector("p").replaceChildren(cell.nextElementSibling.content.cloneNode(true));
    playButton.dataset.playFrom = cell.dataset.numbers;
    playButton.hidden = cell.matches(".unknown");
    panel.hidden = false;
    // The panel floats over the map, so a cell that is scrolled to must stay clear of it.
    grids.style.setProperty("--panel", `${panel.offsetHeight}px`);
    const covered = cell.getBoundingClientRect().bottom + 8 - panel.getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, covered);
  };

  // Select on `click`, not on the earlier focus: a panel that opened mid-click could cover the cell
  // under the pointer.
  grids.addEventListener("click", choose);
  grids.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && choose(event));
  moveByArrows(grids, "button", "table");
  const firstFlaw = grids.querySelector(".wrong, .fault");
  setTabStop(cells, firstFlaw ?? cells[0]);
}
