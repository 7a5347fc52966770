// A link to a bot opens its view and takes the focus there, each time that it is followed.
{
  const openView = (hash) => {
    const view = document.getElementById(hash.slice(1));
    if (!view?.matches("details")) return false;
    if (view.hidden) {
      const box = document.querySelector(".find input");
      box.value = "";
      box.dispatchEvent(new Event("input"));
    }
    view.open = true;
    view.scrollIntoView();
    view.querySelector("summary").focus({ preventScroll: true });
    return true;
  };

  // A link to the address that the page already has fires no `hashchange`.
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link?.hash === location.hash && !wantsNewTab && openView(link.hash)) event.preventDefault();
  });
  addEventListener("hashchange", () => openView(location.hash));
  openView(location.hash);
}
