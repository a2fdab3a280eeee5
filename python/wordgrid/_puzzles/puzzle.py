"""A board with its answers, which referees with no dictionary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

from .. import _native
from .._arguments import Cell, word_list
from .._model.board import Board, BoardLike
from .._model.dictionary import Dictionary, avoided_words, in_language
from .._model.referee import Path, Referee, Verdict
from .._model.rules import Rules, as_rules
from .._model.solution import Solution, solve_board
from .._model.tracing import word_exists
from .._public import public
from .._text import counted
from .content import Answer, Content, Setting, clues_of
from .kinds import WORD_SEARCH, WORDS


@public
class Puzzle(Referee):
    """An immutable board with its answers: small enough to publish, and its own referee.

    `words` are the words to find, and `bonus` those that are accepted besides. Each is a
    dictionary or any iterable of words, of which the puzzle keeps those that are on the board with
    no tile used twice. Letters are folded as in the first of the two that is a `Dictionary`.
    On a `straight` board the puzzle is a word search, whose `words` may be phrases. A mapping
    gives each word its clue. A puzzle is a collection of its `words`, without the bonus ones.

    No `avoid` word of a `Dictionary` or a `Solution` is required or rewarded: `None` is
    the language's `Dictionary.offensive`, and `()` is no list. A plain list is the author's own,
    and is kept whole.

    >>> puzzle = Puzzle("cat/dog", ["cat", "goat", "emu"], bonus=["cat", "toga"])
    >>> puzzle.words, puzzle.bonus, str(puzzle.check("TOGA"))
    (('cat', 'goat'), ('toga',), 'bonus')
    """

    __slots__ = ("_content",)
    _content: Content

    def __init__(
        self,
        board: BoardLike,
        words: Iterable[str],
        *,
        bonus: Iterable[str] = (),
        rules: Rules | str = "plain",
        avoid: Iterable[str] | None = None,
        title: str = "",
    ) -> None:
        board = Board(board)
        kind = WORD_SEARCH if board.straight else WORDS
        language = next((d._core.tag for d in (words, bonus) if isinstance(d, Dictionary)), None)
        setting = Setting(board, as_rules(rules), kind, language, title)
        avoided = avoided_words(avoid, language)
        clues = clues_of(words)
        if setting.has_phrases() and not isinstance(words, Dictionary):
            words = word_list(words, "words")
        found, answers = _found(setting, words, "words", avoided)
        if setting.has_phrases():
            typed = {found._core.find(entry): entry.strip() for entry in reversed(list(words))}
            answers = [answer._replace(word=typed[found._find(answer.word)]) for answer in answers]
        answers = [answer._replace(clue=clues.get(answer.word, "")) for answer in answers]
        self._content = with_bonus(setting, answers, bonus, avoided)

    @classmethod
    def _of(cls, content: Content) -> Self:
        puzzle = object.__new__(cls)
        puzzle._content = content
        return puzzle

    @property
    def board(self) -> Board:
        """The board, with its options."""
        return self._content.setting.board

    @property
    def words(self) -> tuple[str, ...]:
        """The words to find: alphabetically, or in the order that a maker was given."""
        return tuple(entry.word for entry in self._content.words)

    @property
    def bonus(self) -> tuple[str, ...]:
        """The words that are accepted besides, alphabetically."""
        return tuple(entry.word for entry in self._content.bonus)

    @property
    def rules(self) -> Rules:
        """Which words count, and what they earn."""
        return self._content.setting.rules

    @property
    def title(self) -> str:
        """The title, which may be empty."""
        return self._content.setting.title

    @property
    def clues(self) -> Mapping[str, str]:
        """The clue of each word that has one."""
        return MappingProxyType({e.word: e.clue for e in self._content.words if e.clue})

    @property
    def message(self) -> str:
        """What the cells of no answer spell in a word search, or `""`."""
        return self._content.setting.message

    @property
    def score(self) -> int:
        """The points of `words`. Bonus words add none."""
        return self._content.score

    def path(self, word: str) -> list[Cell]:
        """Return the path of a word or a bonus word. Raises `KeyError` for any other."""
        if entry := self._content.entry(word):
            return list(entry.path)
        raise KeyError(word)

    def points(self, word: str, path: Path | None = None) -> int:
        """Return what a word or a bonus word earns on its best path, or on `path`.

        Raises `KeyError` for any other word, and `ValueError` if `path` does not spell it.
        """
        if self._content.entry(word) is None:
            raise KeyError(word)
        return self._content.solution.points(self._content.letters(word), path)

    def check(self, word: str, path: Path | None = None) -> Verdict:
        """Referee a word, and the path that a player gives for it.

        The verdict is the first that applies of `too-short`, `not-on-board`, `not-a-word` and
        `bad-path`, and otherwise `ok` or `bonus`. Only those two are true.

        >>> puzzle = Puzzle("cat/dog", ["cat"])
        >>> [str(puzzle.check(word)) for word in ("emu", "tac", "cat")]
        ['not-on-board', 'not-a-word', 'ok']
        """
        letters = self._content.letters(word)
        entry = self._content.entry(word)
        verdict = self._content.solution.check(letters, path)
        if verdict is Verdict.NOT_A_WORD and not self._can_trace(letters):
            return Verdict.NOT_ON_BOARD
        return Verdict.BONUS if verdict and entry and entry.is_bonus else verdict

    def to_svg(self, *, answers: bool = False, labels: Mapping[str, str] | None = None) -> str:
        """Return a sheet to print. It fits one page of A4 or Letter, unless its list is very long.

        It has the title, the grid, and the clues; or else a word search's words, or how many words
        there are of each length. `answers=True` gives the key, which lists `words` and draws them
        on the grid of a word search or a Strands puzzle. `labels` replaces texts by name,
        such as `"instructions"`. An unknown name raises a `ValueError` that lists them all.
        """
        from . import sheet

        return sheet.svg(self._content, answers, labels)

    def to_html(self, *, labels: Mapping[str, str] | None = None) -> str:
        """Return one HTML file that plays the puzzle with no network, on a phone or a desktop.

        It keeps a player's progress in the browser, and prints as the sheet. Its source holds the
        answers. `labels` is as for `to_svg`.

        >>> Puzzle("cat/dog", ["cat"]).to_html(labels={"hint": "Indice"})[:15]
        '<!doctype html>'
        """
        from . import page

        return page.html(self._content, labels)

    def _repr_html_(self) -> str:
        from . import sheet

        return sheet.html(self._content, repr(self))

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
            done = set(map(self._content.entry, word_list(found, "found")))
            core = self._content.solve(e.word for e in self._content.words if e not in done)._core
            return {"starts": core.start_counts(), "uses": core.tile_counts()}

    def to_json(self) -> str:
        """Return JSON for a web page or for storage, with every word's points and path."""
        from . import puzzle_json

        return puzzle_json.dumps(self._content)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Return the puzzle that `to_json` wrote.

        JSON that is damaged, newer, or longer than 8,388,608 characters raises `ValueError`.

        >>> puzzle = Puzzle("cat/dog", ["cat"], title="Pets")
        >>> Puzzle.from_json(puzzle.to_json()) == puzzle
        True
        """
        from . import puzzle_json

        return cls._of(puzzle_json.loads(text))

    def _can_trace(self, letters: str) -> bool:
        # A player's text may have a lone surrogate, which no tile has.
        whole = letters.encode(errors="replace").decode()
        language = self._content.setting.language
        return word_exists(self.board, whole, rules=self._content.rules, language=language)

    def _index(self, word: str) -> int:
        return self._content.solution._index(self._content.letters(word))

    def __len__(self) -> int:
        return len(self._content.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        entry = self._content.entry(word) if isinstance(word, str) else None
        return entry is not None and not entry.is_bonus

    def _key(self) -> tuple[Any, ...]:
        return self._content.setting, self._content.words, self._content.bonus

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        from . import puzzle_json

        return puzzle_json.to_fields(self._content)

    def __setstate__(self, state: dict[str, Any]) -> None:
        from . import puzzle_json

        self._content = puzzle_json.from_fields(state)

    def __repr__(self) -> str:
        title = f" {self.title[:60]!r}" if self.title else ""
        rows, columns = self.board.shape
        words = counted(len(self.words), "word")
        bonus = f", {counted(len(self.bonus), 'bonus word')}" if self.bonus else ""
        return f"<Puzzle{title} of {rows}x{columns} tiles: {words}{bonus}>"


def with_bonus(
    setting: Setting, answers: Sequence[Answer], bonus: Iterable[str], avoided: Dictionary
) -> Content:
    """Return the content of these answers, and of the words of `bonus` that are on the board."""
    words = (answer.word for answer in answers)
    required = Dictionary(words, language=setting.language, phrases=setting.has_phrases())
    _, accepted = _found(setting, bonus, "bonus", avoided)
    return Content(setting, answers, [extra for extra in accepted if extra.word not in required])


def _found(
    setting: Setting, words: Iterable[str], name: str, avoided: Dictionary
) -> tuple[Solution, list[Answer]]:
    """Return the solution for some words, and those of its words that a puzzle may have."""
    dictionary = in_language(words, setting.language, name)
    found = solve_board(setting.board, dictionary, rules=setting.rules)
    # The author wrote a plain list.
    unfit = avoided if isinstance(words, Dictionary | Solution) else ()
    records = (record for record in found.to_records() if record["word"] not in unfit)
    return found, [Answer(record["word"], record["path"]) for record in records]
