"""Making daily puzzles, word searches and Strands."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from .. import _native
from .._arguments import Cell, Seed, seed_number, text, word_iterable, word_list
from .._errors import GenerationError
from .._model.board import Board
from .._model.dictionary import (
    Dictionary,
    DictionaryLike,
    as_dictionary,
    avoided_words,
    in_language,
)
from .._model.rules import Rules
from .._optimise.generate import Bounds, Template, generate_board, template
from .._public import public
from .content import Answer, Content, Setting, clues_of
from .kinds import STRANDS, WORD_SEARCH, Kind
from .puzzle import Puzzle, with_bonus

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
    """What both makers of the core take."""

    answers: list[str]
    language: str | None
    avoid: _native.Dictionary


@public
def make_puzzle(
    words: DictionaryLike = None,
    *,
    bonus: DictionaryLike = None,
    shape: Template = (4, 4),
    rules: Rules | str = "squaredle",
    word_count: Bounds | None = (30, 60),
    include: Iterable[str] = (),
    avoid: Iterable[str] | None = None,
    title: str = "",
    seed: Seed = None,
    timeout: float | None = 10.0,
) -> Puzzle:
    """Make a daily puzzle: a board on which every tile is used, its words, and its bonus words.

    By default the words to find are the `"common"` English ones. `bonus=None` is the `"large"`
    list if `words` is an English `Dictionary`, and otherwise none, as `()` is. The other arguments
    are those of `generate_board`, and no `avoid` word is a bonus word either.

    >>> puzzle = make_puzzle(include=["snowman"], seed="2027-01-01")
    >>> "snowman" in puzzle.words and 30 <= len(puzzle.words) <= 60
    True
    """
    with _within(timeout, "puzzle", "a smaller shape or fewer words"):
        required = Dictionary.english("common") if words is None else as_dictionary(words)
        if bonus is None:
            bonus = Dictionary.english() if required.language == "en" else ()
        accepted = in_language(bonus, required.language, "bonus")
        avoided = avoided_words(avoid, required.language)
        solution = generate_board(
            required,
            shape=shape,
            rules=rules,
            word_count=word_count,
            include=include,
            avoid=avoided,
            every_tile_used=True,
            seed=seed,
            timeout=None,
        )
    return solution.to_puzzle(bonus=accepted, avoid=avoided, title=title)


@public
def make_word_search(
    words: Iterable[str],
    *,
    shape: "Template | None" = None,
    directions: Iterable[str] | None = None,
    avoid: Iterable[str] | None = None,
    language: str | None = None,
    title: str = "",
    seed: Seed = None,
    timeout: float | None = 10.0,
    message: str = "",
    filler: str | None = None,
) -> Puzzle:
    """Hide words or phrases in straight lines, each just once, among their own letters.

    `words` may map each answer to its clue. The cells that no answer uses start, in reading order,
    with the letters of `message`. The rest are drawn from `filler`, if that is given.

    `shape` is `(rows, columns)`, or a board whose `?` tiles get filled while its letters and holes
    stay; `None` picks a snug square. `directions` is any of `"N"`, `"NE"`, `"E"` ... `"NW"`, by
    default all. Spaces and punctuation get no tile, and a repeated answer is kept once. Tiles are
    the capitals of the letters as `language` folds them, so `ß` takes two.

    No `avoid` word can be read, except within one answer or the template's own letters. `None` is
    `Dictionary.offensive()`, and `()` is no list.

    The limits are 1,000 answers of 255 letters, 40,000 cells, and two letters of answers for each
    cell. What cannot be done, or is not done in `timeout` seconds, raises `GenerationError`.

    >>> puzzle = make_word_search(["Venus", "Mars", "Milky Way"], directions=["E", "S"], seed=1)
    >>> puzzle.words, puzzle.board.shape, str(puzzle.check("milkyway"))
    (('Venus', 'Mars', 'Milky Way'), (8, 8), 'ok')
    """
    steps = _steps(directions)
    clues = clues_of(words)
    message = text(message, "message").strip()
    filler = None if filler is None else text(filler, "filler")
    with _within(timeout, "word search", "a larger shape, more directions or fewer words"):
        order = Order(_answers(words), language, avoided_words(avoid, language)._core)
        grid = None if shape is None else template(shape)
        board, laid = _native.make_word_search(
            order, grid, steps, message or None, filler, seed_number(seed)
        )
    setting = _setting(WORD_SEARCH, board, language, title)._replace(message=message)
    return Puzzle._of(Content(setting, _with_clues(laid, clues), []))


@public
def make_strands(
    spangram: str,
    words: Iterable[str],
    *,
    shape: Template = (8, 6),
    bonus: DictionaryLike = None,
    avoid: Iterable[str] | None = None,
    language: str | None = None,
    title: str = "",
    seed: Seed = None,
    timeout: float | None = 10.0,
) -> Puzzle:
    """Cover a grid with answers that never cross, where `spangram` touches two opposite sides.

    Each answer has four letters or more, and can be traced on just one set of cells. Together
    they have as many letters as `shape` has cells, which may be up to 400. `bonus` holds the words
    that earn hints; `None` is the built-in English, or in another `language` none. `avoid=None`
    keeps the offensive list out of those. The rest is as in `make_word_search`.

    >>> puzzle = make_strands("planets", ["Mars", "Venus"], shape=(4, 4), seed=1)
    >>> puzzle.words, len(puzzle.path("planets"))
    (('planets', 'Mars', 'Venus'), 7)
    """
    with _within(timeout, "Strands puzzle", "other answers or another shape"):
        if not text(spangram, "spangram").strip():
            raise ValueError("the spangram is empty")
        given = _answers(itertools.chain([spangram], word_iterable(words, "words")))
        clues = clues_of(words)
        if bonus is None:
            is_english = language is None or _native.folding(language) == "en"
            bonus = Dictionary.english() if is_english else ()
        hints = in_language(bonus, language, "bonus")
        avoided = avoided_words(avoid, language)
        # The answers fix every letter, so only the author's own list is kept off the grid.
        order = Order(given, language, (Dictionary(()) if avoid is None else avoided)._core)
        board, laid = _native.make_strands(order, template(shape), seed_number(seed))
    setting = _setting(STRANDS, board, language, title)
    return Puzzle._of(with_bonus(setting, _with_clues(laid, clues), hints, avoided))


def _with_clues(made: list[tuple[str, list[Cell]]], clues: Mapping[str, str]) -> list[Answer]:
    return [Answer(word, path, clues.get(word, "")) for word, path in made]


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


def _answers(words: Iterable[str]) -> list[str]:
    """Return the answers. Blank ones, like a file's last line, are dropped."""
    given = word_list(itertools.islice(word_iterable(words, "words"), MAX_ANSWERS + 1), "words")
    if len(given) > MAX_ANSWERS:
        raise ValueError(f"a puzzle can have at most {MAX_ANSWERS:,} answers")
    for word in given:
        if len(word) > MAX_ANSWER_CHARACTERS:
            raise ValueError(f"the answer {word[:24]!r}... is too long")
    answers = list(filter(None, map(str.strip, given)))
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
