// The search box narrows the list of bots, and a link to a bot opens its view.
for (const box of document.querySelectorAll(".find")) {
  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const views = [...box.closest("section").querySelectorAll("details.bot")];
  box.hidden = false;
  box.addEventListener("input", () => {
    for (const view of views) view.hidden = !plain(view.dataset.name).includes(plain(box.value));
    const found = views.filter((view) => !view.hidden);
    if (found.length === 1) found[0].open = true;
  });
}
const openLinked = () => {
  const view = document.getElementById(location.hash.slice(1));
  if (!view?.matches("details")) return;
  view.hidden = false;
  view.open = true;
  view.scrollIntoView();
};
addEventListener("hashchange", openLinked);
openLinked();
