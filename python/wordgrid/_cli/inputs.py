"""Makes boards, dictionaries and rules from a command's options."""

import errno
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from .. import _native
from .._board import Board, checked_shape
from .._dictionary import Dictionary
from .._errors import BoardError
from .._generate import template
from .._io import files
from .._rules import Rules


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
    """Return the arguments of `Board` that the flags set, except the shape."""
    return {"diagonals": options.diagonals, "wrap": options.wrap, "bonuses": dict(options.bonus)}


def board(argument: str, options: Namespace, shape: tuple[int, int] | None) -> Board:
    """Return the board for an argument, which is either its tiles or a file's name."""
    # The options come last, so that a bad one is not blamed on the tiles or on their file.
    shape = None if shape is None else checked_shape(shape)
    return Board(_tiles(argument, options, shape), **board_options(options))


def _tiles(argument: str, options: Namespace, shape: tuple[int, int] | None) -> Board:
    exists, folder = os.path.lexists(argument), os.path.dirname(argument)
    if argument == "-" or (exists and not (os.path.isdir(argument) and argument.isalpha())):
        with opened(argument) as file:
            return Board(files.read_text(file, options.encoding), shape=shape)
    is_in_folder = re.search(r"\w", folder) and os.path.isdir(folder)
    if _native.Board.looks_like_file_name(argument) or is_in_folder:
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
    """Return the template of `generate` and `best`."""
    if isinstance(options.shape, str):
        return board(options.shape, options, None)
    return Board(Board._of(template(options.shape)), **board_options(options))


def word_list(options: Namespace) -> Dictionary:
    """Return the dictionary in the file `options.words`."""
    return Dictionary.from_file(
        options.words,
        language=options.language,
        encoding=options.encoding,
        column=options.column,
        proper_nouns=options.proper_nouns,
    )


def dictionary(options: Namespace) -> Dictionary:
    """Return the dictionary of `--words`, or else a built-in one."""
    if options.words is not None:
        return word_list(options)
    if options.language not in (None, "en"):
        raise ValueError(
            f"--language {options.language} needs --words: the built-in lists are English"
        )
    return Dictionary.english(options.english or "large")


def rules(options: Namespace) -> Rules:
    """Return the named rules, changed by `--min-length`."""
    named = Rules.named(options.rules)
    if options.min_length is None:
        return named
    return Rules(
        min_length=options.min_length,
        points=named.points,
        letter_values=named.letter_values,
        q_is_qu=named.q_is_qu,
    )
