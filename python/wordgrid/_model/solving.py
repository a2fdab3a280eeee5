"""The solvers: of every word on a board, and of one word and its paths."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from .. import _native
from .._arguments import Cell, whole_number
from .._text import warn
from .board import Board, BoardLike, core_board
from .dictionary import Dictionary, DictionaryLike, as_dictionary
from .rules import Rules, as_rules, named_rules
from .solution import Solution

Item = TypeVar("Item")

_PLAIN = Rules()._core


def solve_board(
    board: BoardLike,
    dictionary: DictionaryLike = None,
    *,
    rules: Rules | str = "plain",
    reuse: bool = False,
    swaps: int = 0,
    timeout: float | None = None,
) -> Solution:
    """Find every dictionary word on a board.

    By default **no tile is used twice** in a word, as in Boggle and Baekjoon 9202. Note that
    `word_exists` has the opposite default. `dictionary=None` is `Dictionary.english()`.
    Up to `swaps` tiles of a word may each be replaced by any letter, as in SpellCast.
    After `timeout` seconds, raises `TimeoutError`.

    >>> solution = solve_board("ACMA APCA TOGI NEST", ["ICPC", "ACM", "CONTEST", "GCPC"])
    >>> solution.score, solution.longest, solution.word_count
    (8, 'CONTEST', 4)
    """
    if timeout is not None:
        with _native.TimeLimit(timeout):
            return solve_board(board, dictionary, rules=rules, reuse=reuse, swaps=swaps)
    # Solving a small board costs about as much as twenty calls in Python, so few are made.
    words = dictionary if type(dictionary) is Dictionary else as_dictionary(dictionary)
    rules, reuse = named_rules(rules) if type(rules) is str else as_rules(rules), bool(reuse)
    tiles = board if type(board) is str else core_board(board)
    if type(board) is Board and board._core.straight:
        words = with_phrases(words, dictionary)
    if swaps != 0:
        swaps = min(whole_number(swaps, "swaps"), _native.MAX_WORD_LETTERS)
    solution = object.__new__(Solution)
    solution._core = _native.solve(tiles, words._core, rules._core, reuse, swaps)
    solution._dictionary, solution._rules = words, rules
    solution._reuse, solution._swaps = reuse, swaps
    if rules._state.letter_values is not None and solution._core.lacks_values:
        warn_of_no_values()
    return solution


def solve_each(boards: Iterable[Board], words: Dictionary, rules: Rules) -> list[Solution]:
    """Return the boards' solutions, as `solve_board` does, but with one warning for them all."""
    solutions = [Solution._of(board, words, rules) for board in boards]
    if any(solution._core.lacks_values for solution in solutions):
        warn_of_no_values()
    return solutions


def warn_of_no_values() -> None:
    """Warn that some of a board's letters earn nothing."""
    warn(
        "the rules have letter values, but a board has letters with none, so those are worth 0; "
        "give Rules(letter_values=...) for their alphabet"
    )


def with_phrases(words: Dictionary, given: DictionaryLike) -> Dictionary:
    """Return the dictionary for a word search, where `Red fox` is hidden without its space."""
    if " " not in words._core.alphabet():
        return words
    if words is given:
        warn("no tiles spell the dictionary's phrases; make it with phrases=True")
        return words
    return Dictionary(words, phrases=True)


def word_exists(
    board: BoardLike,
    word: str,
    *,
    rules: Rules | str = "plain",
    reuse: bool = True,
    language: str | None = None,
    timeout: float | None = None,
) -> bool:
    """Tell whether one word can be traced on a board. No dictionary is involved.

    By default **a path may come back to a tile**, as in Algospot BOGGLE, though it never stands
    still. Note that `solve_board` has the opposite default: for Boggle, pass `reuse=False`.
    Of the rules, only `q_is_qu` matters. After `timeout` seconds, raises `TimeoutError`.

    >>> word_exists("ab/xx", "abab"), word_exists("ab/xx", "abab", reuse=False)
    (True, False)
    """
    if timeout is not None:
        with _native.TimeLimit(timeout):
            return word_exists(board, word, rules=rules, reuse=reuse, language=language)
    core = board._core if type(board) is Board else core_board(board)
    # The search takes less time than a call in Python does, so the usual case makes none.
    read_by = _PLAIN if rules == "plain" else as_rules(rules)._core
    return _native.word_exists(core, word, read_by, bool(reuse), language)


def find_path(
    board: BoardLike,
    word: str,
    *,
    rules: Rules | str = "plain",
    reuse: bool = True,
    language: str | None = None,
    timeout: float | None = None,
) -> list[Cell] | None:
    """Return the `(row, column)` of each tile on a path that spells a word, or `None`.

    The options are those of `word_exists`, so by default a path may come back to a tile.

    >>> find_path("ca/xt", "cat")
    [(0, 0), (0, 1), (1, 1)]
    """
    with _native.TimeLimit(timeout):
        return _native.find_path(
            core_board(board), word, as_rules(rules)._core, bool(reuse), language
        )


def find_paths(
    board: BoardLike,
    word: str,
    *,
    rules: Rules | str = "plain",
    reuse: bool = True,
    language: str | None = None,
    timeout: float | None = None,
) -> Iterator[list[Cell]]:
    """Yield every path that spells a word, each once. The first is that of `find_path`.

    The options are those of `word_exists`, so by default a path may come back to a tile. Paths are
    found as they are asked for. Once the search has taken `timeout` seconds in all, not counting
    the caller's time between paths, it raises `TimeoutError`.

    >>> list(find_paths("tat/x?x", "at", reuse=False))[:2]
    [[(0, 1), (0, 2)], [(0, 1), (1, 1)]]
    """
    with (limit := _native.TimeLimit(timeout)):
        paths = _native.AllPaths(
            core_board(board), word, as_rules(rules)._core, bool(reuse), language
        )
    return paced(paths.next, limit.seconds_left())


def paced(find_next: Callable[[], Item | None], seconds: float | None) -> Iterator[Item]:
    """Yield what `find_next` gives until that is `None`. Only its own time counts to `seconds`."""
    while True:
        with (limit := _native.TimeLimit(seconds)):
            item = find_next()
        if item is None:
            return
        seconds = limit.seconds_left()
        yield item
        if seconds == 0:
            raise TimeoutError("the search did not finish within the timeout")


def kernel() -> str:
    """Return the name of the kernel in use: `"avx512"`, `"avx2"`, `"neon"` or `"portable"`.

    It is the fastest that the CPU has, unless the environment variable `WORDGRID_KERNEL` names a
    later one in that list. All give the same results. `"neon"`, for 64-bit Arm, has been tested
    under an emulator, and not timed on hardware.
    """
    return _native.kernel()
