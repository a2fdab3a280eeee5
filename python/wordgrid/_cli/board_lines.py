"""Reads the file of `score`, which has one board a line."""

import csv
import itertools
import re
from argparse import Namespace
from collections.abc import Iterator

from .._errors import BoardError
from .._io import files
from .._model.board import Board, checked_shape, one_line
from .._text import CONTROLS, warn
from . import inputs

HEADER = re.compile(r'(?i)(?:^|[,;\t])[ "]*+boards?[ "]*+(?:$|[,;\t])')
MOST_TITLE_LINES = 8
# A board may start with a hole too, as `# a/b c` does, but then its other rows have spaces.
SKIPPED = re.compile(r'[,;\s"]*+$|sep=|# [^/]*+(?:/[^/]*+)*?/[^\s/]{2,}+(?:/|$)')


def boards(lines: Iterator[str], options: Namespace) -> Iterator[tuple[str, Board]]:
    """Yield each board with its label."""
    shape = None if options.shape is None else checked_shape(options.shape)
    extras = inputs.board_options(options)
    is_first = True
    for number, text in _texts(lines):
        try:
            board = Board(text, shape=shape, **extras)
        except BoardError as error:
            if is_first and _is_title(text):
                _warn_of_title(number, text)
            elif not text.startswith("# "):
                raise BoardError(f"line {number}: {error}") from None
            continue
        is_first = False
        # A spreadsheet would take a leading hole, written as "-", for a formula.
        is_odd = text.startswith("-") or CONTROLS.search(text)
        yield one_line(board) if is_odd else text.strip(), board


def _texts(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Yield the text of each board, with its line: the whole line, or its cell under a header."""
    numbered = enumerate(lines, 1)
    filled = ((number, line) for number, line in numbered if not SKIPPED.match(line))
    # Above a header, even a title that would pass for a board is a title.
    top = []
    for number, line in itertools.islice(filled, MOST_TITLE_LINES):
        if HEADER.search(line):
            break
        top.append((number, line))
        if "/" in line or line.isalpha():
            yield from itertools.chain(top, filled)
            return
    else:
        yield from itertools.chain(top, filled)
        return
    for title in top:
        _warn_of_title(*title)
    # A header of one column has no delimiter, since a board may have commas of its own.
    delimiter = max(",;\t", key=line.count)
    names = line.split(delimiter)
    if len(names) == 1:
        yield from filled
        return
    column = next((at for at, name in enumerate(names) if HEADER.search(name)), 0)
    for number, line in filled:
        try:
            cells, _ = files.csv_row(line, (later for _, later in numbered), delimiter)
        except csv.Error as error:
            raise BoardError(f"line {number}: its CSV is broken ({error})") from None
        yield number, line if line.startswith("# ") else "".join(cells[column : column + 1]).strip()


def _warn_of_title(number: int, text: str) -> None:
    if not text.startswith("#"):
        warn(f"line {number} is taken for a title: {text!r:.60}")


def _is_title(text: str) -> bool:
    """Tell whether a line that is no board has words too unlike in length to be mistyped rows."""
    lengths = [len(word) for word in re.findall(r"[^\W\d]+", text[:4096])]
    has_rows = re.search(r"\D/|\[", text)
    return len(lengths) > 1 and max(lengths) - min(lengths) > 1 and not has_rows
