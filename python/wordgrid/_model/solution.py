"""The words of one board, and a referee for them."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, TypedDict

from .. import _native
from .._arguments import Cell, text, thread_count, whole_number
from .._public import public
from .._text import counted
from .board import Board, BoardLike, checked_cell, core_board, one_line
from .dictionary import Dictionary, DictionaryLike, as_dictionary, avoided_words
from .referee import Path, Referee, Verdict
from .rules import Rules, as_rules, forgiving, named_rules

if TYPE_CHECKING:
    from .._draw.paths import Move
    from .._puzzles.puzzle import Puzzle


@public
class Record(TypedDict):
    """One word of a solution: a dict of its `word`, its `points` and its `path`."""

    word: str
    points: int
    path: list[Cell]


@public
class Solution(Referee):
    """Every word on one board, from `solve_board`. It is a collection of those words.

    Texts and paths are worked out when they are first asked for, so reading only `score` is cheap.

    >>> from wordgrid import solve_board
    >>> solution = solve_board("cat/dgo", ["cat", "toga", "emu"])
    >>> solution.words, solution.points("toga"), solution.path("cat")
    (['cat', 'toga'], 1, [(0, 0), (0, 1), (0, 2)])
    """

    __slots__ = ("_board", "_core", "_dictionary", "_included", "_rules")
    _core: _native.Solution
    _dictionary: Dictionary
    _rules: Rules
    # The words that the board was made to include, which its author wrote.
    _included: tuple[str, ...]
    _board: Board

    def __init__(self) -> None:
        raise TypeError("a Solution comes from solve_board")

    @property
    def score(self) -> int:
        """The points of all the words."""
        return self._core.score

    @property
    def word_count(self) -> int:
        """How many words there are, with those that earn nothing."""
        return self._core.word_count

    @property
    def longest(self) -> str | None:
        """The longest word, and of several the alphabetically first. `None` if there is no word."""
        return self._core.longest

    @property
    def words(self) -> list[str]:
        """A new list of the words, alphabetically, as the dictionary spells them."""
        return self._core.words()

    @property
    def board(self) -> Board:
        """The board that was solved."""
        if not hasattr(self, "_board"):
            self._board = Board._of(self._core.board)
        return self._board

    @property
    def rules(self) -> Rules:
        """Which words count, and what they earn."""
        return self._rules

    def points(self, word: str, path: Path | None = None) -> int:
        """Return what a word earns on its best path, or on `path`.

        Raises `KeyError` if the word was not found, and `ValueError` if `path` does not spell it.

        >>> from wordgrid import Board, solve_board
        >>> solution = solve_board(Board(["tat"], bonuses={(0, 2): "TW"}), ["at"], rules="ruzzle")
        >>> solution.points("at"), solution.points("at", [(0, 1), (0, 0)])
        (6, 2)
        """
        index, points = self._find(word)
        if path is None:
            return points
        if (earned := self._core.points_along(index, _cells(path))) is None:
            raise ValueError(f"the path does not spell {word!r:.60}")
        return earned

    def path(self, word: str) -> list[Cell]:
        """Return a best-scoring path for a word, as `(row, column)`s. It is the same on every run.

        Raises `KeyError` if the word was not found.
        """
        return self._core.path(word)

    def faces(self, word: str) -> list[str]:
        """Return, for each tile of `path(word)`, the folded text that it is read as.

        That shows what blanks, swaps and either/or tiles became. Raises `KeyError` if the word was
        not found.

        >>> from wordgrid import solve_board
        >>> solve_board("[th]?/[a|e]x", ["then"]).faces("then")
        ['th', 'e', 'n']
        """
        return [face for face, _ in self._core.tiles(self._find(word)[0])]

    def best(self, n: int = 10, *, timeout: float | None = None) -> list[Record]:
        """Return the records of the `n` best words: by points, then length, then alphabetically.

        After `timeout` seconds, raises `TimeoutError`.

        >>> from wordgrid import solve_board
        >>> solve_board("cat/dog", ["cat", "goat", "coat"]).best(1)
        [{'word': 'coat', 'points': 1, 'path': [(0, 0), (1, 1), (0, 1), (0, 2)]}]
        """
        return self._records(min(whole_number(n, "n"), sys.maxsize), timeout)

    def to_records(self, timeout: float | None = None) -> list[Record]:
        """Return `{"word", "points", "path"}` for each word, ready for JSON or a data frame.

        After `timeout` seconds, raises `TimeoutError`.
        """
        return self._records(None, timeout)

    def _records(self, best: int | None, timeout: float | None) -> list[Record]:
        # Entering a limit takes as long as making several records.
        if timeout is None:
            return self._core.records(best)
        with _native.TimeLimit(timeout):
            return self._core.records(best)

    def tile_counts(self, *, timeout: float | None = None) -> list[list[int]]:
        """Return, in rows, how many of the words have some path through each tile.

        After `timeout` seconds, raises `TimeoutError`.
        """
        with _native.TimeLimit(timeout):
            return self._core.tile_counts()

    def check(self, word: str, path: Path | None = None) -> Verdict:
        """Referee a word, and the path that a player gives for it.

        The verdict is the first that applies of `too-short`, `not-a-word`, `not-on-board`,
        `bad-path` and `ok`. Whatever is not a list of cells is a bad path.

        >>> from wordgrid import solve_board
        >>> print(solve_board("cat/dog", ["cat", "emu"]).check("emu"))
        not-on-board
        """
        cells = None if path is None else _cells(path)
        return Verdict(self._core.check(text(word, "word"), cells))

    def to_puzzle(
        self, *, bonus: Iterable[str] = (), avoid: Iterable[str] | None = None, title: str = ""
    ) -> "Puzzle":
        """Return a puzzle with these words to find, and those of `bonus` that are on the board.

        `avoid` is as for `Puzzle`, so by default no offensive word is required or rewarded, unless
        `generate_board` was asked to include it. A puzzle uses no tile twice, so a solution with
        reuse or swaps raises `ValueError`.

        >>> from wordgrid import solve_board
        >>> solve_board("cat/dog", ["cat", "emu"]).to_puzzle(bonus=["toga"], title="Pets")
        <Puzzle 'Pets' of 2x3 tiles: 1 word, 1 bonus word>
        """
        from .._puzzles.puzzle import Puzzle

        if self._core.reuse or self._core.swaps:
            option = "reuse" if self._core.reuse else "swaps"
            raise ValueError(f"a puzzle has no {option}: solve the board without {option}=")
        language = self._dictionary._core.tag
        words = Dictionary(self.words, language=language)
        avoid = avoided_words(avoid, language) - avoided_words(self._included, language)
        return Puzzle(self.board, words, bonus=bonus, rules=self._rules, avoid=avoid, title=title)

    def to_svg(self, word: str | None = None) -> str:
        """Return a picture of the board, with the path of `word` drawn on it.

        It shows what blanks, swaps and either/or tiles became. Of a huge board, it shows the part
        around the word.
        """
        from .._draw import svg

        if word is None:
            return svg.picture(self._core.board)
        return svg.picture(self._core.board, move(self, word))

    def _find(self, word: str) -> tuple[int, int]:
        """Return a word's index and points."""
        if found := self._core.find(text(word, "word")):
            return found
        raise KeyError(word)

    def _index(self, word: str) -> int:
        return self._find(word)[0]

    def _repr_html_(self) -> str:
        from .._draw import html

        def best_moves(n: int) -> "list[Move]":
            return [move(self, word) for word, _ in best_first(self, n)]

        return html.solution(self._core.board, summary(self), len(self), best_moves)

    def __len__(self) -> int:
        return self._core.word_count

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._core.find(word) is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self.board == other.board and dict(best_first(self)) == dict(best_first(other))

    def __hash__(self) -> int:
        return hash((self.board, self.score))

    def __repr__(self) -> str:
        rows, columns = self.board.shape
        board = repr(one_line(self.board)) if rows * columns <= 100 else f"a {rows}x{columns} board"
        return f"<Solution of {board}: {summary(self)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        # `check` needs the whole dictionary, and with that at hand the words are quickly refound.
        moves = self._core.reuse, self._core.swaps
        return self.board, self._dictionary, self._rules, *moves, self._included

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The earlier formats end before `swaps`, and before the included words.
        board, words, rules, reuse, swaps, included = state + (0, ())[len(state) - 4 :]
        found = solve_board(board, words, rules=forgiving(rules), reuse=reuse, swaps=swaps)
        self._set(found._core, words, rules)._included = included

    def _set(self, core: _native.Solution, words: Dictionary, rules: Rules) -> Self:
        self._core = core
        self._dictionary = words
        self._rules = rules
        self._included = ()
        return self


@public
def solve_board(
    board: BoardLike,
    dictionary: DictionaryLike = None,
    *,
    rules: Rules | str = "plain",
    reuse: bool = False,
    swaps: int = 0,
    threads: int | None = None,
    timeout: float | None = None,
) -> Solution:
    """Find every dictionary word on a board.

    By default **no tile is used twice** in a word, as in Boggle and Baekjoon 9202. Note that
    `word_exists` with no rules lets it be. `dictionary=None` is `Dictionary.english()`.
    Up to `swaps` tiles of a word may each be replaced by any letter, as in SpellCast.
    A board of about 100,000 cells or more is searched on `threads` threads, by default all cores.
    After `timeout` seconds, raises `TimeoutError`.

    >>> solution = solve_board("ACMA APCA TOGI NEST", ["ICPC", "ACM", "CONTEST", "GCPC"])
    >>> solution.score, solution.longest, solution.word_count
    (8, 'CONTEST', 4)
    """
    if timeout is not None:
        with _native.TimeLimit(timeout):
            return solve_board(
                board, dictionary, rules=rules, reuse=reuse, swaps=swaps, threads=threads
            )
    # Solving a small board costs about as much as twenty calls in Python, so few are made.
    words = dictionary if type(dictionary) is Dictionary else as_dictionary(dictionary)
    rules = named_rules(rules) if type(rules) is str else as_rules(rules)
    tiles = board if type(board) is str else core_board(board)
    if swaps != 0:
        swaps = _swap_count(swaps)
    if threads is not None:
        threads = thread_count(threads)
    core = _native.solve(tiles, words._core, rules._core, reuse, swaps, None, threads)
    return object.__new__(Solution)._set(core, words, rules)


def solve_for_best(
    board: BoardLike, dictionary: DictionaryLike, rules: Rules | str, swaps: int, count: int
) -> Solution:
    """Return a solution that may lack any word but its best `count`. With swaps that is faster."""
    words = as_dictionary(dictionary)
    rules = as_rules(rules)
    tiles = core_board(board)
    core = _native.solve(tiles, words._core, rules._core, False, _swap_count(swaps), count, None)
    return object.__new__(Solution)._set(core, words, rules)


def _cells(path: Path) -> list[Cell]:
    """Return a player's path. Whatever is not a list of cells is one that spells nothing."""
    try:
        return [checked_cell(cell) for cell in path]
    except TypeError:
        return []


def _swap_count(swaps: int) -> int:
    return min(whole_number(swaps, "swaps"), _native.MAX_WORD_LETTERS)


def best_first(solution: Solution, n: int | None = None) -> list[tuple[str, int]]:
    """Return the words and their points in the order of `best`, with no tracing."""
    words, points = solution._core.best(len(solution) if n is None else min(n, len(solution)))
    return list(zip(words, points, strict=True))


def move(solution: Solution, word: str) -> "Move":
    """Return all that a picture shows of a word."""
    from .._draw import paths

    index, points = solution._find(word)
    path = solution.path(word)
    choices = paths.choices(solution._core.board, path, solution._core.tiles(index))
    return paths.Move(word, points, path, choices)


def summary(solution: Solution) -> str:
    """Return the totals in words."""
    totals = f"{counted(solution.word_count, 'word')}, {counted(solution.score, 'point')}"
    return f"{totals}, longest: {solution.longest}" if solution.longest else totals
