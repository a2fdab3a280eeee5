"""What to play: the best moves on a board, and the moves that clear one whose tiles fall."""

import itertools
import sys
from collections.abc import Iterable, Iterator

from .. import _native
from .._arguments import listed, whole_number
from .._public import public
from .board import BoardLike, core_board
from .dictionary import Dictionary, DictionaryLike, as_dictionary
from .rules import Rules
from .solution import Record, solve_for_best
from .tracing import paced

MOST_FALLING_CELLS = 64


@public
def best_moves(
    board: BoardLike,
    dictionary: DictionaryLike = None,
    *,
    n: int = 10,
    rules: Rules | str = "plain",
    swaps: int = 0,
    timeout: float | None = None,
) -> list[Record]:
    """Return the `n` best words with their points and paths, as `solve_board(...).best(n)` does.

    With `swaps` it is many times faster, since it skips the words that cannot be among them.

    >>> best_moves("cat/dog", ["cat", "boat", "toga"], n=1, rules="spellcast", swaps=1)[0]["word"]
    'boat'
    """
    with _native.TimeLimit(timeout):
        best = min(whole_number(n, "n"), sys.maxsize)
        return solve_for_best(board, dictionary, rules, swaps, best).best(n)


@public
def solve_falling(
    board: BoardLike,
    lengths: Iterable[int | str],
    dictionary: DictionaryLike = None,
    *,
    timeout: float | None = None,
) -> Iterator[list[Record]]:
    """Yield the ways to clear a board as in WordBrain, where tiles fall after each word.

    Each of `lengths` is a number, or a pattern such as `"bu??"` for what a hint has shown. A
    solution is a record for each move, whose path is on the board as it then stands; `Board.drop`
    gives the next. Each sequence of words comes once, and is found when it is asked for. With
    `dictionary=None`, those of `"common"` words come first, then those of `"medium"` ones.

    The board has up to 64 cells, each one letter or a hole, with no tile above a hole. Points are
    those of the plain rules. `timeout` counts as in `find_paths`.

    >>> [move["word"] for move in next(solve_falling("thk/etc/eba", ["b???", 5]))]
    ['back', 'teeth']
    """
    with (limit := _native.TimeLimit(timeout)):
        core = core_board(board)
        patterns = _patterns(lengths)
        words = Dictionary.english("common") if dictionary is None else as_dictionary(dictionary)
        search = _native.Falling(core, patterns, words._core)
    solutions: Iterator[list[Record]] = iter(search.next, None)
    if dictionary is None:
        solutions = itertools.chain(solutions, _rarer_solutions(core, patterns, words))
    return paced(lambda: next(solutions, None), limit.seconds_left())


def _rarer_solutions(
    board: _native.Board, patterns: list[str], done: Dictionary
) -> Iterator[list[Record]]:
    """Yield the solutions of each larger built-in list that need a word which `done` lacks."""
    for size in "medium", "large":
        words = done | Dictionary.english(size)
        for moves in iter(_native.Falling(board, patterns, words._core).next, None):
            _native.TimeLimit.check()
            if not all(move["word"] in done for move in moves):
                yield moves
        done = words


def _patterns(lengths: Iterable[int | str]) -> list[str]:
    if isinstance(lengths, str | bytes) or not isinstance(lengths, Iterable):
        raise TypeError(f'lengths must be a list such as [4, "bu??"], not {lengths!r:.40}')
    return list(map(_pattern, listed(lengths, "lengths", MOST_FALLING_CELLS)))


def _pattern(length: int | str) -> str:
    if isinstance(length, str) and not length.strip().isdecimal():
        return length
    count = whole_number(int(length) if isinstance(length, str) else length, "a length")
    if not 1 <= count <= MOST_FALLING_CELLS:
        raise ValueError(f"a length must be from 1 to {MOST_FALLING_CELLS}, not {count}")
    return "?" * count
