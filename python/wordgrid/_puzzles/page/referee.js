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
 * @property {boolean} showsWords
 * @property {boolean} hasSpangram
 * @property {string} message
 * @property {Word[]} words The bonus words come last.
 * @property {{shown: string, faces: Face[]}[]} tiles A hole has no face.
 * @property {number[]} cells Indices into `tiles`.
 * @property {Record<number, string>} notes By cell: its bonus and its value.
 * @property {Record<string, string>} folds
 * @property {Record<string, string>} labels
 *
 * @typedef {{name: "found" | "bonus" | "found_before", word: Word} | {name: "too_short" | "not_a_word"}} Verdict
 */

/** @param {string} text */
export function lettersOf(text) {
  if (!Intl.Segmenter) return [...text];
  return [...new Intl.Segmenter().segment(text)].map((letter) => letter.segment);
}

/** @param {Puzzle} puzzle @param {number} cell */
export function tileOn(puzzle, cell) {
  return puzzle.tiles[puzzle.cells[cell]];
}

/** Whether the tiles of a path can be read as `key`.
 * @param {Puzzle} puzzle @param {number[]} path @param {string} key */
function spells(puzzle, path, key) {
  let places = [0];
  for (const [step, cell] of path.entries()) {
    const faces = tileOn(puzzle, cell).faces.filter(
      (face) => (face.follows || step === 0) && (face.goesOn || step === path.length - 1),
    );
    const ends = places.flatMap((place) =>
      faces.flatMap((face) => {
        const text = face.text ?? /^\p{Alphabetic}/u.exec(key.slice(place))?.[0];
        return text && key.startsWith(text, place) ? [place + text.length] : [];
      }),
    );
    places = [...new Set(ends)];
    if (places.length === 0) return false;
  }
  return places.includes(key.length);
}

/** With blanks, one path may spell several words. It then gives the first that is new.
 * @param {Puzzle} puzzle @param {Set<Word>} found @param {Word[]} words @param {string} text
 * @returns {Verdict} */
function verdict(puzzle, found, words, text) {
  const word = words.find((word) => !found.has(word));
  if (word) return { name: word.isBonus ? "bonus" : "found", word };
  if (words.length > 0) return { name: "found_before", word: words[0] };
  return { name: lettersOf(text).length < puzzle.minLength ? "too_short" : "not_a_word" };
}

/** @param {Puzzle} puzzle @param {Set<Word>} found @param {number[]} path */
export function judgePath(puzzle, found, path) {
  const words = puzzle.words.filter((word) => spells(puzzle, path, word.key));
  const text = path.map((cell) => tileOn(puzzle, cell).faces[0].text ?? "?").join("");
  return verdict(puzzle, found, words, text);
}

/** @param {Puzzle} puzzle @param {Set<Word>} found @param {string} typed */
export function judgeText(puzzle, found, typed) {
  const characters = [...typed.trim().normalize("NFC")];
  const key = characters.map((character) => puzzle.folds[character] ?? character).join("").normalize("NFC");
  return verdict(puzzle, found, puzzle.words.filter((word) => word.key === key), key);
}
