"""Reads the file of `score`, which has one board a line."""

import re
import warnings
from argparse import Namespace
from collections.abc import Iterator

from .._errors import BoardError, InputError
from .._io import cells, files
from .._model.board import Board, checked_shape, one_line
from .._text import CONTROLS
from . import inputs

HEADERS = "board", "boards"
MOST_IN_HEADING = 4096
# A board may start with a hole too, as `# a/b c` does, but then its other rows have spaces.
COMMENT = re.compile(r"# [^/]*+(?:/[^/]*+)*?/[^\s/]{2,}+(?:/|$)")


def boards_by_block(
    chunks: Iterator[bytes], options: Namespace
) -> Iterator[tuple[list[str], list[Board]]]:
    """Yield each block's labels and boards. The boards before a bad line come before its error."""
    shape = None if options.shape is None else checked_shape(options.shape)
    number, extras = 0, inputs.board_options(options)
    at_top, column = True, None
    for block in files.text_blocks(chunks, options.encoding):
        labels: list[str] = []
        boards: list[Board] = []
        lines = block.splitlines()
        for index, line in enumerate(lines):
            number += 1
            text = line.strip()
            if not text.strip(',; \t"') or text.startswith("sep=") or COMMENT.match(text):
                continue
            if at_top and (column := _board_column(line)):
                at_top = False
                continue
            # Above a header, even a title that would pass for a board is a title.
            if at_top and any(map(_board_column, lines[index : index + 8])):
                _warn_of_title(number, text)
                continue
            try:
                if column and not text.startswith("# "):
                    line = text = _cell(line, *column)
                boards.append(Board(line, shape=shape, **extras))
            except InputError as error:
                if text.startswith("# "):
                    continue
                if at_top and _is_title(text):
                    _warn_of_title(number, text)
                    continue
                yield labels, boards
                raise BoardError(f"line {number}: {error}") from None
            at_top = False
            # A spreadsheet would take a leading hole, written as "-", for a formula.
            is_odd = text.startswith("-") or CONTROLS.search(text)
            labels.append(one_line(boards[-1]) if is_odd else text)
        yield labels, boards


def _warn_of_title(number: int, text: str) -> None:
    if not text.startswith("#"):
        warnings.warn(f"line {number} is taken for a title: {text!r:.60}", stacklevel=1)


def _board_column(line: str) -> tuple[str, int] | None:
    """Return the delimiter and the index of the column of boards, if the line is a header.

    A header of one column has no delimiter, since a board may have commas of its own.
    """
    for delimiter in sorted(",;\t", key=line.count, reverse=True):
        for index, name in enumerate(
            cells.split(line[:MOST_IN_HEADING].replace('"', ""), delimiter)
        ):
            if name.strip().lower() in HEADERS:
                return delimiter if delimiter in line else "", index
    return None


def _cell(line: str, delimiter: str, index: int) -> str:
    if not delimiter:
        return line.strip()
    return "".join(cells.split(line, delimiter)[index : index + 1]).strip()


def _is_title(text: str) -> bool:
    """Tell whether a line that is no board has words too unlike in length to be mistyped rows."""
    lengths = [len(word) for word in re.findall(r"[^\W\d]+", text[:MOST_IN_HEADING])]
    has_rows = re.search(r"\D/|\[", text)
    return len(lengths) > 1 and max(lengths) - min(lengths) > 1 and not has_rows
