// The board on the page: its tiles, the lines on it, and the fingers and keys that pick a path.

import { cellAt, centre, distance, dragged, isInside, pathTo, tileOn } from "./geometry.js";

/** @import { Point } from "./geometry.js" */
/** @import { Puzzle } from "./referee.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A new element, whose text stays text.
 * @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export class Board {
  /** The tiles that are picked. @type {number[]} */
  path = [];
  /** The finger that is down, and the path from before that.
   * @type {{id: number, cell: number, point: Point, isDrag: boolean, before: number[]} | undefined} */
  #press;
  /** Whether a drag has left the path at a joined edge, for the next one to go on with. */
  #isOpen = false;
  #answers = shape("g");
  #trail = shape("path", { id: "trail" });
  #focused = 0;

  /**
   * @param {Puzzle} puzzle
   * @param {HTMLElement} grid
   * @param {{changed: (isTap: boolean) => void, submitted: () => void, isNew: (path: number[]) => boolean}} listener
   */
  constructor(puzzle, grid, listener) {
    this.puzzle = puzzle;
    this.grid = grid;
    this.listener = listener;
    this.cells = puzzle.cells.map((_, cell) => this.#tile(cell));
    const lines = shape("svg", { viewBox: `0 0 ${puzzle.columns} ${puzzle.rows}`, "aria-hidden": "true" });
    lines.append(this.#answers, this.#trail);
    grid.append(lines);
    for (let first = 0; first < this.cells.length; first += puzzle.columns) {
      const row = grid.appendChild(element("div", { role: "row" }));
      this.cells.slice(first, first + puzzle.columns).forEach((cell) => row.append(cell));
    }
    grid.className = puzzle.marks ?? "tiles";
    grid.classList.toggle("joined", puzzle.wrap);
    this.cells[0].tabIndex = 0;
    grid.addEventListener("pointerdown", (event) => this.#down(event));
    grid.addEventListener("pointermove", (event) => this.#move(event));
    grid.addEventListener("pointerup", (event) => this.#up(event));
    grid.addEventListener("pointercancel", () => this.#cancel());
    grid.addEventListener("keydown", (event) => this.#key(event));
    // A screen reader clicks with no pointer.
    grid.addEventListener("click", (event) => {
      const cell = this.cells.findIndex((tile) => tile.contains(/** @type {Node} */ (event.target)));
      if (event.detail === 0 && cell >= 0) this.#tap(cell);
    });
  }

  /** @param {number} cell */
  #tile(cell) {
    const { shown, size, faces } = tileOn(this.puzzle, cell);
    if (faces.length === 0) return element("div", { role: "gridcell", class: "hole", "aria-disabled": "true", tabindex: "-1" });
    const text = element("span", size < 1 ? { style: `font-size: ${size}em` } : {}, shown);
    const tile = element("div", { role: "gridcell", "aria-selected": "false", tabindex: "-1" }, text);
    if (cell in this.puzzle.notes) tile.append(element("small", { class: "note" }, this.puzzle.notes[cell]));
    if (this.puzzle.showsCounts) tile.append(element("small", { class: "starts" }), element("small", { class: "uses" }));
    return tile;
  }

  /** A line through the centres of some cells. It breaks where it crosses a joined edge.
   * @param {number[]} path */
  #outline(path) {
    const points = path.map((cell) => centre(this.puzzle, cell));
    return points.map((point, at) => `${at && distance(point, points[at - 1]) < 1.5 ? "L" : "M"}${point.x} ${point.y}h0`).join("");
  }

  /** @param {number[]} path @param {boolean} isTap */
  pick(path, isTap = false) {
    if (String(path) === String(this.path)) return;
    for (const cell of this.path) this.cells[cell].setAttribute("aria-selected", "false");
    for (const cell of path) this.cells[cell].setAttribute("aria-selected", "true");
    this.path = path;
    this.#isOpen = false;
    this.#trail.setAttribute("d", this.#outline(path));
    this.listener.changed(isTap);
  }

  /** Draws the answers that stay marked. @param {{path: number[], hue: number}[]} answers */
  mark(answers) {
    const lines = answers.flatMap(({ path, hue }) => {
      const line = (/** @type {string} */ kind, /** @type {string} */ d) => shape("path", { class: kind, d, style: `--hue: ${hue}` });
      if (this.puzzle.marks === "loops") return [line("answer", this.#outline(path))];
      return [line("answer string", this.#outline(path)), line("answer", path.map((cell) => this.#outline([cell])).join(""))];
    });
    this.#answers.replaceChildren(...lines);
  }

  /** Gives a class to just some cells. @param {string} name @param {(cell: number) => boolean} has */
  flag(name, has) {
    this.cells.forEach((tile, cell) => tile.classList.toggle(name, has(cell)));
  }

  /** Writes on each tile how often it is among some cells. @param {"starts" | "uses"} name @param {number[]} cells */
  count(name, cells) {
    const counts = this.cells.map(() => 0);
    for (const cell of cells) counts[cell] += 1;
    this.cells.forEach((tile, cell) => tile.querySelector(`.${name}`)?.replaceChildren(String(counts[cell] || "")));
  }

  /** A tap goes on to a tile, back to it, or starts anew there. On the last tile it tries the word.
   * @param {number} cell */
  #tap(cell) {
    if (tileOn(this.puzzle, cell).faces.length === 0) return;
    if (cell === this.path.at(-1)) return this.#finish();
    // In a word search, the last two taps may be a word's ends, whatever was tapped before them.
    const line = this.puzzle.straight ? pathTo(this.puzzle, this.path.slice(-1), cell) : undefined;
    const longer = pathTo(this.puzzle, this.path, cell) ?? [cell];
    this.pick(line && !this.listener.isNew(longer) && this.listener.isNew(line) ? line : longer, true);
  }

  #finish() {
    if (this.path.length > 1 || this.listener.isNew(this.path)) this.listener.submitted();
    else this.pick([]);
  }

  /** @param {PointerEvent} event @returns {Point} */
  #point(event) {
    const box = this.grid.getBoundingClientRect();
    const side = box.width / this.puzzle.columns;
    return { x: (event.clientX - box.left) / side, y: (event.clientY - box.top) / side };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const point = this.#point(event);
    const cell = cellAt(this.puzzle, point);
    // A second finger starts a pinch.
    if (!event.isPrimary) return this.#cancel();
    if (event.button !== 0 || cell === undefined) return;
    this.grid.setPointerCapture(event.pointerId);
    this.#press = { id: event.pointerId, cell, point, isDrag: false, before: this.path };
  }

  /** The browser takes a finger for a scroll or a pinch only after it has moved. */
  #cancel() {
    if (this.#press) this.pick(this.#press.before);
    this.#press = undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const isScroll = event.pointerType === "touch" && this.grid.closest(".zoomed");
    if (press?.id !== event.pointerId || isScroll) return;
    const point = this.#point(event);
    if (!press.isDrag) {
      // A press is a tap until it leaves its tile by more than a finger slips.
      if (cellAt(this.puzzle, point) === press.cell || distance(point, press.point) < 0.3) return;
      if (!this.#isOpen || press.cell !== this.path.at(-1)) this.pick([press.cell]);
      press.isDrag = true;
    }
    if (this.path.length > 0) this.pick(dragged(this.puzzle, this.path, press.point, point));
    press.point = point;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#press = undefined;
    const { wrap, straight } = this.puzzle;
    if (!press.isDrag) this.#tap(press.cell);
    else if (wrap && !straight && !isInside(this.puzzle, press.point) && !this.listener.isNew(this.path)) this.#isOpen = true;
    else this.#finish();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { rows, columns } = this.puzzle;
    const cell = this.cells.indexOf(/** @type {HTMLElement} */ (event.target));
    const arrow = ARROWS[event.key];
    if (arrow) {
      const row = (Math.floor(cell / columns) + arrow[0] + rows) % rows;
      this.cells[this.#focused].tabIndex = -1;
      this.#focused = row * columns + ((cell + arrow[1] + columns) % columns);
      this.cells[this.#focused].tabIndex = 0;
      this.cells[this.#focused].focus();
    } else if (event.key === " ") this.#tap(cell);
    else if (event.key === "Enter") this.listener.submitted();
    else if (event.key === "Backspace") this.pick(this.path.slice(0, -1));
    else return;
    event.preventDefault();
  }
}
