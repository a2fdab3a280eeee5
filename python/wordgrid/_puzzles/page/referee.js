// Judges guesses by the tables that Python made. It knows nothing of the page.

/**
 * @typedef {object} Face One way to read a tile.
 * @property {string | null} text Folded. A blank has none.
 * @property {boolean} follows Whether it may stand after the start of a word.
 * @property {boolean} goesOn Whether it may stand before the end.
 *
 * @typedef {object} Word
 * @property {string} word As it is shown.
 * @property {string} key Folded.
 * @property {number} length
 * @property {number} points
 * @property {number[]} path Cells are numbered row by row.
 * @property {number[]} [starts] The first cells of all its paths.
 * @property {number[]} [uses] The cells of all its paths.
 * @property {string} [clue]
 * @property {boolean} [isBonus]
 *
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {number} rows
 * @property {number} columns
 * @property {[number, number][]} steps Each is `[down, right]`.
 * @property {boolean} wrap
 * @property {boolean} straight
 * @property {number} minLength
 * @property {"loops" | "beads" | null} marks How found answers stay marked.
 * @property {boolean} showsPoints
 * @property {boolean} fadesTiles Whether a tile fades once no word that is left can use it.
 * @property {boolean} showsCounts
 * @property {boolean} showsWords
 * @property {boolean} hasOwnTiles Whether an answer counts only on its own tiles, and so cannot be typed.
 * @property {number} wordsPerHint How many bonus words earn a hint, or 0 if hints are free.
 * @property {boolean} hasSpangram
 * @property {string} message
 * @property {number[]} messageCells
 * @property {Word[]} words The bonus words come last.
 * @property {{shown: string, size: number, faces: Face[]}[]} tiles A hole has no face.
 * @property {number[]} cells Indices into `tiles`.
 * @property {Record<number, string>} notes By cell: its bonus and its value.
 * @property {Record<string, string>} folds
 * @property {Record<string, string>} labels
 * @property {Record<string, string>} plurals For each form, a pattern of the numbers that take it.
 * @property {string} thousands
 *
 * @typedef {object} Verdict
 * @property {"found" | "bonus" | "found_before" | "elsewhere" | "name_it" | "too_short" | "not_on_board" | "not_a_word"} name
 * @property {Word} [word]
 */

import { onward, tileOn } from "./geometry.js";

// A contrived board could keep the search for a typed text busy for ever.
const MOST_STEPS = 1_000_000;

/** @param {string} text */
export function lettersOf(text) {
  if (!Intl.Segmenter) return [...text];
  return [...new Intl.Segmenter().segment(text)].map((letter) => letter.segment);
}

/** A text as it is compared. @param {Puzzle} puzzle @param {string} text */
export function folded(puzzle, text) {
  const characters = [...text.normalize("NFC")];
  return characters.map((character) => puzzle.folds[character] ?? character).join("").normalize("NFC");
}

/** The places in `key` that the tile on a cell can reach from `place`.
 * @param {Puzzle} puzzle @param {number} cell @param {string} key @param {number} place */
function endsOf(puzzle, cell, key, place) {
  return tileOn(puzzle, cell).faces.flatMap((face) => {
    const text = face.text ?? /^\p{Alphabetic}/u.exec(key.slice(place))?.[0];
    if (!text || !key.startsWith(text, place)) return [];
    const end = place + text.length;
    return (face.follows || place === 0) && (face.goesOn || end === key.length) ? [end] : [];
  });
}

/** Where in `key` each tile of a path ends, if the path can be read so.
 * @param {Puzzle} puzzle @param {number[]} path @param {string} key */
export function reading(puzzle, path, key) {
  /** By the place that they reach. @type {Map<number, number[]>} */
  let readings = new Map([[0, []]]);
  for (const cell of path) {
    const longer = [...readings].flatMap(([place, ends]) => endsOf(puzzle, cell, key, place).map((end) => [...ends, end]));
    readings = new Map(longer.map((ends) => [ends[ends.length - 1], ends]));
  }
  return readings.get(key.length);
}

/** Whether some path spells `key`, as far as a short search can tell.
 * @param {Puzzle} puzzle @param {string} key */
function mayBeOnBoard(puzzle, key) {
  let steps = 0;
  /** @type {(path: number[], place: number) => boolean} */
  const goesOn = (path, place) =>
    ++steps > MOST_STEPS ||
    endsOf(puzzle, path[path.length - 1], key, place).some(
      (end) => end === key.length || onward(puzzle, path).some((cell) => goesOn([...path, cell], end)),
    );
  return puzzle.cells.some((_, cell) => goesOn([cell], 0));
}

/** @param {Set<Word>} found @param {Word} word @returns {Verdict} */
function credit(found, word) {
  if (found.has(word)) return { name: "found_before", word };
  return { name: word.isBonus ? "bonus" : "found", word };
}

/** @param {Puzzle} puzzle @param {Set<Word>} found @param {number[]} path @returns {Verdict} */
export function judgePath(puzzle, found, path) {
  // A straight answer is marked from either end.
  const ways = puzzle.straight ? [path, [...path].reverse()] : [path];
  const words = ways.flatMap((way) => puzzle.words.filter((word) => reading(puzzle, way, word.key)));
  const faces = path.map((cell) => tileOn(puzzle, cell).faces[0].text);
  if (puzzle.hasOwnTiles) {
    const answers = words.filter((word) => !word.isBonus);
    const own = answers.filter((word) => word.path.length === path.length && word.path.every((cell) => path.includes(cell)));
    if (own.length > 0) return credit(found, own.find((word) => !found.has(word)) ?? own[0]);
    if (answers.length > 0) return { name: found.has(answers[0]) ? "found_before" : "elsewhere", word: answers[0] };
  }
  if (words.length === 0 && lettersOf(faces.map((text) => text ?? "?").join("")).length < puzzle.minLength) return { name: "too_short" };
  // Such a path could be many words, and only the player knows which.
  if (!puzzle.hasOwnTiles && (faces.includes(null) || words.length > 1)) return { name: "name_it" };
  return words.length > 0 ? credit(found, words[0]) : { name: "not_a_word" };
}

/** @param {Puzzle} puzzle @param {Set<Word>} found @param {string} typed @returns {Verdict} */
export function judgeText(puzzle, found, typed) {
  const key = folded(puzzle, typed.trim());
  const word = puzzle.words.find((word) => word.key === key);
  if (word) return credit(found, word);
  if (lettersOf(key).length < puzzle.minLength) return { name: "too_short" };
  return { name: mayBeOnBoard(puzzle, key) ? "not_a_word" : "not_on_board" };
}
