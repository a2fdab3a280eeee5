// What a player has found and been shown, and the lists that say so.

import { element } from "./board.js";
import { lettersOf } from "./referee.js";

/** @import { Puzzle, Word } from "./referee.js" */

export class Progress {
  /** @type {Set<Word>} */
  found = new Set();
  /** How many letters hints have shown of each word. @type {Map<Word, number>} */
  shown = new Map();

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

  load() {
    try {
      const saved = JSON.parse(localStorage.getItem(this.key) ?? '{"found": [], "shown": []}');
      const found = new Set(saved.found);
      const shown = new Map(saved.shown);
      this.found = new Set(this.puzzle.words.filter((word) => found.has(word.key)));
      this.shown = new Map(this.required.map((word) => [word, Number(shown.get(word.key)) || 0]));
    } catch {
      // A browser may forbid storage. The game then lasts as long as the page.
    }
  }

  save() {
    const found = [...this.found].map((word) => word.key);
    const shown = [...this.shown].filter(([, count]) => count > 0).map(([word, count]) => [word.key, count]);
    try {
      if (found.length + shown.length === 0) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ found, shown }));
    } catch {
      // As above.
    }
  }

  /** Shows one more letter of the word that was last hinted at, or else of the shortest one left. */
  hint() {
    const open = this.left.filter((word) => (this.shown.get(word) ?? 0) < word.length);
    const word = open.find((word) => this.shown.get(word)) ?? open.sort((a, b) => a.length - b.length).at(0);
    if (word) this.shown.set(word, (this.shown.get(word) ?? 0) + 1);
    return word;
  }

  /** A word with dots for the letters that no hint has shown. @param {Word} word */
  masked(word) {
    return lettersOf(word.key).map((letter, at) => (at < (this.shown.get(word) ?? 0) ? letter : "•")).join("");
  }

  /** The colour of a found word, on the board and in the list. @param {Word} word */
  hue(word) {
    const index = this.required.indexOf(word);
    if (word.isBonus || (this.puzzle.hasSpangram && index === 0)) return 48;
    if (this.puzzle.marks === "loops") return (200 + index * 137) % 360;
    return this.puzzle.marks ? 205 : 145;
  }

  /** A count of `"word"`, `"letter"` or `"point"`. @param {number} count @param {string} noun */
  counted(count, noun) {
    return this.puzzle.labels[count === 1 ? noun : `${noun}s`].replaceAll("{n}", count.toLocaleString());
  }

  /** The clues, or the words to find, or what is found and left of each length; then the bonus words. */
  lists() {
    const bonus = [...this.found].filter((word) => word.isBonus);
    const extra = bonus.length > 0 ? this.#group(this.puzzle.labels.bonus_words, String(bonus.length), bonus) : [];
    if (this.required.some((word) => word.clue)) return [this.#list("ol", this.required, (word) => this.#clue(word)), ...extra];
    if (this.puzzle.showsWords) return [this.#list("ul", this.required, (word) => this.#chip(word)), ...extra];
    const lengths = [...new Set(this.required.map((word) => word.length))].sort((a, b) => a - b);
    const groups = lengths.flatMap((length) => {
      const words = this.required.filter((word) => word.length === length);
      const count = words.filter((word) => this.found.has(word)).length;
      const known = words.filter((word) => this.found.has(word) || this.shown.get(word));
      return this.#group(this.counted(length, "letter"), `${count} / ${words.length}`, known);
    });
    return [...groups, ...extra];
  }

  /** @param {string} name @param {string} count @param {Word[]} words */
  #group(name, count, words) {
    const heading = element("h2", {}, element("bdi", {}, name), element("span", { dir: "ltr" }, count));
    return [heading, this.#list("ul", words, (word) => this.#chip(word))];
  }

  /** @param {string} tag @param {Word[]} words @param {(word: Word) => HTMLElement} item */
  #list(tag, words, item) {
    const list = element(tag, { dir: "auto" });
    for (const word of words) {
      const made = list.appendChild(item(word));
      made.classList.toggle("found", this.found.has(word));
      made.style.setProperty("--hue", String(this.hue(word)));
    }
    return list;
  }

  /** @param {Word} word */
  #chip(word) {
    if (this.found.has(word) && this.puzzle.showsWords && !word.isBonus) return element("li", {}, element("s", {}, word.word), " ✓");
    if (this.found.has(word) || this.puzzle.showsWords) return element("li", {}, word.word);
    return element("li", { class: "unknown" }, this.masked(word));
  }

  /** @param {Word} word */
  #clue(word) {
    const clue = word.clue ?? (this.puzzle.showsWords ? word.word : this.counted(word.length, "letter"));
    const answer = this.found.has(word) ? `${word.word} ✓` : this.shown.get(word) ? this.masked(word) : "";
    return element("li", {}, clue, " ", element("b", {}, answer));
  }
}
