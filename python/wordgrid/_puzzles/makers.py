"""Making daily puzzles, word searches and Strands."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from .. import _native
from .._arguments import Cell, Seed, seed_number, text, word_iterable, word_list
from .._errors import GenerationError
from .._model.board import Board
from .._model.dictionary import Dictionary, DictionaryLike, as_dictionary, avoided_words
from .._model.rules import Rules
from .._model.solving import solve_board
from .._optimise.generate import Bounds, Template, generate_board, template
from .._text import letters_of
from .content import Answer, Setting, clues_of
from .kinds import STRANDS, WORD_SEARCH, Kind
from .puzzle import Puzzle
from .safety import made_safely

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

    By default the words to find are the `"common"` English ones, and the bonus words those of
    `"large"`. With `words` given, `bonus=None` is none. `avoid=None` is the offensive list, which
    gives a warning in place of an error where there is no way, and `()` is no list. The other
    arguments are those of `generate_board`.

    >>> puzzle = make_puzzle(include=["snowman"], seed="2027-01-01")
    >>> "snowman" in puzzle.words and 30 <= len(puzzle.words) <= 60
    True
    """
    with _within(timeout, "puzzle", "a smaller shape or fewer words") as limit:
        required = Dictionary.english("common") if words is None else as_dictionary(words)
        has_bonus = words is None or bonus is not None
        accepted = as_dictionary(bonus if has_bonus else (), required.language)
        unfit = avoided_words(Dictionary.offensive() if avoid is None else avoid, required.language)
        included = [word for word in word_list(include, "include") if word.strip()]
        required, frame = required - (unfit - included), template(shape)
        accepted = accepted if accepted.isdisjoint(unfit) else accepted - unfit
    seed = seed_number(None) if seed is None else seed

    def make(avoided: Iterable[str], seconds: float | None) -> Puzzle:
        solution = generate_board(
            required,
            shape=Board._of(frame),
            rules=rules,
            word_count=word_count,
            include=included,
            avoid=avoided,
            every_tile_used=True,
            seed=seed,
            timeout=seconds,
        )
        return solution.to_puzzle(bonus=accepted, title=title)

    if avoid is None:
        return made_safely(make, frame, included, limit.seconds_left())
    return make(unfit, limit.seconds_left())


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

    No `avoid` word can be read, except within one answer. `None` is the offensive list, which gives
    a warning in place of an error where there is no way. `()` is no list.

    The limits are 1,000 answers of 255 letters, 40,000 cells, and two letters of answers for each
    cell. What cannot be done, or is not done in `timeout` seconds, raises `GenerationError`.

    >>> puzzle = make_word_search(["Venus", "Mars", "Milky Way"], directions=["E", "S"], seed=1)
    >>> puzzle.words, puzzle.board.shape, str(puzzle.check("milkyway"))
    (('Venus', 'Mars', 'Milky Way'), (8, 8), 'ok')
    """
    steps, advice = _steps(directions), "a larger shape, more directions or fewer words"
    message = text(message, "message").strip()
    hidden = letters_of(message) if message else None
    pool = None if filler is None else letters_of(text(filler, "filler"))
    with _within(timeout, "word search", advice) as limit:
        given, grid = _answers(words), None if shape is None else template(shape)

    def make(avoided: Iterable[str], seconds: float | None) -> Puzzle:
        with _within(seconds, "word search", advice):
            order = Order(given, language, avoided_words(avoided, language)._core)
            made = _native.make_word_search(order, grid, steps, hidden, pool, seed_number(seed))
        setting = _setting(WORD_SEARCH, made[0], language, title)._replace(message=message)
        return Puzzle._of_answers(setting, _with_clues(made[1], clues_of(words)))

    if avoid is None:
        return made_safely(make, grid, None, limit.seconds_left())
    return make(avoid, limit.seconds_left())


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
        avoided = avoided_words(Dictionary.offensive() if avoid is None else avoid, language)
        is_english = language is None or _native.folding(language) == "en"
        hints = as_dictionary(() if bonus is None and not is_english else bonus, language)
        order = Order(given, language, (Dictionary(()) if avoid is None else avoided)._core)
        core, answers = _native.make_strands(order, template(shape), seed_number(seed))
    setting = _setting(STRANDS, core, language, title)
    extra = [word for word in solve_board(setting.board, hints).words if word not in avoided]
    return Puzzle._of_answers(setting, _with_clues(answers, clues_of(words)), extra)


def _with_clues(made: list[tuple[str, list[Cell]]], clues: Mapping[str, str]) -> list[Answer]:
    return [Answer(word, path, clues.get(word, "")) for word, path in made]


def _setting(kind: Kind, board: _native.Board, language: str | None, title: str) -> Setting:
    folding = _native.folding(language)
    return Setting(Board._of(board), Rules(min_length=kind.min_length), kind, folding, title)


@contextmanager
def _within(timeout: float | None, what: str, advice: str) -> Iterator[_native.TimeLimit]:
    try:
        with (limit := _native.TimeLimit(timeout)):
            yield limit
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
