// The student's files: choosing one, typing, opening, downloading and going back.
/* global Draft, loadAceBox, PlainBox */
/* exported Editor, nameOf */

const nameOf = (path) => path.split("/").at(-1);

class Editor {
  static #SUFFIXES = { python: ["py"], javascript: ["js", "mjs", "cjs"] };
  static #MOST_BYTES = 1 << 20;

  #drafts;
  #box;

  /** `tell` gives the student a message, and `onChange` hears that the code may have changed. */
  constructor(form, { key, files, ace }, tell, onChange) {
    Object.assign(this, { form, tell, onChange, controls: form.elements, choiceKey: `ishitori ${key}` });
    this.#drafts = files.map((file) => new Draft(key, file, () => tell("This browser does not keep your code. Download it before you close the page.")));
    this.controls.choice.append(...files.map(({ path }) => new Option(path)));
    const onType = (text) => this.#type(text);
    this.#box = new PlainBox(this.controls.code, onType);
    this.#restoreChoice();
    this.#show();
    this.#listen();
    loadAceBox(ace, this.#box, onType, form.querySelector("[type=submit]")).then(
      (box) => {
        this.#box = box;
        form.querySelector("#keys").hidden = false;
        this.#show();
      },
      () => console.warn(`The editor could not be loaded from ${ace}, so the plain box stays.`),
    );
  }

  get #draft() {
    return this.#drafts[this.controls.choice.selectedIndex];
  }

  /** Each {language, path, parts, text} in the language of the file that is shown. */
  get files() {
    return this.#drafts.filter(({ file }) => file.language === this.#draft.file.language).map(({ file, text }) => ({ ...file, text }));
  }

  /** Marks the `line` of a fault, if that is in the file which is shown. */
  mark(line) {
    this.#box.markLine(line?.file === nameOf(this.#draft.file.path) ? line.number : null);
  }

  goTo(line) {
    const { path } = this.files.find((file) => nameOf(file.path) === line.file) ?? {};
    if (!path) return;
    if (path !== this.#draft.file.path) this.#choose(path);
    this.mark(line);
    this.#box.goToLine(line.number);
  }

  #listen() {
    const { choice, file, download, starter, undo } = this.controls;
    choice.addEventListener("change", () => this.#choose(choice.value));
    file.addEventListener("change", async () => {
      if (file.files.length > 0) await this.#open(file.files[0]);
      file.value = "";
    });
    download.addEventListener("click", () => this.#download());
    starter.addEventListener("click", () => this.#replace(this.#draft.file.starter, "This is the starter again."));
    undo.addEventListener("click", () => {
      this.#draft.undo();
      this.#show();
      this.tell("Your earlier code is back.");
    });
    // A file that is dropped beside the form would otherwise replace the page.
    addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      this.#open(event.dataTransfer.files[0]);
    });
    for (const event of ["storage", "focus", "pageshow"]) {
      addEventListener(event, () => this.#drafts.filter((draft) => draft.refresh()).length > 0 && this.#show());
    }
  }

  #type(text) {
    if (this.#draft.type(text)) return this.onChange();
    this.tell("Another tab has newer code, which is now shown here.");
    // The editor is still in the middle of its change.
    queueMicrotask(() => this.#show());
  }

  #choose(path) {
    this.controls.choice.value = path;
    this.#show();
    try {
      localStorage.setItem(this.choiceKey, path);
    } catch {
      // A draft tells the student if the browser keeps nothing.
    }
  }

  #restoreChoice() {
    try {
      const stored = localStorage.getItem(this.choiceKey);
      if (this.#drafts.some(({ file }) => file.path === stored)) this.controls.choice.value = stored;
    } catch {
      // The first file is shown.
    }
  }

  #show() {
    const { file, text, earlier } = this.#draft;
    this.#box.show(text, file.language);
    this.controls.download.textContent = `Download ${nameOf(file.path)}`;
    this.controls.undo.hidden = earlier.length === 0;
    const paths = new Intl.ListFormat("en").format(this.files.map(({ path }) => path));
    this.form.querySelector(".hand-in").textContent = `Hand in ${paths}. What you type here does not change the files on your computer, so download your code first.`;
    this.onChange();
  }

  #replace(text, message) {
    this.#draft.replace(text);
    this.#show();
    this.tell(this.#draft.earlier.length > 0 ? `${message} “${this.controls.undo.textContent}” brings back what was here.` : message);
  }

  async #open(file) {
    const refuse = (reason) => this.tell(`${file.name} was not opened: ${reason}`);
    const suffix = file.name.split(".").at(-1).toLowerCase();
    if (suffix === "ipynb") return refuse("this page cannot run a notebook, so it cannot tell its points. To try your function, paste the cells that it needs.");
    const suiting = this.#drafts.filter((draft) => Editor.#SUFFIXES[draft.file.language].includes(suffix));
    const known = new Set(this.#drafts.flatMap((draft) => Editor.#SUFFIXES[draft.file.language]).map((each) => `.${each}`));
    if (suiting.length === 0) return refuse(`choose a file that ends in ${[...known].join(", ")}.`);
    if (file.size > Editor.#MOST_BYTES) return refuse("it is past the limit of 1 MB.");
    let text;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return refuse("it is not UTF-8 text, so this page cannot tell its points, and grading may give it none. Save it as UTF-8, and open it again.");
    }
    const target = suiting.find((draft) => nameOf(draft.file.path) === file.name) ?? suiting.find((draft) => draft === this.#draft) ?? suiting[0];
    this.#choose(target.file.path);
    this.#replace(text, `${file.name} is open.`);
  }

  #download() {
    const { file, text } = this.#draft;
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: nameOf(file.path) }).click();
    this.tell(`Hand in the downloaded file as ${file.path}. If your browser has added a number to its name, remove that.`);
  }
}
