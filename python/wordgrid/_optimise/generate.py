"""Generating a board that meets constraints."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

from .. import _native
from .._arguments import Seed, Shape, seed_number, whole_number, word_list
from .._errors import BoardError, GenerationError
from .._model.board import Board, BoardLike, checked_shape, core_board
from .._model.dice import Dice, DiceLike, as_dice
from .._model.dictionary import Dictionary, DictionaryLike, as_dictionary, avoided_words
from .._model.rules import Rules, as_rules
from .._model.solution import Solution, solve_board
from .._public import public

Bounds: TypeAlias = tuple[int | None, int | None]
Template: TypeAlias = "Shape | BoardLike"

UNBOUNDED = 2**64 - 1


class CoreTemplate(NamedTuple):
    """A board to fill and the game that judges it, as the core takes them."""

    board: _native.Board
    dictionary: _native.Dictionary
    rules: _native.Rules


class Spec(NamedTuple):
    """The constraints on a board, as the core takes them."""

    word_count: tuple[int, int]
    include: list[str]
    avoid: _native.Dictionary
    every_tile_used: bool
    score: tuple[int, int] = (0, UNBOUNDED)
    exclude: Sequence[str] = ()
    dice: _native.Dice | None = None
    # Whether to take the liveliest of several boards, with a word of `longest` letters.
    is_lively: bool = False
    longest: int | None = None


@public
def generate_board(
    dictionary: DictionaryLike = None,
    *,
    shape: "Template | None" = None,
    dice: DiceLike | None = None,
    rules: Rules | str = "plain",
    word_count: Bounds | None = None,
    score: Bounds | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    avoid: Iterable[str] | None = None,
    every_tile_used: bool = False,
    seed: Seed = None,
    timeout: float | None = 10.0,
) -> Solution:
    """Make a board that meets the constraints, and return its solution.

    `shape` is `(rows, columns)`, by default 4x4, or a board whose `?` tiles get filled while its
    letters, holes and options stay. With `dice`, which are as for `roll_boards`, the board is a
    real roll of those, in their shape.

    `word_count` and `score` are inclusive `(low, high)` pairs, and either end
    may be `None`. With no `word_count`, the board has at least one word. Each `include` word is
    among the solution's words, even if the dictionary lacks it, and no `exclude` word can be
    traced. `every_tile_used` asks for a word through each tile.

    `avoid` is `exclude` for a long list: `None` is `Dictionary.offensive` in the dictionary's
    language, and `()` is no list. Its words are never among the solution's, but one may lie within
    the template's own tiles, or within an included word, as `ass` does in `classroom`. An included
    word itself stays.

    Constraints that cannot be met, or are not met in `timeout` seconds, raise `GenerationError`.

    >>> puzzle = generate_board(include=["birthday"], word_count=(100, 150), seed="2027-01-01")
    >>> "birthday" in puzzle and 100 <= puzzle.word_count <= 150
    True
    """
    with within(timeout, "board", "a smaller shape or fewer words"):
        words = as_dictionary(dictionary)
        dice = None if dice is None else as_dice(dice)
        spec = Spec(
            word_count=word_counts(word_count),
            score=_bounds(score, "score"),
            include=word_list(include, "include"),
            exclude=word_list(exclude, "exclude"),
            avoid=avoided_words(avoid, words._core.tag)._core,
            every_tile_used=bool(every_tile_used),
            dice=None if dice is None else dice._core,
        )
        return filled(
            shape_of(dice) if shape is None else shape, words, as_rules(rules), spec, seed
        )


def shape_of(dice: Dice | None) -> Shape:
    """Return the shape of a board for which none is given."""
    side = 4 if dice is None else math.isqrt(len(dice.faces))
    return side, side


def filled(shape: Template, words: Dictionary, rules: Rules, spec: Spec, seed: Seed) -> Solution:
    """Return the solution of a board that meets a spec."""
    to_fill = CoreTemplate(template(shape), words._core, rules._core)
    board, all_words = _native.fill_template(to_fill, spec, seed_number(seed))
    solution = solve_board(Board._of(board), Dictionary._of(all_words), rules=rules)
    solution._included = tuple(spec.include)
    return solution


@contextmanager
def within(timeout: float | None, what: str, advice: str) -> Iterator[None]:
    """Give a maker so much time, and raise `GenerationError` once that is over."""
    try:
        with _native.TimeLimit(timeout):
            yield
    except TimeoutError:
        raise GenerationError(f"no {what} was found within the timeout; try {advice}") from None


def template(shape: Template) -> _native.Board:
    """Return the board that a `shape=` argument stands for, with a blank on each cell to fill."""
    if isinstance(shape, str) and (size := re.fullmatch(r"\s*(\d+) *[xX×] *(\d+)\s*", shape)):
        raise BoardError(f"give the shape {shape!r:.40} as the pair ({size[1]}, {size[2]})")
    if _has_numbers(shape):
        rows, columns = checked_shape(shape)
        return _native.Board.unpack("?" * rows * columns, (rows, columns))
    return core_board(shape)  # type: ignore[arg-type]  # A pair of numbers has been ruled out.


def _has_numbers(shape: Any) -> bool:
    """Tell whether a `shape=` argument is meant as `(rows, columns)`, and not as a board."""
    if isinstance(shape, Sequence) or getattr(shape, "ndim", None) == 1:
        return not isinstance(shape, str) and any(not isinstance(n, Iterable) for n in shape)
    return isinstance(shape, int)


def word_counts(given: Bounds | None) -> tuple[int, int]:
    """Return the bounds that a `word_count=` argument stands for."""
    return _bounds((1, None) if given is None else given, "word_count")


def _bounds(bounds: Bounds | None, name: str) -> tuple[int, int]:
    try:
        low, high = (None, None) if bounds is None else bounds
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (low, high), not {bounds!r}") from None
    low = 0 if low is None else whole_number(low, f"the low end of {name}")
    if high is not None:
        high = whole_number(high, f"the high end of {name}", low)
    return min(low, UNBOUNDED), UNBOUNDED if high is None else min(high, UNBOUNDED)
