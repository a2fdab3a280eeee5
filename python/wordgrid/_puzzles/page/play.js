// Ties the board, the referee and the lists to the page's controls.

import { Board } from "./board.js";
import { Progress } from "./progress.js";
import { judgePath, judgeText, tileOn } from "./referee.js";

/** @import { Puzzle } from "./referee.js" */

// In pixels: below the first a cell is small enough to offer a zoom, and below the second to need it.
const SMALL_CELL = 36;
const TINY_CELL = matchMedia("(pointer: coarse)").matches ? 20 : 14;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const guess = /** @type {HTMLInputElement} */ (byId("guess"));

/** @type {Puzzle} */
const puzzle = JSON.parse(byId("data").textContent ?? "");
const { labels } = puzzle;
const progress = new Progress(puzzle);
const board = new Board(puzzle, byId("board"), { changed: showPath, submitted: submit });

/** @param {string} kind @param {string} text */
function say(kind, text) {
  byId("status").className = kind;
  byId("status").textContent = text;
}

function pathText() {
  return board.path.map((cell) => tileOn(puzzle, cell).shown).join("");
}

/** @param {boolean} isTap */
function showPath(isTap) {
  if (board.path.length > 0) guess.value = "";
  say("path", pathText());
  // In a word search, a tap on an answer's last letter is enough.
  if (isTap && puzzle.straight && judgePath(puzzle, progress.found, board.path).name === "found") {
    const mayGoOn = progress.left.some((word) => String(word.path).startsWith(`${String(board.path)},`));
    if (!mayGoOn) submit();
  }
}

function submit() {
  const text = guess.value.trim() || pathText();
  if (!text) return;
  const verdict = guess.value.trim() ? judgeText(puzzle, progress.found, text) : judgePath(puzzle, progress.found, board.path);
  board.pick([]);
  guess.value = "";
  const word = "word" in verdict ? verdict.word : undefined;
  const isSpangram = puzzle.hasSpangram && verdict.name === "found" && word === puzzle.words[0];
  say(verdict.name, `${labels[verdict.name]}: ${word?.word ?? text}${isSpangram ? ` (${labels.spangram})` : ""}`);
  if (word && verdict.name !== "found_before") {
    progress.found.add(word);
    progress.save();
    render();
    if (verdict.name === "found" && progress.left.length === 0) say("done", labels.done);
  }
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const frames = word ? { scale: [1, 1.12, 1] } : { translate: ["0", "-6px", "6px", "-3px", "0"] };
    byId("status").animate(frames, 250);
  }
}

function render() {
  const { left, required } = progress;
  const found = required.filter((word) => progress.found.has(word));
  const points = progress.counted(found.reduce((sum, word) => sum + word.points, 0), "point");
  byId("count").textContent = `${found.length} / ${progress.counted(required.length, "word")}${puzzle.showsPoints ? ` · ${points}` : ""}`;
  Object.assign(byId("progress"), { max: required.length || 1, value: found.length });
  byId("lists").replaceChildren(...progress.lists());
  byId("done").hidden = left.length > 0;
  byId("hint").toggleAttribute("disabled", left.length === 0);
  const hinted = new Set(left.flatMap((word) => word.path.slice(0, progress.shown.get(word) ?? 0)));
  board.flag("hinted", (cell) => hinted.has(cell));
  if (puzzle.marks) {
    board.mark(found.map((word) => ({ path: word.path, hue: progress.hue(word) })));
  }
  if (puzzle.fadesTiles) {
    const needed = new Set(left.flatMap((word) => word.uses ?? []));
    board.flag("faded", (cell) => !needed.has(cell));
  }
  const message = byId("message");
  message.hidden = !puzzle.message;
  /** @type {HTMLElement} */ (message.lastElementChild).textContent = left.length > 0 ? "" : puzzle.message;
}

/** Zoomed in, a finger moves the grid about, and two taps pick a word. @param {boolean} isZoomed */
function zoom(isZoomed) {
  byId("frame").classList.toggle("zoomed", isZoomed);
  byId("zoom").ariaPressed = String(isZoomed);
}

function fittedCell() {
  return byId("frame").clientWidth / puzzle.columns;
}

function offerZoom() {
  byId("zoom").hidden = fittedCell() >= SMALL_CELL;
  if (byId("zoom").hidden) zoom(false);
}

function clear() {
  board.pick([]);
  guess.value = "";
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
guess.addEventListener("input", () => {
  board.pick([]);
});
document.addEventListener("keydown", (event) => {
  const isLetter = /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (event.key === "Escape") clear();
  else if (isLetter) guess.focus({ preventScroll: true });
});
byId("clear").addEventListener("click", clear);
byId("hint").addEventListener("click", () => {
  const word = progress.hint();
  if (!word) return;
  progress.save();
  render();
  const isListed = puzzle.showsWords && !word.clue;
  say("hint", `${labels.hint}: ${isListed ? word.word : progress.masked(word)}`);
  board.cells[word.path[0]].scrollIntoView({ block: "nearest", inline: "center" });
});
byId("zoom").addEventListener("click", () => zoom(byId("zoom").ariaPressed !== "true"));
byId("restart").addEventListener("click", () => {
  const isSure = byId("restart").classList.toggle("asking") === false;
  byId("restart").textContent = isSure ? labels.restart : labels.sure;
  if (!isSure) return;
  progress.found.clear();
  progress.shown.clear();
  progress.save();
  clear();
  say("", "");
  render();
});
byId("restart").addEventListener("blur", () => {
  byId("restart").classList.remove("asking");
  byId("restart").textContent = labels.restart;
});
// The same puzzle may be open in another tab.
addEventListener("storage", () => {
  progress.load();
  render();
});
addEventListener("resize", offerZoom);

render();
offerZoom();
zoom(fittedCell() < TINY_CELL);
