"""Making daily puzzles, word searches and Strands."""

import itertools
import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .. import _native
from .._arguments import Cell, Seed, seed_number, text, whole_number, word_iterable, word_list
from .._draw.lettering import is_right_to_left
from .._errors import WordListError
from .._languages import folders
from .._model.board import Board
from .._model.dictionary import (
    Dictionary,
    DictionaryLike,
    as_dictionary,
    avoided_words,
    in_language,
    offensive_anywhere,
)
from .._model.rules import Rules, as_rules
from .._optimise.generate import Bounds, Spec, Template, filled, template, within, word_counts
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
    language: str | None = None,
    longest: int | None = None,
    title: str = "",
    seed: Seed = None,
    timeout: float | None = 10.0,
) -> Puzzle:
    """Make a daily puzzle: a board on which every tile is used, its words, and its bonus words.

    By default the words to find are the common ones of `language`, or of English, and its other
    words are a bonus: see `Dictionary.for_language` and `common`. With your own `words`,
    `bonus=None` is as in `make_strands` if `language` is given; or the `"large"` list, if `words`
    is an English `Dictionary`; and otherwise none, as `()` is.

    Some word has at least `longest` letters. `None` is eight, where the shape, the list and
    `include` leave room. Of several boards, the one is taken that has few words of four letters,
    and few that only add `s` to another. The other arguments are those of `generate_board`, and no
    `avoid` word is a bonus word either. Reading a dictionary does not count toward `timeout`.

    >>> puzzle = make_puzzle(include=["snowman"], seed="2027-01-01")
    >>> "snowman" in puzzle.words and 30 <= len(puzzle.words) <= 60
    True
    """
    if longest is not None:
        longest = min(whole_number(longest, "longest"), sys.maxsize)
    if words is None:
        everything = Dictionary.for_language(language or folders.DEFAULT)
        words = everything.common()
        bonus = everything if bonus is None else bonus
    elif bonus is None:
        is_built_in = isinstance(words, Dictionary) and words.language == folders.DEFAULT
        bonus = _words_if_any(language) if language or is_built_in else ()
    with within(timeout, "puzzle", "a smaller shape or fewer words"):
        required = in_language(words, language, "words") if language else as_dictionary(words)
        accepted = in_language(bonus, required._core.tag, "bonus")
        avoided = avoided_words(avoid, required._core.tag)
        spec = Spec(
            word_count=word_counts(word_count),
            include=word_list(include, "include"),
            avoid=avoided._core,
            every_tile_used=True,
            is_lively=True,
            longest=longest,
        )
        solution = filled(shape, required, as_rules(rules), spec, seed)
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
    the language's `Dictionary.offensive`, and `()` is no list. With no `language`, it is the
    English list, and the other lists' words of four letters or more.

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
    with within(timeout, "word search", "a larger shape, more directions or fewer words"):
        if avoid is None and language is None:
            avoid = offensive_anywhere()
        order = Order(_answers(words), language, avoided_words(avoid, language)._core)
        grid = None if shape is None else template(shape)
        hidden = (message, is_right_to_left([message])) if message else None
        board, laid = _native.make_word_search(
            order, grid, steps, hidden, filler, seed_number(seed)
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
    that earn hints; `None` is those of `language` or English, or none if its dictionary is not at
    hand or it has no offensive list. `avoid=None` keeps that list out of them. The rest is as in
    `make_word_search`.

    >>> puzzle = make_strands("planets", ["Mars", "Venus"], shape=(4, 4), seed=1)
    >>> puzzle.words, len(puzzle.path("planets"))
    (('planets', 'Mars', 'Venus'), 7)
    """
    if bonus is None:
        bonus = _words_if_any(language)
    with within(timeout, "Strands puzzle", "other answers or another shape"):
        if not text(spangram, "spangram").strip():
            raise ValueError("the spangram is empty")
        given = _answers(itertools.chain([spangram], word_iterable(words, "words")))
        clues = clues_of(words)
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
    rules = Rules(min_length=kind.min_length)
    return Setting(Board._of(board), rules, kind, _native.tag_of(language), title)


def _words_if_any(language: str | None) -> Iterable[str]:
    """Return a language's words, if it has an offensive list and its dictionary is at hand."""
    if not folders.path_of(_native.tag_of(language), "offensive.txt"):
        return ()
    try:
        return Dictionary.for_language(language or folders.DEFAULT)
    except WordListError:
        return ()


def _answers(words: Iterable[str]) -> list[str]:
    """Return the answers. Blank ones, like a file's last line, are dropped."""
    given = word_list(words, "words", MAX_ANSWERS)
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
