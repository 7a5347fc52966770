// The two boxes that code is typed in: the editor Ace, and the plain one that serves until Ace has loaded or if it cannot.
/* global ace */
/* exported PlainBox, loadAceBox */

class PlainBox {
  /** `onType` hears of each change that the student makes. */
  constructor(textarea, onType) {
    this.textarea = textarea;
    textarea.addEventListener("input", () => onType(textarea.value));
  }

  show(text) {
    this.textarea.value = text;
  }

  markLine() {}

  goToLine(number) {
    const lines = this.textarea.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
    this.textarea.focus();
    this.textarea.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  }
}

class AceBox {
  #editor;
  #isShowing = false;
  #markedRow = null;

  /** Takes the place of a plain box. Escape moves the focus on to `next`. */
  constructor({ textarea }, onType, next) {
    const frame = Object.assign(document.createElement("div"), { className: "editor" });
    const hadFocus = document.activeElement === textarea;
    textarea.after(frame);
    textarea.hidden = true;
    const editor = (this.#editor = ace.edit(frame, { useWorker: false, showPrintMargin: false, showFoldWidgets: false, minLines: 14, maxLines: 30, fontSize: 16 }));
    editor.setOption("textInputAriaLabel", "Your code");
    editor.textInput.setAriaLabel();
    editor.textInput.getElement().setAttribute("aria-describedby", "keys");
    editor.commands.addCommand({ name: "leave", bindKey: "Esc", exec: () => next.focus() });
    // These keys of Ace's are also the browser's, or open panels that the page does not load.
    editor.commands.removeCommands(["showSettingsMenu", "gotoline", "openCommandPalette", "find", "replace", "goToNextError", "goToPreviousError"]);
    editor.on("change", () => this.#isShowing || onType(editor.getValue()));
    if (hadFocus) editor.focus();
  }

  show(text, language) {
    this.markLine(null);
    this.#isShowing = true;
    const { session } = this.#editor;
    session.setOptions({ mode: `ace/mode/${language}`, tabSize: language === "python" ? 4 : 2 });
    session.setValue(text);
    this.#isShowing = false;
  }

  /** Marks the line of an error, or none. */
  markLine(number) {
    const { session } = this.#editor;
    if (this.#markedRow) session.removeMarker(this.#markedRow.id);
    this.#markedRow = number && session.highlightLines(number - 1, number - 1, "error-line");
    session.setAnnotations(number ? [{ row: number - 1, type: "error", text: "The error is in this line." }] : []);
  }

  goToLine(number) {
    this.#editor.container.scrollIntoView({ block: "nearest" });
    this.#editor.gotoLine(number);
    this.#editor.focus();
  }
}

/** Gives an editor in the place of a plain box, or fails if Ace cannot be fetched from the `address`. */
async function loadAceBox(address, ...parameters) {
  await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src: `${address}ace.js`, onload, onerror })));
  ace.config.set("basePath", address);
  return new AceBox(...parameters);
}
