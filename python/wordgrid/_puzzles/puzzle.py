"""A board with its answers, which referees with no dictionary."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from .. import _native
from .._arguments import text, word_iterable, word_list
from .._model.board import Board, BoardLike, Cell
from .._model.dictionary import Dictionary
from .._model.rules import Rules, as_rules
from .._model.solution import Record, Solution, Verdict
from .._model.solving import solve_board, word_exists
from .._text import SEPARATORS, counted, letters_of

Kind: TypeAlias = Literal["words", "word-search", "strands"]
# A word as it is shown, and its path.
Answer: TypeAlias = tuple[str, Sequence[Cell]]

STRANDS_MIN_LENGTH = 4


class Entry(NamedTuple):
    """One word of a puzzle."""

    word: str
    points: int
    path: tuple[Cell, ...]
    is_bonus: bool


class Puzzle:
    """An immutable board with its answers: small enough to publish, and its own referee.

    `words` are the words to find, and `bonus` those that are accepted besides. Each is a
    dictionary or any iterable of words, of which the puzzle keeps those that are on the board with
    no tile used twice. Letters are folded as in the first of the two that is a `Dictionary`.
    On a `straight` board the puzzle is a word search, whose `words` may be phrases.

    >>> puzzle = Puzzle("cat/dog", ["cat", "goat", "emu"], bonus=["cat", "toga"])
    >>> puzzle.words, puzzle.bonus, str(puzzle.check("TOGA"))
    (('cat', 'goat'), ('toga',), 'bonus')
    """

    __slots__ = ("_entries", "_has_phrases", "_kind", "_language", "_solution", "_title")
    # By each word's index in `_solution`: the words in their order, and then the bonus words.
    _entries: dict[int, Entry]
    _has_phrases: bool
    _kind: Kind
    _language: str | None
    # Of the board, with just the puzzle's own words.
    _solution: Solution
    _title: str

    def __init__(
        self,
        board: BoardLike,
        words: Iterable[str],
        *,
        bonus: Iterable[str] = (),
        rules: Rules | str = "plain",
        title: str = "",
    ) -> None:
        board, rules = Board(board), as_rules(rules)
        language = next((d.language for d in (words, bonus) if isinstance(d, Dictionary)), None)
        kind: Kind = "word-search" if board.straight else "words"
        if _has_phrases(board, kind):
            phrases = word_list(words, "words")
            found = _found(board, map(letters_of, phrases), "words", rules, language)
            typed = {found._core.find(letters_of(p)): p.strip() for p in reversed(phrases)}
            answers = [(typed[found._find(word)], path) for word, path in _answers(found)]
        else:
            found = _found(board, words, "words", rules, language)
            answers = _answers(found)
        extra = _answers(_found(board, bonus, "bonus", rules, language), without=found)
        self._set(board, answers, extra, rules=rules, kind=kind, language=language, title=title)

    @classmethod
    def _of_answers(
        cls,
        board: Board,
        answers: Sequence[Answer],
        *,
        kind: Kind,
        bonus: Iterable[str] = (),
        language: str | None = None,
        title: str = "",
    ) -> Self:
        """Return a word search or a Strands puzzle whose answers keep their order and paths."""
        rules = Rules(min_length=STRANDS_MIN_LENGTH if kind == "strands" else 1)
        found = _found(board, (letters_of(word) for word, _ in answers), "words", rules, language)
        extra = _answers(_found(board, bonus, "bonus", rules, language), without=found)
        puzzle = object.__new__(cls)
        puzzle._set(board, answers, extra, rules=rules, kind=kind, language=language, title=title)
        return puzzle

    def _set(
        self,
        board: Board,
        answers: Sequence[Answer],
        bonus: Sequence[Answer],
        *,
        rules: Rules,
        kind: Kind,
        language: str | None,
        title: str,
        timeout: float | None = None,
    ) -> None:
        """Fill in a new puzzle. Raises `ValueError` unless each word counts, once, by its path."""
        if re.search(r"[\ud800-\udfff]", text(title, "title")):
            raise ValueError("the title is not valid Unicode: it has a lone surrogate")
        self._kind, self._language, self._title = kind, language, title
        self._has_phrases = _has_phrases(board, kind)
        everything = [*answers, *bonus]
        spelled = [self._letters(word) for word, _ in everything]
        words = Dictionary(spelled, language=language)
        # Paths come first, since a search for a word that is not there can take very long.
        claims = [(letters, path) for letters, (_, path) in zip(spelled, everything, strict=True)]
        with _native.TimeLimit(timeout):
            wrong = _native.first_misspelled(board._core, claims, rules._core, language)
            if wrong is not None:
                raise ValueError(f"the path of {everything[wrong][0]!r:.60} does not spell it")
            self._solution, self._entries = Solution._of(board, words, rules), {}
        for letters, (word, path) in zip(spelled, everything, strict=True):
            if letters not in self._solution:
                raise ValueError(f"the word {word!r:.60} is too short for the rules")
            index, points = self._solution._find(letters)
            if index in self._entries:
                raise ValueError(f"the word {word!r:.60} is there twice")
            cells = tuple((row, column) for row, column in path)
            self._entries[index] = Entry(word, points, cells, len(self._entries) >= len(answers))

    @property
    def board(self) -> Board:
        """The board, with its options."""
        return self._solution.board

    @property
    def words(self) -> tuple[str, ...]:
        """The words to find: alphabetically, or in the order that a maker was given."""
        return tuple(entry.word for entry in self._entries.values() if not entry.is_bonus)

    @property
    def bonus(self) -> tuple[str, ...]:
        """The words that are accepted besides, alphabetically."""
        return tuple(entry.word for entry in self._entries.values() if entry.is_bonus)

    @property
    def rules(self) -> Rules:
        """Which words count, and what they earn."""
        return self._solution._options[0]

    @property
    def title(self) -> str:
        """The title, which may be empty."""
        return self._title

    @property
    def score(self) -> int:
        """The points of `words`. Bonus words add none."""
        return sum(entry.points for entry in self._entries.values() if not entry.is_bonus)

    def path(self, word: str) -> list[Cell]:
        """Return the path of a word or a bonus word. Raises `KeyError` for any other."""
        if entry := self._entry(word):
            return list(entry.path)
        raise KeyError(word)

    def check(self, word: str, path: Iterable[Sequence[int]] | None = None) -> Verdict:
        """Referee a word, and the path that a player gives for it.

        The verdict is the first that applies of `too-short`, `not-on-board`, `not-a-word` and
        `bad-path`, and otherwise `ok` or `bonus`. Only those two are true.

        >>> puzzle = Puzzle("cat/dog", ["cat"])
        >>> [str(puzzle.check(word)) for word in ("emu", "tac", "cat")]
        ['not-on-board', 'not-a-word', 'ok']
        """
        letters, entry = self._letters(word), self._entry(word)
        verdict = self._solution.check(letters, path)
        if verdict is Verdict.NOT_A_WORD and not self._can_trace(letters):
            return Verdict.NOT_ON_BOARD
        return Verdict.BONUS if verdict and entry and entry.is_bonus else verdict

    def to_svg(self, *, answers: bool = False) -> str:
        """Return a sheet to print, which fits one page of A4 or Letter.

        It has the title, the grid, and for a word search the words to find; otherwise how many
        there are of each length. `answers=True` gives the key, which lists `words` and draws them
        on the grid of a word search or a Strands puzzle.
        """
        from . import sheet

        return sheet.svg(self, answers)

    def _repr_html_(self) -> str:
        from . import sheet

        return sheet.html(self)

    def hints(
        self, found: Iterable[str] = (), *, timeout: float | None = None
    ) -> dict[str, list[list[int]]]:
        """Return, for each tile, how many of the words not yet `found` can start on it or use it.

        Any path counts, not just the stored one. Bonus words count for nothing. After `timeout`
        seconds, raises `TimeoutError`.

        >>> Puzzle("cat/dog", ["cat", "dog", "goat"]).hints(["dog"])
        {'starts': [[1, 0, 0], [0, 0, 1]], 'uses': [[1, 2, 2], [0, 1, 1]]}
        """
        with _native.TimeLimit(timeout):
            done = set(map(self._entry, word_list(found, "found")))
            left = (e.word for e in self._entries.values() if not e.is_bonus and e not in done)
            words = Dictionary(map(self._letters, left), language=self._language)
            core = Solution._of(self.board, words, self.rules)._core
            return {"starts": core.start_counts(), "uses": core.tile_counts()}

    def to_json(self) -> str:
        """Return JSON for a web page or for storage, with every word's points and path."""
        from . import puzzle_json

        return puzzle_json.dumps(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Return the puzzle that `to_json` wrote.

        JSON that is damaged, newer, or longer than 8,388,608 characters raises `ValueError`.

        >>> puzzle = Puzzle("cat/dog", ["cat"], title="Pets")
        >>> Puzzle.from_json(puzzle.to_json()) == puzzle
        True
        """
        from . import puzzle_json

        puzzle = object.__new__(cls)
        puzzle_json.loads(puzzle, text)
        return puzzle

    def _can_trace(self, letters: str) -> bool:
        # A player's text may have a lone surrogate, which no tile has.
        whole = letters.encode(errors="replace").decode()
        return word_exists(
            self.board, whole, rules=self.rules, reuse=False, language=self._language
        )

    def _letters(self, word: str) -> str:
        """Return the text that a word's tiles spell."""
        word = text(word, "word")
        return letters_of(word) if self._has_phrases else word

    def _length(self, word: str) -> int:
        """Return a word's length as the rules count it: in letters, once it is folded."""
        letters = self._letters(word)
        if letters.isascii():
            return len(letters)
        return len(_native.Boards.letters("".join(self._solution.faces(letters))))

    def _entry(self, word: str) -> Entry | None:
        found = self._solution._core.find(self._letters(word))
        return self._entries[found[0]] if found else None

    def _records(self, *, bonus: bool) -> list[Record]:
        return [
            {"word": word, "points": points, "path": list(path)}
            for word, points, path, is_bonus in self._entries.values()
            if is_bonus == bonus
        ]

    def _key(self) -> tuple[Any, ...]:
        entries = tuple(self._entries.values())
        return self.board, self.rules, self._title, self._kind, self._language, entries

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        from . import puzzle_json

        return puzzle_json.to_fields(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        from . import puzzle_json

        puzzle_json.from_fields(self, state)

    def __repr__(self) -> str:
        title = f" {self._title[:60]!r}" if self._title else ""
        rows, columns = self.board.shape
        words = counted(len(self.words), "word")
        bonus = f", {counted(len(self.bonus), 'bonus word')}" if self.bonus else ""
        return f"<Puzzle{title} of {rows}x{columns} tiles: {words}{bonus}>"


def _has_phrases(board: Board, kind: Kind) -> bool:
    """Tell whether separators are ignored. They are not if tiles have them, as `c'h` does."""
    return kind != "words" and not any(SEPARATORS.search("".join(row)) for row in board.tiles)


def _found(
    board: Board, words: Iterable[str], name: str, rules: Rules, language: str | None
) -> Solution:
    """Return those of `words` that are on the board, when folded as in `language`."""
    if not isinstance(words, Dictionary) or words.language != language:
        words = Dictionary(word_iterable(words, name), language=language)
    return solve_board(board, words, rules=rules)


def _answers(found: Solution, without: Solution | tuple[()] = ()) -> list[Answer]:
    return [(r["word"], r["path"]) for r in found.to_records() if r["word"] not in without]
