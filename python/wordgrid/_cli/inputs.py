"""Makes boards, dictionaries and rules from a command's options."""

import errno
import io
import itertools
import os
import re
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from .. import _native
from .._arguments import Cell
from .._errors import BoardError, WordListError
from .._io import files
from .._model import json_forms
from .._model.board import Board, board_from_json, board_of_file, checked_shape, takes_phrases
from .._model.dictionary import ENGLISH_SIZES, Dictionary
from .._model.rules import Rules
from .._optimise.generate import Template, template

# The options that may name a file to read. `solve` looks after its board.
INPUTS = {
    "words": "the word list",
    "bonus_words": "the list of bonus words",
    "exclude_file": "the list of excluded words",
    "shape": "the shape",
    "puzzles": "a puzzle",
}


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


def game(arguments: list[str], options: Namespace) -> tuple[Board, Rules]:
    """Return the board and rules for `BOARD`: rows, or one argument that is tiles or a file."""
    shape = None if options.shape is None else checked_shape(options.shape)
    if len(arguments) > 1:
        tiles, saved_rules = _rows(arguments, shape), None
    else:
        tiles, saved_rules = _tiles_and_rules(arguments[0], options, shape)
    # The options come last, so that a bad one is not blamed on the tiles or on their file.
    return Board(tiles, **board_options(options)), rules(options, saved_rules)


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


def _tiles_and_rules(
    argument: str, options: Namespace, shape: tuple[int, int] | None
) -> tuple[Board, Rules | None]:
    """Return the board that an argument spells or names, and the rules that its file may have."""
    exists = os.path.lexists(argument)
    if argument == "-" or (exists and not (os.path.isdir(argument) and argument.isalpha())):
        with opened(argument) as file:
            text = files.read_text(file, options.encoding)
            if (saved := json_forms.object_in(text)) is None:
                return board_of_file(text, shape), None
            return board_from_json(saved, shape), _saved_rules(saved.get("rules"))
    return _typed_tiles(argument, shape), None


def _saved_rules(saved: object) -> Rules | None:
    try:
        return None if saved is None else json_forms.rules_from_json(saved)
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
            raise BoardError._at(f"{argument}: no such file, and not a board", error) from None
        raise


def shape_to_fill(options: Namespace) -> Board:
    """Return the template of `generate`, `best` and `prove`."""
    return Board(Board._of(template(given_shape(options))), **board_options(options))


def given_shape(options: Namespace) -> Template:
    """Return the rows and columns of `--shape`, or the template that it spells or names."""
    if isinstance(options.shape, str):
        return _tiles_and_rules(options.shape, options, None)[0]
    return checked_shape(options.shape)


def word_list(options: Namespace, phrases: bool = False) -> Dictionary:
    """Return the dictionary in the file `options.words`."""
    return Dictionary.from_file(
        options.words,
        language=options.language,
        encoding=options.encoding,
        column=options.column,
        proper_nouns=options.proper_nouns,
        phrases=phrases,
        inflections=options.inflections,
    )


def has_phrases(board: Board) -> bool:
    """Tell whether the words for a board are phrases, as they are in a word search."""
    return board.straight and takes_phrases(board)


def dictionary(options: Namespace, phrases: bool = False) -> Dictionary:
    """Return the dictionary of `--words`, or else a built-in one."""
    if options.words is not None:
        return word_list(options, phrases)
    return _english(options.english or "large", options.language, "--words")


def bonus_words(options: Namespace) -> Dictionary | None:
    """Return the dictionary of `--bonus-words`, which is a built-in list's size or a file."""
    name = options.bonus_words
    if name is None:
        return None
    if name in ENGLISH_SIZES:
        return _english(name, options.language, "a file for --bonus-words")
    return Dictionary.from_file(name, language=options.language, encoding=options.encoding)


def _english(size: str, language: str | None, alternative: str) -> Dictionary:
    if language is not None and _native.folding(language) != "en":
        raise ValueError(
            f"--language {language} needs {alternative}: the built-in lists are English"
        )
    return Dictionary.english(size)


def answers(options: Namespace) -> Iterator[tuple[str, str]]:
    """Yield the answers in the file of `--words`, in order, each with its clue."""
    from .._io import word_list

    with files.reading(options.words, WordListError) as file:
        is_compiled = file.peek(4).startswith(_native.COMPILED_MAGIC[:4])
        if is_compiled or word_list.hunspell.aff_beside(options.words) is not None:
            yield from ((word, "") for word in Dictionary.from_file(options.words))
        else:
            blocks = list(files.text_blocks(files.read_chunks(file), options.encoding))
            yield from word_list.answers(blocks, options.words, options.column)


def protect(options: Namespace) -> None:
    """Refuse an output that would replace one of the command's inputs."""
    for name, what in INPUTS.items():
        for source, target in itertools.product(*(_names(options, n) for n in (name, "output"))):
            if is_same_file(source, target):
                raise ValueError(f"{target} is {what} itself; name another file for the output")


def _names(options: Namespace, name: str) -> list[str]:
    given = getattr(options, name, None)
    return [given] if isinstance(given, str) else given if isinstance(given, list) else []


def is_same_file(source: str, target: str) -> bool:
    """Tell whether an input, which may be `-`, is the file that `target` names."""
    try:
        read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.stat(target))
    except (OSError, ValueError, AttributeError):
        return False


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
    )
