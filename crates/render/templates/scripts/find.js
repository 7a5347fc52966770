// The search box filters the page to the rows and views of the matching bots.
{
  const box = document.querySelector(".find input");
  const status = document.querySelector(".found");
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  const spellings = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
  /** A letter as it is typed without its stroke or ligature: `ø` is `o`, and `ß` is `ss`. */
  const typed = (letter) => spellings.find((spelling) => compare(spelling, letter) === 0) ?? letter;
  /** A name without case, accents, spaces, and the signs that stand for spaces in file names. */
  const plain = (text) =>
    text.normalize("NFD").replace(/[\u0300-\u036f\s_-]/g, "").toLowerCase().replace(/[^!-~]/gu, typed);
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
    const closest = [
      names.filter((name) => name === box.value.trim()),
      names.filter((name) => plain(name) === wanted),
      [...found],
    ];
    const meant = wanted === "" ? undefined : closest.find((some) => some.length === 1)?.[0];
    openedBySearch = parts.filter((part) => part.dataset.bot === meant && part.matches("details:not([open])"));
    for (const view of openedBySearch) view.open = true;
  };

  box.addEventListener("input", search);
  box.parentElement.hidden = false;
}
