// The student's code: typed, pasted, opened or dropped, and kept in the browser between visits.
/* exported Editor */

class Editor {
  static #SUFFIXES = { python: ["py", "ipynb"], javascript: ["js", "mjs", "cjs"] };
  static #MOST_BYTES = 5 << 20;

  /** `starters` has the first text of each language. `tell` gives the student news of a file. */
  constructor(form, starters, tell) {
    Object.assign(this, { starters, tell, code: form.elements.code, choice: form.elements.language });
    // Pages that are opened as files share one store.
    this.key = `ishitori ${location.pathname} ${document.title}`;
    this.#show(this.#stored() ?? { language: this.language, text: starters[this.language] ?? "" });
    // Code that replaces all of an opened file is no longer that file.
    this.code.addEventListener("beforeinput", () => {
      if (this.code.selectionEnd - this.code.selectionStart === this.text.length) this.openedName = undefined;
    });
    this.code.addEventListener("input", () => this.#store());
    this.choice.addEventListener("change", () => {
      const isUntouched = ["", ...Object.values(starters)].includes(this.text);
      this.#show({ language: this.language, text: isUntouched ? (starters[this.language] ?? "") : this.text });
    });
    form.elements.file.addEventListener("change", async ({ target }) => {
      await this.#open(target.files[0]);
      target.value = "";
    });
    // A file that is dropped beside the form would otherwise replace the page.
    addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      this.#open(event.dataTransfer.files[0]);
    });
  }

  get language() {
    return this.choice.value;
  }

  get text() {
    return this.code.value;
  }

  /** That of the file that was opened, or else the usual one. */
  get fileName() {
    return this.openedName ?? `bot.${Editor.#SUFFIXES[this.language][0]}`;
  }

  #show({ language, text, name }) {
    this.choice.value = language;
    this.code.value = text;
    this.openedName = name;
    this.#store();
  }

  async #open(file) {
    const suffix = file.name.split(".").at(-1).toLowerCase();
    const languages = [...this.choice.options].map((option) => option.value);
    const language = languages.find((each) => Editor.#SUFFIXES[each].includes(suffix));
    const known = languages.flatMap((each) => Editor.#SUFFIXES[each]).map((each) => `.${each}`);
    if (!language) return this.tell(`${file.name} was not opened: choose a file that ends in ${known.join(", ")}.`);
    if (file.size > Editor.#MOST_BYTES) return this.tell(`${file.name} was not opened: it is past the limit of 5 MB.`);
    const text = new TextDecoder().decode(await file.arrayBuffer());
    if (text.includes("\0")) return this.tell(`${file.name} was not opened, and could not be graded: save it as UTF-8 text.`);
    this.#show({ language, text, name: file.name });
    this.tell(`${file.name} is open.`);
  }

  #stored() {
    try {
      const stored = JSON.parse(localStorage.getItem(this.key));
      return [...this.choice.options].some((option) => option.value === stored.language) ? stored : null;
    } catch {
      return null;
    }
  }

  #store() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ language: this.language, text: this.text, name: this.openedName }));
    } catch {
      this.tell("This browser does not keep your code. Save it before you close the page.");
    }
  }
}
