// The student's code, which the browser keeps between visits and shares between tabs.
/* exported Draft */

/** The text of one file, and the texts that it has replaced. */
class Draft {
  static #MOST_EARLIER = 10;

  #key;
  #onFailure;
  /** What was in the store when this tab last read or wrote it. */
  #seen = null;

  /** `onFailure` hears if the browser keeps nothing. */
  constructor(key, file, onFailure) {
    this.#key = `ishitori ${key} ${file.path}`;
    this.#onFailure = onFailure;
    Object.assign(this, { file, text: file.starter, earlier: [] });
    this.refresh();
  }

  /** Takes over what another tab has stored, and tells whether there was anything new. */
  refresh() {
    try {
      const stored = localStorage.getItem(this.#key);
      if (stored === null || stored === this.#seen) return false;
      this.#seen = stored;
      Object.assign(this, JSON.parse(stored));
      return true;
    } catch {
      return false;
    }
  }

  /** Stores what the student has typed. If another tab has newer work, that stays, and this returns false. */
  type(text) {
    const isBehind = this.refresh();
    if (isBehind) this.#remember(text);
    else this.text = text;
    this.#store();
    return !isBehind;
  }

  /** Replaces the whole text, so that `undo` can bring it back. */
  replace(text) {
    this.refresh();
    const replaced = this.text;
    this.text = text;
    this.#remember(replaced);
    this.#store();
  }

  /** Brings back the text that was replaced last. The present one goes to the other end of the list, and is not lost. */
  undo() {
    this.refresh();
    const present = this.text;
    this.text = this.earlier.pop() ?? present;
    if (this.#isWorthKeeping(present)) this.earlier.unshift(present);
    this.#store();
  }

  #isWorthKeeping(text) {
    return ![this.text, this.file.starter, ""].includes(text);
  }

  #remember(text) {
    if (this.#isWorthKeeping(text)) this.earlier = [...this.earlier.filter((each) => each !== text), text].slice(-Draft.#MOST_EARLIER);
  }

  #store() {
    try {
      const stored = JSON.stringify({ text: this.text, earlier: this.earlier });
      localStorage.setItem(this.#key, stored);
      this.#seen = stored;
    } catch {
      this.#onFailure();
    }
  }
}
