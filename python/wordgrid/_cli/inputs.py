"""Makes boards, dictionaries and rules from a command's options."""

import errno
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from .. import _native
from .._arguments import Cell, FilePath
from .._errors import BoardError, WordListError
from .._io import files
from .._languages import installed
from .._model import json_forms
from .._model.board import Board, board_from_json, board_of_file, checked_shape
from .._model.dictionary import ENGLISH_SIZES, Dictionary
from .._model.rules import Rules, forgiving
from .._optimise.generate import Template, template


class Game(NamedTuple):
    """A board, and how it is played. Rules of `None` have been named nowhere."""

    board: Board
    rules: Rules | None = None
    reuse: bool | None = None
    swaps: int = 0


@contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for `-`, and name it in errors about its content."""
    if name == "-":
        if sys.stdin is None:
            raise OSError("standard input is closed")
        with files.errors_named("standard input", BoardError):
            yield cast(io.BufferedReader, sys.stdin.buffer)
    else:
        with files.reading(name, BoardError) as file:
            yield file


def board_options(options: Namespace) -> dict[str, Any]:
    """Return the arguments of `Board` for the flags that were given, except the shape."""
    bonuses: dict[Cell, str] = {}
    for cell, name in options.bonus:
        bonuses[cell] = f"{bonuses[cell]}+{name}" if cell in bonuses else name
    values: dict[Cell, int] = {}
    for cell, value in options.value:
        if values.setdefault(cell, value) != value:
            raise ValueError("--value gives {},{} two values".format(*cell))
    steps = {name: getattr(options, name) for name in ("diagonals", "wrap", "straight")}
    flags = steps | {"bonuses": bonuses or None, "values": values or None}
    return {name: value for name, value in flags.items() if value is not None}


def game(arguments: list[str], options: Namespace) -> Game:
    """Return the game of `BOARD`, which is rows, tiles or a file. A flag replaces what it names."""
    shape = None if options.shape is None else checked_shape(options.shape)
    if len(arguments) > 1:
        given = Game(_rows(arguments, shape))
    else:
        given = _game_in(arguments[0], options, shape)
    has_rules = given.rules is not None or options.rules or options.min_length
    # The options come last, so that a bad one is not blamed on the tiles or on their file.
    return Game(
        Board(given.board, **board_options(options)),
        rules(options, given.rules) if has_rules else None,
        given.reuse if options.reuse is None else options.reuse,
        given.swaps if options.swaps is None else options.swaps,
    )


def game_before(others: list[str], options: Namespace) -> Game:
    """Return the game of a `BOARD` that is one argument, unless the next could be one more row."""
    first = options.board
    is_whole = first == "-" or os.path.isfile(first) or re.search(r"[/\n]", first)
    if not is_whole and options.shape is None and _are_rows(first, others[0]):
        raise ValueError(
            f"{first!r:.40} and {others[0]!r:.40} could both be rows; give the board as one "
            'argument, with "/" between its rows'
        )
    return game([first], options)


def _are_rows(first: str, second: str) -> bool:
    try:
        return Board([first, second]).shape[0] == 2
    except BoardError:
        return False


def _looks_like_file_name(argument: str) -> bool:
    """Tell a name such as `board.txt`, which would pass for a 3x3 board with a hole."""
    known = r"\S*\w\.(txt|csv|tsv|json|text|board|gz)"
    return bool(re.fullmatch(rf"(?i){known}|[^\s/]{{2,}}\.[a-z]{{2,3}}", argument))


def _rows(arguments: list[str], shape: tuple[int, int] | None) -> Board:
    if argument := next(filter(_looks_like_file_name, arguments), None):
        raise ValueError(
            f"{argument} is not a row: a board's file stands alone, and a word list needs --words"
        )
    # Bare arguments mean what they would inside one pair of quotes, so `a b c d` is a square.
    has_separators = any(re.search(r"[\s,;]", argument) for argument in arguments)
    return Board(("\n" if has_separators else " ").join(arguments), shape=shape)


def _game_in(argument: str, options: Namespace, shape: tuple[int, int] | None) -> Game:
    """Return the board that an argument spells, or the game in the file that it names."""
    exists = os.path.lexists(argument)
    if argument != "-" and (not exists or (os.path.isdir(argument) and argument.isalpha())):
        return Game(_typed_tiles(argument, shape))
    with opened(argument) as file:
        text = files.read_text(file, options.encoding)
        if (saved := json_forms.object_in(text)) is None:
            return Game(board_of_file(text, shape))
        board = board_from_json(saved, shape)
        if saved.get("rules") is None:
            return Game(board)
        try:
            stored = forgiving(json_forms.rules_from_json(saved["rules"]))
            return Game(board, stored, *json_forms.moves_from_json(saved))
        except ValueError as error:
            raise BoardError(str(error)) from None


def _typed_tiles(argument: str, shape: tuple[int, int] | None) -> Board:
    folder = os.path.dirname(argument)
    is_in_folder = re.search(r"\w", folder) and os.path.isdir(folder)
    if _looks_like_file_name(argument) or is_in_folder:
        hint = "no such file (if these are tiles, put spaces between the rows)"
        raise FileNotFoundError(errno.ENOENT, hint, argument)
    try:
        return Board(argument, shape=shape)
    except BoardError as error:
        # With --shape, or with quotes as in JSON, the argument is surely meant as tiles.
        if shape is None and re.fullmatch(r'[^\s"]{1,200}', argument):
            raise BoardError(f"{argument}: no such file, and not a board: {error}") from None
        raise


def shape_to_fill(options: Namespace) -> Board:
    """Return the template of `generate`, `best` and `prove`."""
    return Board(Board._of(template(given_shape(options))), **board_options(options))


def given_shape(options: Namespace) -> Template:
    """Return the rows and columns of `--shape`, or the template that it spells or names."""
    if isinstance(options.shape, str):
        return _game_in(options.shape, options, None).board
    return checked_shape(options.shape)


def word_list(options: Namespace, path: FilePath, phrases: bool = False) -> Dictionary:
    """Return the dictionary in a file, read as the flags say."""
    return Dictionary.from_file(
        path,
        language=options.language,
        encoding=options.encoding,
        column=options.column,
        proper_nouns=options.proper_nouns,
        phrases=phrases,
        inflections=options.inflections,
    )


def dictionary(options: Namespace, board: Board | None = None) -> Dictionary:
    """Return the dictionary of `--words`, read for a board like this, or else the language's."""
    phrases = board is not None and board._core.has_phrases
    if options.words is not None:
        return word_list(options, options.words, phrases)
    if _is_english(options.language):
        return Dictionary.english(options.english or "large")
    if options.english is not None:
        raise ValueError(f"--english does not go with --language {options.language}; leave it out")
    return word_list(options, installed.find(options.language), phrases)


def bonus_words(options: Namespace) -> Dictionary | None:
    """Return the dictionary of `--bonus-words`, which is the size of a list or a file."""
    name = options.bonus_words
    if name is None:
        return None
    if name not in ENGLISH_SIZES:
        return Dictionary.from_file(name, language=options.language, encoding=options.encoding)
    if _is_english(options.language):
        return Dictionary.english(name)
    if name != "large":
        raise ValueError(f"with --language {options.language}, --bonus-words is large or a file")
    return Dictionary.for_language(options.language)


def _is_english(language: str | None) -> bool:
    return _native.tag_of(language) in (None, "en")


def answers(options: Namespace) -> Iterator[tuple[str, str]]:
    """Yield the answers in the file of `--words`, in order, each with its clue."""
    from .._io import word_list

    with files.reading(options.words, WordListError) as file:
        is_compiled = file.peek(4).startswith(_native.COMPILED_MAGIC[:4])
        if is_compiled or word_list.hunspell.aff_beside(options.words) is not None:
            yield from ((word, "") for word in Dictionary.from_file(options.words))
        else:
            text = files.read_text(file, options.encoding)
            for lines, clue in word_list.entries(text, options.words, options.column, True, False):
                yield from ((word, clue) for word in lines.split("\n") if word.strip())


def rules(options: Namespace, saved: Rules | None = None) -> Rules:
    """Return the rules of `--rules`, or else the saved or plain ones, changed by `--min-length`."""
    chosen = (saved or Rules()) if options.rules is None else Rules.named(options.rules)
    if options.min_length is None:
        return chosen
    return Rules(
        min_length=options.min_length,
        points=chosen.points,
        letter_values=chosen.letter_values,
        multipliers=chosen.multipliers,
        q_is_qu=chosen.q_is_qu,
        cancel_shared=chosen.cancel_shared,
    )
