"""Making word searches and Strands puzzles."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .. import _native
from .._arguments import Seed, seed_number, text, word_iterable, word_list
from .._errors import GenerationError
from .._model.board import Board
from .._model.dictionary import DictionaryLike, as_dictionary, avoided_words
from .._model.rules import Rules
from .._model.solving import solve_board
from .._optimise.generate import Template, template
from .._text import letters_of
from .content import Setting
from .kinds import STRANDS, WORD_SEARCH, Kind
from .puzzle import Puzzle

# Each as (down, right).
DIRECTIONS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
MAX_ANSWERS = 1000
MAX_ANSWER_CHARACTERS = 1000


class Order(NamedTuple):
    """What both makers of the core take. Each answer comes as typed, and as its letters alone."""

    answers: list[tuple[str, str]]
    language: str | None
    avoid: _native.Dictionary


def make_word_search(
    words: Iterable[str],
    *,
    shape: "Template | None" = None,
    directions: Iterable[str] | None = None,
    avoid: Iterable[str] = (),
    language: str | None = None,
    title: str = "",
    seed: Seed = None,
    timeout: float | None = 10.0,
) -> Puzzle:
    """Hide words or phrases in straight lines, each just once, among their own letters.

    `shape` is `(rows, columns)`, or a board whose `?` tiles get filled while its letters and holes
    stay; `None` picks a snug square. `directions` is any of `"N"`, `"NE"`, `"E"` ... `"NW"`, by
    default all. No `avoid` word can be read, except within one answer. Spaces and
    punctuation get no tile, and a repeated answer is kept once. Tiles are the capitals of the
    letters as `language` folds them, so `ß` takes two.

    The limits are 1,000 answers of 255 letters, 40,000 cells, and two letters of answers for each
    cell. What cannot be done, or is not done in `timeout` seconds, raises `GenerationError`.

    >>> puzzle = make_word_search(["Venus", "Mars", "Milky Way"], directions=["E", "S"], seed=1)
    >>> puzzle.words, puzzle.board.shape, str(puzzle.check("milkyway"))
    (('Venus', 'Mars', 'Milky Way'), (8, 8), 'ok')
    """
    steps = _steps(directions)
    with _within(timeout, "word search", "a larger shape, more directions or fewer words"):
        order = Order(_answers(words), language, avoided_words(avoid, language)._core)
        grid = None if shape is None else template(shape)
        board, answers = _native.make_word_search(order, grid, steps, seed_number(seed))
    return Puzzle._of_answers(_setting(WORD_SEARCH, board, language, title), answers)


def make_strands(
    spangram: str,
    words: Iterable[str],
    *,
    shape: Template = (8, 6),
    bonus: DictionaryLike = None,
    avoid: Iterable[str] = (),
    language: str | None = None,
    title: str = "",
    seed: Seed = None,
    timeout: float | None = 10.0,
) -> Puzzle:
    """Cover a grid with answers that never cross, where `spangram` touches two opposite sides.

    Each answer has four letters or more, and can be traced on just one set of cells. Together
    they have as many letters as `shape` has cells, which may be up to 400. `bonus` holds the words
    that earn hints; `None` is the built-in English. The rest is as in `make_word_search`.

    >>> puzzle = make_strands("planets", ["Mars", "Venus"], shape=(4, 4), seed=1)
    >>> puzzle.words, len(puzzle.path("planets"))
    (('planets', 'Mars', 'Venus'), 7)
    """
    with _within(timeout, "Strands puzzle", "other answers or another shape"):
        if not text(spangram, "spangram").strip():
            raise ValueError("the spangram is empty")
        given = _answers(itertools.chain([spangram], word_iterable(words, "words")))
        avoided = avoided_words(avoid, language)
        hints = as_dictionary(bonus, language)
        order = Order(given, language, avoided._core)
        core, answers = _native.make_strands(order, template(shape), seed_number(seed))
    setting = _setting(STRANDS, core, language, title)
    extra = [word for word in solve_board(setting.board, hints).words if word not in avoided]
    return Puzzle._of_answers(setting, answers, extra)


def _setting(kind: Kind, board: _native.Board, language: str | None, title: str) -> Setting:
    folding = _native.folding(language)
    return Setting(Board._of(board), Rules(min_length=kind.min_length), kind, folding, title)


@contextmanager
def _within(timeout: float | None, what: str, advice: str) -> Iterator[None]:
    try:
        with _native.TimeLimit(timeout):
            yield
    except TimeoutError:
        raise GenerationError(f"no {what} was found within the timeout; try {advice}") from None


def _answers(words: Iterable[str]) -> list[tuple[str, str]]:
    """Return each answer with its letters. Blank ones, like a file's last line, are dropped."""
    given = word_list(itertools.islice(word_iterable(words, "words"), MAX_ANSWERS + 1), "words")
    if len(given) > MAX_ANSWERS:
        raise ValueError(f"a puzzle can have at most {MAX_ANSWERS:,} answers")
    for word in given:
        if len(word) > MAX_ANSWER_CHARACTERS:
            raise ValueError(f"the answer {word[:24]!r}... is too long")
    answers = [(word, letters_of(word)) for word in map(str.strip, given) if word]
    if not answers:
        raise ValueError("words is empty")
    return answers


def _steps(directions: Iterable[str] | None) -> list[tuple[int, int]]:
    names = DIRECTIONS if directions is None else word_list(directions, "directions")
    if not names:
        raise ValueError("directions is empty; None allows all eight")
    for name in names:
        if name.upper() not in DIRECTIONS:
            raise ValueError(f"unknown direction {name!r:.30}: use {', '.join(DIRECTIONS)}")
    return [DIRECTIONS[name.upper()] for name in names]
