// Shows what explorer.py sends, and tells it what the user does. It solves nothing.

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(message: object) => void} send
 */

// In milliseconds: the pause in typing after which a tile's replacements are asked for.
const PAUSE = 120;
/** @type {Record<string, [number, number] | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Backspace: [0, -1] };
// JupyterLab leaves the keys alone within an element that is marked as this one is.
const FRAME = `<div class="wordgrid wordgrid-explorer" data-lm-suppress-shortcuts="true">
  <div class="wordgrid-board">
    <div data-part="picture"></div>
    <div data-part="shades" class="wordgrid-layer"></div>
    <div data-part="path" class="wordgrid-layer"></div>
    <input data-part="cursor" class="wordgrid-cursor" placeholder=" " autocomplete="off" autocapitalize="none" spellcheck="false">
  </div>
  <div>
    <strong data-part="summary" role="status"></strong>
    <div data-part="replacements" class="wordgrid-row">Click a tile, and type. Write a long tile as [qu].</div>
    <div class="wordgrid-row">
      <input data-part="pattern" type="search" aria-label="Filter the words" placeholder="Filter, as in c?t*">
      <label><input data-part="shaded" type="checkbox"> Shade tiles by use</label>
    </div>
    <div data-part="problem" class="wordgrid-problem" role="alert"></div>
    <div data-part="words" class="wordgrid-words"></div>
    <p data-part="note" class="wordgrid-note"></p>
  </div>
</div>`;

/** A rounded label, whose text stays text. @param {string} tag @param {string} text @param {string} number */
function chip(tag, text, number) {
  const made = Object.assign(document.createElement(tag), { className: "wordgrid-word", tabIndex: 0 });
  const name = Object.assign(document.createElement("bdi"), { textContent: text });
  made.append(name, "\u00a0", Object.assign(document.createElement("small"), { textContent: number }));
  return made;
}

class View {
  row = 0;
  column = 0;
  /** Whether the user has chosen a tile yet. */
  #hasChosen = false;
  #timer = 0;

  /** @param {Model} model @param {HTMLElement} root */
  constructor(model, root) {
    this.model = model;
    root.innerHTML = FRAME;
    this.part = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (root.querySelector(`[data-part=${name}]`));
    const cursor = this.part("cursor");
    this.part("picture").addEventListener("click", (event) => this.#click(event));
    cursor.addEventListener("focus", () => this.#choose(this.row, this.column));
    cursor.addEventListener("keydown", (event) => this.#key(event));
    cursor.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || this.#typed());
    cursor.addEventListener("compositionend", () => this.#typed());
    this.part("pattern").addEventListener("input", () => model.send({ pattern: this.part("pattern").value }));
    this.part("shaded").addEventListener("change", () => model.send({ isShaded: this.part("shaded").checked }));
    this.part("words").addEventListener("mouseleave", () => model.send({ word: "" }));
  }

  /** @returns {string[][]} */
  get #tiles() {
    return this.model.get("_picture").tiles;
  }

  /** Lays an element over a cell. @param {HTMLElement} element @param {number} row @param {number} column */
  #place(element, row, column) {
    const [width, height, margin, pitch] = this.model.get("_picture").box;
    element.style.left = `${(100 * (margin + column * pitch)) / width}%`;
    element.style.top = `${(100 * (margin + row * pitch)) / height}%`;
    element.style.width = `${(100 * pitch) / width}%`;
    element.style.height = `${(100 * pitch) / height}%`;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const [width, , margin, pitch] = this.model.get("_picture").box;
    const box = this.part("picture").getBoundingClientRect();
    const index = (/** @type {number} */ pixels) => Math.floor(((pixels * width) / box.width - margin) / pitch);
    this.#choose(index(event.clientY - box.top), index(event.clientX - box.left));
    this.part("cursor").focus();
  }

  /** @param {number} row @param {number} column */
  #choose(row, column) {
    this.row = Math.max(0, Math.min(row, this.#tiles.length - 1));
    this.column = Math.max(0, Math.min(column, this.#tiles[0].length - 1));
    this.#hasChosen = true;
    this.#showCursor();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const move = MOVES[event.key];
    if (!move || this.part("cursor").value) return;
    event.preventDefault();
    this.#choose(this.row + move[0], this.column + move[1]);
  }

  /** Each letter, or text in brackets, replaces a tile and moves on to the next. */
  #typed() {
    const cursor = this.part("cursor");
    if (/\[[^\]]*$/.test(cursor.value)) return;
    for (const [whole, bracketed] of cursor.value.matchAll(/\[([^\]]*)\]|[^\s/]\p{M}*/gu)) {
      this.#replace(bracketed ?? whole);
      const columns = this.#tiles[0].length;
      const next = (this.row * columns + this.column + 1) % (this.#tiles.length * columns);
      this.#choose(Math.floor(next / columns), next % columns);
    }
    cursor.value = "";
  }

  /** @param {string} tile */
  #replace(tile) {
    this.model.send({ tile, cell: [this.row, this.column] });
  }

  #showCursor() {
    const cursor = this.part("cursor");
    this.#place(cursor, this.row, this.column);
    cursor.setAttribute("aria-label", `Row ${this.row}, column ${this.column}: ${this.#tiles[this.row][this.column]}. Type to replace it.`);
    clearTimeout(this.#timer);
    if (this.#hasChosen) this.#timer = setTimeout(() => this.model.send({ chosen: [this.row, this.column] }), PAUSE);
  }

  // Each of these shows the part of the model that has its name.

  _picture() {
    const { svg, summary, tiles } = this.model.get("_picture");
    this.part("picture").innerHTML = svg;
    this.part("summary").textContent = summary;
    this.row = Math.min(this.row, tiles.length - 1);
    this.column = Math.min(this.column, tiles[0].length - 1);
    this.#showCursor();
  }

  _path() {
    this.part("path").innerHTML = this.model.get("_path");
  }

  _problem() {
    this.part("problem").textContent = this.model.get("_problem");
  }

  _shades() {
    /** @type {number[][]} */
    const counts = this.model.get("_shades");
    const most = Math.max(1, ...counts.flat());
    const shades = counts.flatMap((line, row) =>
      line.map((count, column) => {
        const shade = Object.assign(document.createElement("div"), { className: "wordgrid-shade" });
        shade.style.opacity = String((0.7 * count) / most);
        this.#place(shade, row, column);
        return shade;
      }),
    );
    this.part("shades").replaceChildren(...shades);
    this.part("shaded").checked = counts.length > 0;
  }

  _words() {
    /** @type {{shown: [string, number, boolean][], more: number}} */
    const { shown, more } = this.model.get("_words");
    const list = this.part("words");
    const next = [...list.children].indexOf(/** @type {Element} */ (document.activeElement));
    const chips = shown.map(([word, points, isRare]) => {
      const made = chip("span", word, points.toLocaleString());
      made.classList.toggle("wordgrid-rare", isRare);
      made.title = isRare ? "rare" : "";
      for (const event of ["mouseenter", "focus"]) made.addEventListener(event, () => this.model.send({ word }));
      return made;
    });
    if (more > 0) {
      chips.push(chip("button", `${more.toLocaleString()} more`, "…"));
      chips[chips.length - 1].addEventListener("click", () => this.model.send({ more }));
    }
    list.replaceChildren(...chips);
    chips[next]?.focus();
    const rare = shown.some((word) => word[2]) ? " Rare words are in italics." : "";
    this.part("note").textContent = shown.length > 0 ? `Point at a word to see its path.${rare}` : "No words.";
  }

  _replacements() {
    /** @type {{cell?: number[], best?: [string, number][]}} */
    const { cell, best } = this.model.get("_replacements");
    if (!this.#hasChosen) return;
    const isCurrent = String(cell) === String([this.row, this.column]);
    const chips = (isCurrent && best ? best : []).map(([letter, gain]) => {
      const made = chip("button", letter, `${gain < 0 ? "−" : "+"}${Math.abs(gain).toLocaleString()}`);
      made.addEventListener("click", () => {
        this.#replace(letter);
        this.part("cursor").focus();
      });
      return made;
    });
    this.part("replacements").replaceChildren("Best here:", ...chips);
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const view = new View(model, el);
    const names = /** @type {const} */ (["_picture", "_path", "_problem", "_shades", "_words", "_replacements"]);
    const listeners = names.map((name) => () => view[name]());
    listeners.forEach((show, at) => {
      show();
      model.on(`change:${names[at]}`, show);
    });
    return () => listeners.forEach((show, at) => model.off(`change:${names[at]}`, show));
  },
};
