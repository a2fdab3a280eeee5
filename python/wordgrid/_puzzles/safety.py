"""The default of `avoid=`: no offensive word, but never at the price of a failed order."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeAlias

from .. import _native
from .._errors import GenerationError
from .._model.board import Board
from .._model.dictionary import Dictionary, avoided_words
from .._model.rules import Rules
from .._model.solution import Solution
from .._model.solving import find_paths
from .._text import counted, warn
from .puzzle import Puzzle

# Makes a puzzle that avoids some words, within some seconds.
Maker: TypeAlias = Callable[[Iterable[str], float | None], Puzzle]

# With no timeout, how long a safe puzzle is looked for once another is at hand.
SECONDS = 10.0


def made_safely(
    make: Maker, template: _native.Board | None, hosts: Iterable[str] | None, timeout: float | None
) -> Puzzle:
    """Return a puzzle with no offensive word but within one of `hosts`, by default its answers.

    Any puzzle comes first, so that there is one to give if no safe one is found.
    """
    limit = _native.TimeLimit(timeout)
    puzzle = make((), timeout)
    if not (found := _offensive_words(puzzle, hosts)):
        return puzzle
    # What the template's own tiles spell cannot be helped.
    given = () if template is None else _solved(_without_blanks(template), puzzle).words
    with suppress(GenerationError):
        left = limit.seconds_left()
        puzzle = make(Dictionary.offensive() - given, SECONDS if left is None else left)
        found = _offensive_words(puzzle, hosts) if given else []
    if found:
        warn(
            f"no way was found to keep {counted(len(found), 'offensive word')} off the board, such "
            f"as {found[0]!r}; with avoid=(), none is looked for"
        )
    return puzzle


def _without_blanks(template: _native.Board) -> Board:
    tiles = _native.Board.unpack(template.pack().replace("?", "."), template.shape)
    return Board(Board._of(tiles))


def _solved(board: Board, like: Puzzle) -> Solution:
    """Return the offensive words of any length on some tiles, by the steps of a puzzle."""
    steps = {name: getattr(like.board, name) for name in ("diagonals", "wrap", "straight")}
    rude = avoided_words(Dictionary.offensive(), like._content.setting.language)
    bare = Board(board, bonuses={}, values={}, **steps)
    return Solution._of(bare, rude, Rules(q_is_qu=like.rules.q_is_qu))


def _offensive_words(puzzle: Puzzle, hosts: Iterable[str] | None) -> list[str]:
    within = [set(puzzle.path(word)) for word in (puzzle.words if hosts is None else hosts)]
    language = puzzle._content.setting.language

    def stands_out(word: str) -> bool:
        paths = find_paths(puzzle.board, word, rules=puzzle.rules, reuse=False, language=language)
        return any(not any(cells.issuperset(path) for cells in within) for path in paths)

    return list(filter(stands_out, _solved(puzzle.board, puzzle)))
