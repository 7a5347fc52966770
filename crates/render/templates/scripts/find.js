// The search box narrows the page to the rows and the views of the bots that it finds.
{
  const box = document.querySelector(".find input");
  const status = document.querySelector(".found");
  /** A name without case, accents, spaces, and the signs that stand for spaces in file names. */
  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f\s_-]/g, "").toLowerCase();
  const parts = [...document.querySelectorAll("[data-bot]")];
  const names = [...new Set(parts.map((part) => part.dataset.bot))];
  let openedBySearch = [];

  const outcome = (found) => {
    const wanted = `“${box.value.trim()}”`;
    if (found.size === 0) return `No bot matches ${wanted}.`;
    return `${found.size} of ${names.length} bots ${found.size === 1 ? "matches" : "match"} ${wanted}.`;
  };

  const search = () => {
    const wanted = plain(box.value);
    const found = new Set(names.filter((name) => plain(name).includes(wanted)));
    for (const part of parts) part.hidden = !found.has(part.dataset.bot);
    document.body.classList.toggle("searching", wanted !== "");
    status.textContent = wanted === "" ? "" : outcome(found);

    for (const view of openedBySearch) view.open = false;
    const hasOne = wanted !== "" && found.size === 1;
    openedBySearch = hasOne ? parts.filter((part) => part.matches("details:not([hidden], [open])")) : [];
    for (const view of openedBySearch) view.open = true;
  };

  box.addEventListener("input", search);
  box.parentElement.hidden = false;
}
