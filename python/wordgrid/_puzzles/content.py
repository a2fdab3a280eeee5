"""What a puzzle holds, checked. Its JSON and its sheet are made from this."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .. import _native
from .._arguments import Cell, text
from .._model.board import Board, takes_phrases
from .._model.dictionary import Dictionary
from .._model.rules import Rules
from .._model.solution import Record, Solution
from .._text import letters_of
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
        return self.kind.has_phrases and takes_phrases(self.board)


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
        board, rules, language = setting.board, setting.rules, setting.language
        clues = "".join(answer.clue for answer in answers)
        for name, shown in ("title", setting.title), ("message", setting.message), ("clue", clues):
            if re.search(r"[\ud800-\udfff]", text(shown, name)):
                raise ValueError(f"the {name} is not valid Unicode: it has a lone surrogate")
        self.setting, self._has_phrases = setting, setting.has_phrases()
        everything = [*answers, *bonus]
        spelled = [self.letters(answer.word) for answer in everything]
        words = Dictionary(spelled, language=language)
        # Paths come first, since a search for a word that is not there can take very long.
        claims = [
            (letters, answer.path) for letters, answer in zip(spelled, everything, strict=True)
        ]
        with _native.TimeLimit(timeout):
            wrong = _native.first_misspelled(board._core, claims, rules._core, language)
            if wrong is not None:
                raise ValueError(f"the path of {everything[wrong].word!r:.60} does not spell it")
            # Of the board, with just the puzzle's own words.
            self.solution = Solution._of(board, words, rules)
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
        self.words, self.bonus = entries[: len(answers)], entries[len(answers) :]
        self.score = sum(entry.points for entry in self.words)

    def letters(self, word: str) -> str:
        """Return the text that a word's tiles spell."""
        word = text(word, "word")
        return letters_of(word) if self._has_phrases else word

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
    """Return each answer's clue, if `words` maps answers to text. Both lose their padding."""
    pairs = words.items() if isinstance(words, Mapping) else ()
    return {
        text(word, "each word of words").strip(): clue.strip()
        for word, clue in pairs
        if isinstance(clue, str)
    }
