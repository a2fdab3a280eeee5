// Ties the board, the referee and the lists to the page's controls.

import { Board } from "./board.js";
import { tileOn } from "./geometry.js";
import { Lists } from "./lists.js";
import { Progress } from "./progress.js";
import { judgePath, judgeText } from "./referee.js";

/** @import { Puzzle, Verdict } from "./referee.js" */

// In pixels: below the first a cell is small enough to offer a zoom, and below the second to need it.
const SMALL_CELL = 36;
const TINY_CELL = matchMedia("(pointer: coarse)").matches ? 20 : 14;
// In milliseconds: the second half of a double tap must not answer the question that the first asked.
const DOUBLE_TAP = 600;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id));
const guess = /** @type {HTMLInputElement} */ (byId("guess"));

/** @type {Puzzle} */
const puzzle = JSON.parse(byId("data").textContent ?? "");
const { labels } = puzzle;
const progress = new Progress(puzzle);
const lists = new Lists(puzzle, progress, byId("board").lang);
const board = new Board(puzzle, byId("board"), { changed: showPath, submitted: submit, isNew });

/** @param {string} kind @param {string} text */
function say(kind, text) {
  const status = byId("status");
  status.className = kind;
  // A screen reader passes over a text that has not changed.
  status.textContent = status.textContent === text && text ? `${text}\u00a0` : text;
}

function pathText() {
  return board.path.map((cell) => tileOn(puzzle, cell).shown).join("");
}

/** @param {number[]} path */
function isNew(path) {
  return ["found", "bonus"].includes(judgePath(puzzle, progress.found, path).name);
}

/** @param {boolean} isTap */
function showPath(isTap) {
  if (board.path.length > 0) guess.value = "";
  say("path", pathText());
  if (!isTap || !puzzle.straight) return;
  // In a word search a tap on an answer's other end is enough, though a longer one may go on from there.
  const verdict = judgePath(puzzle, progress.found, board.path);
  const mayGoOn = progress.left.some((word) => word !== verdict.word && board.path.every((cell) => word.path.includes(cell)));
  if (verdict.name === "found" && !mayGoOn) submit();
  else if (verdict.name === "found" || verdict.name === "elsewhere") announce(verdict, "");
}

function submit() {
  const typed = guess.value.trim();
  const text = typed || pathText();
  if (!text) return;
  const verdict = typed ? judgeText(puzzle, progress.found, typed) : judgePath(puzzle, progress.found, board.path);
  if (verdict.name === "name_it") return askForWord();
  clear();
  announce(verdict, text);
}

/** Offers the path's text to be typed over, with its first open tile selected. */
function askForWord() {
  const tiles = board.path.map((cell) => tileOn(puzzle, cell).faces);
  const text = tiles.map((faces) => (faces.length === 1 ? faces[0].text : null) ?? "?").join("");
  clear();
  say("name_it", `${labels.name_it}: ${text}`);
  guess.value = text;
  guess.focus({ preventScroll: true });
  guess.setSelectionRange(text.indexOf("?"), text.indexOf("?") + 1);
}

/** @param {Verdict} verdict @param {string} text */
function announce({ name, word }, text) {
  const isSpangram = puzzle.hasSpangram && name === "found" && word === puzzle.words[0];
  const line = `${labels[name]}: ${word?.word ?? text}${isSpangram ? ` (${labels.spangram})` : ""}`;
  if (word && (name === "found" || name === "bonus")) {
    progress.found.add(word);
    progress.save();
    render();
  }
  const isDone = name === "found" && progress.left.length === 0;
  say(isDone ? "done" : name, isDone ? `${line}. ${labels.done}` : line);
  if (isDone) byId("words").scrollTop = 0;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    byId("status").animate(word ? { opacity: [0.4, 1] } : { translate: ["0", "-6px", "6px", "-3px", "0"] }, 250);
  }
}

function render() {
  const { left, required, price } = progress;
  byId("count").textContent = lists.total();
  Object.assign(byId("progress"), { max: required.length || 1, value: required.length - left.length });
  byId("lists").replaceChildren(...lists.all());
  byId("unsaved").hidden = progress.isKept;
  byId("hint").hidden = left.length === 0;
  byId("earned").textContent = price > 0 ? `${Math.max(0, puzzle.wordsPerHint - price)}/${puzzle.wordsPerHint}` : "";
  renderBoard();
  renderEnding(left.length === 0);
}

function renderBoard() {
  const { left, required } = progress;
  const hinted = new Set(left.flatMap((word) => progress.hintedCells(word)));
  board.flag("hinted", (cell) => hinted.has(cell));
  if (puzzle.marks) {
    const found = required.filter((word) => progress.found.has(word));
    board.mark(found.map((word) => ({ path: word.path, hue: lists.hue(word) })));
  }
  const uses = left.flatMap((word) => word.uses ?? []);
  if (puzzle.fadesTiles) {
    const needed = new Set(uses);
    board.flag("faded", (cell) => !needed.has(cell));
  }
  if (puzzle.showsCounts) {
    board.count("starts", left.flatMap((word) => word.starts ?? []));
    board.count("uses", uses);
  }
}

/** @param {boolean} isDone */
function renderEnding(isDone) {
  const lit = new Set(isDone ? puzzle.messageCells : []);
  board.flag("lit", (cell) => lit.has(cell));
  byId("done").hidden = !isDone;
  byId("game").classList.toggle("over", isDone);
  byId("result").textContent = lists.result();
  byId("message").hidden = !puzzle.message;
  byId("message").lastElementChild?.replaceChildren(isDone ? puzzle.message : "");
}

function hint() {
  if (progress.price > 0) return say("earn_hint", labels.earn_hint);
  const word = progress.hint();
  if (!word) return;
  progress.save();
  render();
  const isListed = puzzle.showsWords && !word.clue;
  say("hint", `${labels.hint}: ${isListed ? word.word : progress.masked(word)}`);
  board.cells[word.path[0]].scrollIntoView({ block: "nearest", inline: "center" });
}

async function share() {
  const address = location.protocol.startsWith("http") ? [location.href] : [];
  const text = [document.title, lists.result(), ...address].join("\n");
  try {
    if (navigator.share) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    say("copied", labels.copied);
  } catch {
    // The player has thought better of it, or the browser lets no page copy. The keys still can.
    getSelection()?.selectAllChildren(byId("result"));
  }
}

function askToRestart() {
  byId("confirm").toggleAttribute("disabled", true);
  dialog("question").showModal();
  setTimeout(() => byId("confirm").removeAttribute("disabled"), DOUBLE_TAP);
}

function restart() {
  dialog("question").close();
  progress.found.clear();
  progress.shown.clear();
  progress.save();
  clear();
  byId("status").removeAttribute("class");
  byId("status").textContent = labels.instructions;
  byId("words").scrollTop = 0;
  render();
}

function clear() {
  board.pick([]);
  guess.value = "";
}

function isZoomed() {
  return byId("frame").classList.contains("zoomed");
}

/** Zoomed in, a finger moves the grid about, and taps pick a word. @param {boolean} zoomsIn */
function zoom(zoomsIn) {
  byId("frame").classList.toggle("zoomed", zoomsIn);
  byId("zoom").textContent = zoomsIn ? labels.zoom_out : labels.zoom;
}

function offerZoom() {
  byId("zoom").hidden = !isZoomed() && board.cells[0].offsetWidth >= SMALL_CELL;
}

const clicks = {
  clear,
  hint,
  share,
  zoom: () => zoom(!isZoomed()),
  help: () => dialog("how").showModal(),
  close: () => dialog("how").close(),
  restart: askToRestart,
  cancel: () => dialog("question").close(),
  confirm: restart,
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
guess.addEventListener("input", () => board.pick([]));
document.addEventListener("keydown", (event) => {
  const isLetter = /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (event.key === "Escape") clear();
  else if (isLetter && puzzle.hasOwnTiles) say("hint", labels.board);
  else if (isLetter) guess.focus({ preventScroll: true });
});
// The same puzzle may be open in another tab.
addEventListener("storage", (event) => {
  if (event.key !== null && event.key !== progress.key) return;
  progress.load();
  render();
});
addEventListener("resize", offerZoom);

guess.hidden = puzzle.hasOwnTiles;
byId("frame").style.cssText = `--rows: ${puzzle.rows}; --columns: ${puzzle.columns}; --rim-cells: ${Number(puzzle.wrap)}`;
render();
zoom(board.cells[0].offsetWidth < TINY_CELL);
offerZoom();
