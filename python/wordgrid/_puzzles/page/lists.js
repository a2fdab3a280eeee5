// The lists and counts that say how far a player has come.

import { element } from "./board.js";

/** @import { Progress } from "./progress.js" */
/** @import { Puzzle, Word } from "./referee.js" */

export class Lists {
  /** @param {Puzzle} puzzle @param {Progress} progress @param {string} language */
  constructor(puzzle, progress, language) {
    this.puzzle = puzzle;
    this.progress = progress;
    this.language = language;
  }

  /** A count of `"word"`, `"letter"` or `"point"`, as `Labels.counted` gives it.
   * @param {number} count @param {string} noun */
  #counted(count, noun) {
    const { labels, plurals, thousands } = this.puzzle;
    const form = Object.keys(plurals).find((form) => new RegExp(`^(${plurals[form]})$`).test(String(count)));
    const label = form === "one" ? labels[noun] : (labels[`${noun}s_${form}`] ?? labels[`${noun}s`]);
    return label.replaceAll("{n}", count.toLocaleString("en").replaceAll(",", thousands));
  }

  /** The words that are found, and their points. */
  total() {
    const { required, found } = this.progress;
    const words = required.filter((word) => found.has(word));
    const points = words.reduce((sum, word) => sum + word.points, 0);
    const count = `${words.length} / ${this.#counted(required.length, "word")}`;
    return this.puzzle.showsPoints ? `${count} · ${this.#counted(points, "point")}` : count;
  }

  /** What a player may tell others. It names no word. */
  result() {
    const { labels } = this.puzzle;
    const { bonus, hints } = this.progress;
    const extra = bonus.length > 0 ? ` · ⭐ ${labels.bonus_words}: ${bonus.length}` : "";
    return `✅ ${this.total()}\n💡 ${labels.hints}: ${hints}${extra}`;
  }

  /** The colour of a found word, on the board and in the list. @param {Word} word */
  hue(word) {
    const index = this.progress.required.indexOf(word);
    if (word.isBonus || (this.puzzle.hasSpangram && index === 0)) return 48;
    if (this.puzzle.marks === "loops") return (200 + index * 137) % 360;
    return this.puzzle.marks ? 205 : 145;
  }

  /** The clues, or the words to find, or what is found and left of each length; then the bonus words. */
  all() {
    const { required, bonus } = this.progress;
    const extra = bonus.length > 0 ? [this.#group(this.puzzle.labels.bonus_words, String(bonus.length), bonus, "extra")] : [];
    if (required.some((word) => word.clue)) return [this.#list("ol", required, "to-find"), ...extra];
    if (this.puzzle.showsWords) return [this.#list("ul", required, "to-find"), ...extra];
    const lengths = [...new Set(required.map((word) => word.length))].sort((a, b) => a - b);
    return [...lengths.map((length) => this.#ofLength(length)), ...extra];
  }

  /** @param {number} length */
  #ofLength(length) {
    const { required, found, shown } = this.progress;
    const words = required.filter((word) => word.length === length);
    const count = words.filter((word) => found.has(word)).length;
    const known = words.filter((word) => found.has(word) || shown.get(word));
    return this.#group(this.#counted(length, "letter"), `${count} / ${words.length}`, known, count < words.length ? "" : "complete");
  }

  /** @param {string} name @param {string} count @param {Word[]} words @param {string} kind */
  #group(name, count, words, kind) {
    const heading = element("h2", {}, element("bdi", {}, name), element("span", { dir: "ltr" }, count));
    return element("div", { class: kind }, heading, this.#list("ul", words, ""));
  }

  /** @param {"ol" | "ul"} tag @param {Word[]} words @param {string} kind */
  #list(tag, words, kind) {
    const list = element(tag, { class: kind, dir: "auto", lang: this.language });
    for (const [index, word] of words.entries()) {
      const item = list.appendChild(tag === "ol" ? this.#clue(word, index + 1) : this.#chip(word));
      item.classList.toggle("found", this.progress.found.has(word));
      item.style.setProperty("--hue", String(this.hue(word)));
    }
    return list;
  }

  /** @param {Word} word */
  #chip(word) {
    const isFound = this.progress.found.has(word);
    if (isFound && this.puzzle.showsWords && !word.isBonus) return element("li", {}, element("s", {}, word.word), " ✓");
    if (isFound || this.puzzle.showsWords) return element("li", {}, word.word);
    return element("li", { class: "unknown" }, this.progress.masked(word));
  }

  /** @param {Word} word @param {number} number */
  #clue(word, number) {
    const clue = word.clue ?? (this.puzzle.showsWords ? word.word : this.#counted(word.length, "letter"));
    const hinted = this.progress.shown.get(word) ? this.progress.masked(word) : "";
    const answer = this.progress.found.has(word) ? `${word.word} ✓` : hinted;
    return element("li", { value: String(number) }, clue, " ", element("b", {}, answer));
  }
}
