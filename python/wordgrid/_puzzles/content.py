"""What a puzzle holds, checked. Its JSON and its sheet are made from this."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .. import _native
from .._arguments import Cell, text
from .._model.board import Board
from .._model.dictionary import Dictionary
from .._model.rules import Rules, forgiving
from .._model.solution import Record, Solution, solve_board
from .kinds import Kind


class Answer(NamedTuple):
    """A word as it is shown, its path, and perhaps its clue."""

    word: str
    path: Sequence[Cell]
    clue: str = ""


class Setting(NamedTuple):
    """All of a puzzle but its words."""

    board: Board
    rules: Rules
    kind: Kind
    language: str | None
    title: str
    message: str = ""

    def has_phrases(self) -> bool:
        """Tell whether spaces and punctuation in a word are ignored."""
        return self.kind.has_phrases or self.board._core.has_phrases


class Entry(NamedTuple):
    """One word of a puzzle."""

    word: str
    points: int
    path: tuple[Cell, ...]
    is_bonus: bool
    clue: str

    def record(self) -> Record:
        """Return it as a solution would."""
        return {"word": self.word, "points": self.points, "path": list(self.path)}


class Content:
    """A setting with its words. Raises `ValueError` unless each word counts, once, by its path."""

    def __init__(
        self,
        setting: Setting,
        answers: Sequence[Answer],
        bonus: Sequence[Answer],
        timeout: float | None = None,
    ) -> None:
        clues = "".join(answer.clue for answer in answers)
        for name, shown in ("title", setting.title), ("message", setting.message), ("clue", clues):
            if re.search(r"[\ud800-\udfff]", text(shown, name)):
                raise ValueError(f"the {name} is not valid Unicode: it has a lone surrogate")
        self.setting = setting
        self.has_phrases = setting.has_phrases()
        # A new puzzle's words have been found by the rules as they are. A stored one must open.
        self.rules = forgiving(setting.rules)
        everything = [*answers, *bonus]
        spelled = [self.letters(answer.word) for answer in everything]
        # Paths come first, since a search for a word that is not there can take very long.
        claims = [
            (letters, answer.path) for letters, answer in zip(spelled, everything, strict=True)
        ]
        with _native.TimeLimit(timeout):
            wrong = _native.first_misspelled(
                setting.board._core, claims, self.rules._core, setting.language
            )
            if wrong is not None:
                raise ValueError(f"the path of {everything[wrong].word!r:.60} does not spell it")
            # Of the board, with just the puzzle's own words.
            self.solution = self.solve(spelled)
        self._by_index: dict[int, Entry] = {}
        for number, (word, path, clue) in enumerate(everything):
            letters = spelled[number]
            if letters not in self.solution:
                raise ValueError(f"the word {word!r:.60} is too short for the rules")
            index, points = self.solution._find(letters)
            if index in self._by_index:
                raise ValueError(f"the word {word!r:.60} is there twice")
            cells = tuple((row, column) for row, column in path)
            self._by_index[index] = Entry(word, points, cells, number >= len(answers), clue)
        entries = tuple(self._by_index.values())
        self.words = entries[: len(answers)]
        self.bonus = entries[len(answers) :]
        self.score = sum(entry.points for entry in self.words)

    def solve(self, words: Iterable[str]) -> Solution:
        """Return the solution of the board with just these words."""
        dictionary = Dictionary(map(self.letters, words), language=self.setting.language)
        return solve_board(self.setting.board, dictionary, rules=self.rules)

    def letters(self, word: str) -> str:
        """Return the text that a word's tiles spell."""
        word = text(word, "word")
        return _native.letters_of(word) if self.has_phrases else word

    def length(self, word: str) -> int:
        """Return a word's length as the rules count it: in letters, once it is folded."""
        letters = self.letters(word)
        if letters.isascii():
            return len(letters)
        return len(_native.Boards.letters("".join(self.solution.faces(letters))))

    def entry(self, word: str) -> Entry | None:
        """Return the entry for any spelling of a word or a bonus word."""
        found = self.solution._core.find(self.letters(word))
        return self._by_index[found[0]] if found else None


def clues_of(words: Iterable[str]) -> dict[str, str]:
    """Return each answer's clue, if `words` maps answers to clues. Both lose their padding."""
    pairs = words.items() if isinstance(words, Mapping) else ()
    return {
        text(word, "each word of words").strip(): text(clue, f"the clue of {word!r:.60}").strip()
        for word, clue in pairs
        if clue is not None
    }
