"""Tracing one word: whether it is on a board, and by which paths."""

from collections.abc import Callable, Iterator

from .. import _native
from .._arguments import Cell, Item
from .._public import public
from .board import Board, BoardLike, core_board
from .rules import Rules, as_rules

_PLAIN = Rules()._core


def _tracing(rules: Rules | str | None, reuse: bool | None) -> tuple[_native.Rules, bool]:
    """Return the rules by which one word is traced, and whether a tile may be revisited."""
    core = _PLAIN if rules is None else as_rules(rules)._core
    return core, rules is None if reuse is None else reuse


@public
def word_exists(
    board: BoardLike,
    word: str,
    *,
    rules: Rules | str | None = None,
    reuse: bool | None = None,
    language: str | None = None,
    timeout: float | None = None,
) -> bool:
    """Tell whether one word can be traced on a board. No dictionary is involved.

    With no `rules`, **a path may come back to a tile**, as in Algospot BOGGLE, though it never
    stands still. With any `rules` this agrees with `solve_board`: no tile is used twice, and a word
    must be long enough. `reuse` overrides both. After `timeout` seconds, raises `TimeoutError`.

    >>> word_exists("ab/xx", "abab"), word_exists("ab/xx", "abab", rules="boggle")
    (True, False)
    """
    if timeout is not None:
        with _native.TimeLimit(timeout):
            return word_exists(board, word, rules=rules, reuse=reuse, language=language)
    tiles = board._core if type(board) is Board else core_board(board)
    read_by, reuse = _tracing(rules, reuse)
    return _native.word_exists(tiles, word, read_by, reuse, language)


@public
def find_path(
    board: BoardLike,
    word: str,
    *,
    rules: Rules | str | None = None,
    reuse: bool | None = None,
    language: str | None = None,
    timeout: float | None = None,
) -> list[Cell] | None:
    """Return the `(row, column)` of each tile on a path that spells a word, or `None`.

    The options are those of `word_exists`, so with no `rules` a path may come back to a tile.

    >>> find_path("ca/xt", "cat")
    [(0, 0), (0, 1), (1, 1)]
    """
    with _native.TimeLimit(timeout):
        return _native.find_path(core_board(board), word, *_tracing(rules, reuse), language)


@public
def find_paths(
    board: BoardLike,
    word: str,
    *,
    rules: Rules | str | None = None,
    reuse: bool | None = None,
    language: str | None = None,
    timeout: float | None = None,
) -> Iterator[list[Cell]]:
    """Yield every path that spells a word, each once. The first is that of `find_path`.

    The options are those of `word_exists`, so with no `rules` a path may come back to a tile.
    Paths are found as they are asked for. Once the search has taken `timeout` seconds in all, not
    counting the caller's time between paths, it raises `TimeoutError`.

    >>> list(find_paths("tat/x?x", "at", reuse=False))[:2]
    [[(0, 1), (0, 2)], [(0, 1), (1, 1)]]
    """
    with (limit := _native.TimeLimit(timeout)):
        paths = _native.AllPaths(core_board(board), word, *_tracing(rules, reuse), language)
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


@public
def kernel() -> str:
    """Return the name of the kernel in use: `"avx512"`, `"avx2"`, `"neon"` or `"portable"`.

    It is the fastest that the CPU has, unless the environment variable `WORDGRID_KERNEL` names a
    later one in that list. All give the same results. `"neon"`, for 64-bit Arm, has been tested
    under an emulator, and not timed on hardware.
    """
    return _native.kernel()
