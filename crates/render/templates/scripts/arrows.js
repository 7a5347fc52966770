// A roving tabindex: many buttons form one tab stop, and the arrow keys move among them.
/* exported moveByArrows, setTabStop */

/** Makes one of the `buttons` their only tab stop. */
function setTabStop(buttons, stop) {
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * Lets keys move among the buttons that `selector` finds in `area`. Left and right go by their
 * order, up and down by their places, and the page keys by the groups that `groupSelector` finds.
 */
function moveByArrows(area, selector, groupSelector) {
  const groupOf = (button) => button.closest(groupSelector);

  /** The nearest button above (-1) or below (1): in the next row of its group, if there is one. */
  const vertical = (buttons, from, direction) => {
    const start = from.getBoundingClientRect();
    const beyond = [];
    for (const button of buttons) {
      const box = button.getBoundingClientRect();
      const ahead = Math.round((box.top - start.top) * direction);
      if (ahead > start.height / 2) beyond.push({ button, ahead, aside: Math.abs(box.left - start.left) });
    }
    const inGroup = beyond.filter(({ button }) => groupOf(button) === groupOf(from));
    const candidates = inGroup.length > 0 ? inGroup : beyond;
    return candidates.sort((a, b) => a.ahead - b.ahead || a.aside - b.aside)[0]?.button;
  };

  const firstOfGroup = (buttons, from, direction) => {
    const groups = [...new Set(buttons.map(groupOf))];
    return groups[groups.indexOf(groupOf(from)) + direction]?.querySelector(selector);
  };

  const targets = {
    ArrowLeft: (buttons, from) => buttons[buttons.indexOf(from) - 1],
    ArrowRight: (buttons, from) => buttons[buttons.indexOf(from) + 1],
    ArrowUp: (buttons, from) => vertical(buttons, from, -1),
    ArrowDown: (buttons, from) => vertical(buttons, from, 1),
    PageUp: (buttons, from) => firstOfGroup(buttons, from, -1),
    PageDown: (buttons, from) => firstOfGroup(buttons, from, 1),
    Home: (buttons) => buttons[0],
    End: (buttons) => buttons.at(-1),
  };

  area.addEventListener("keydown", (event) => {
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    if (!event.target.matches(selector) || !(event.key in targets) || hasModifier) return;
    event.preventDefault();
    const target = targets[event.key]([...area.querySelectorAll(selector)], event.target);
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  area.addEventListener("focusin", ({ target }) => {
    if (target.matches(selector)) setTabStop(area.querySelectorAll(selector), target);
  });
}
