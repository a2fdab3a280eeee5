// What a player has found and been shown, which the browser keeps.

import { folded, lettersOf, reading } from "./referee.js";

/** @import { Puzzle, Word } from "./referee.js" */

export class Progress {
  /** @type {Set<Word>} */
  found = new Set();
  /** How many hints each word has had. @type {Map<Word, number>} */
  shown = new Map();
  /** False if the browser forbids storage, or has no room. The game then lasts as long as the page. */
  isKept = true;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.required = puzzle.words.filter((word) => !word.isBonus);
    this.key = `wordgrid:${puzzle.id}`;
    this.load();
  }

  get left() {
    return this.required.filter((word) => !this.found.has(word));
  }

  get bonus() {
    return [...this.found].filter((word) => word.isBonus);
  }

  get hints() {
    return [...this.shown.values()].reduce((sum, count) => sum + count, 0);
  }

  /** How many more bonus words the next hint takes. It is free if the board has too few. */
  get price() {
    const needed = (this.hints + 1) * this.puzzle.wordsPerHint;
    return needed > this.puzzle.words.length - this.required.length ? 0 : Math.max(0, needed - this.bonus.length);
  }

  load() {
    try {
      const saved = JSON.parse(localStorage.getItem(this.key) ?? '{"found": [], "shown": []}');
      const found = new Set(saved.found);
      const shown = new Map(saved.shown);
      this.found = new Set(this.puzzle.words.filter((word) => found.has(word.key)));
      this.shown = new Map(this.required.map((word) => [word, Number(shown.get(word.key)) || 0]));
    } catch {
      this.save();
    }
  }

  save() {
    const found = [...this.found].map((word) => word.key);
    const shown = [...this.shown].filter(([, count]) => count > 0).map(([word, count]) => [word.key, count]);
    try {
      if (found.length + shown.length === 0) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ found, shown }));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }

  /** Shows more of the word that was last hinted at, or else of the shortest one left. */
  hint() {
    const open = this.left.filter((word) => this.#spelledTiles(word) < word.path.length);
    const word = open.find((word) => this.shown.get(word)) ?? open.sort((a, b) => a.length - b.length).at(0);
    if (word) this.shown.set(word, (this.shown.get(word) ?? 0) + 1);
    return word ?? this.left.at(0);
  }

  /** A free hint spells one more tile. An earned one marks all the tiles, and the next spells them.
   * @param {Word} word */
  #spelledTiles(word) {
    const hints = this.shown.get(word) ?? 0;
    if (this.puzzle.wordsPerHint === 0) return hints;
    return hints > 1 ? word.path.length : 0;
  }

  /** @param {Word} word */
  hintedCells(word) {
    const hints = this.shown.get(word) ?? 0;
    return hints > 0 && this.puzzle.wordsPerHint > 0 ? word.path : word.path.slice(0, hints);
  }

  /** A word with dots for the letters that no hint has shown. @param {Word} word */
  masked(word) {
    const ends = [0, ...(reading(this.puzzle, word.path, word.key) ?? [])];
    const end = ends[this.#spelledTiles(word)] ?? Infinity;
    let place = 0;
    let text = "";
    for (const letter of lettersOf(word.word)) {
      const size = folded(this.puzzle, letter).length;
      text += size === 0 || place < end ? letter : "•";
      place += size;
    }
    return text;
  }
}
