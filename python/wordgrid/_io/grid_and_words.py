"""Files that hold a grid and its list of words. docs/boards.md states the rule for users."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import _native
from .._errors import BoardError

# A longer file is just a grid, or just a list.
MOST_LINES = 20_000
MOST_CHARACTERS = 1 << 22
TOKEN = re.compile(r'[^\s,;"]+')
NUMBERS = re.compile(r'[\s,;"]*+\d[\d\s,;"xX×]*')
ROW_NUMBER = re.compile(r'^\s*+"?\d++[.:)]?')
LETTER = re.compile(r"[^\W\d_]")
# What has no place in a word, but has in a row.
TILE_MARK = re.compile(r"^[^\s,;]*[][|/]|^\S*[._?]\w")
MARKED_TILE = re.compile(r"\w\|\w|^-\w|\w-$|^\[")


class Parts(NamedTuple):
    """A file's grid, and its text with blank lines in the grid's place."""

    grid: str
    words: str


def split(text: str) -> Parts | None:
    """Return both parts of a file, if it has a grid whose rows cannot be words, and words too."""
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        return None
    lines = text.split("\n")
    for start, end in (*_separated(lines), *_shaped(lines)):
        grid = "\n".join(lines[start:end])
        rest = [*lines[:start], *[""] * (end - start), *lines[end:]]
        filled = [line for line in rest if TOKEN.search(line) and not line.lstrip().startswith("#")]
        words = [line for line in filled if not NUMBERS.fullmatch(line)]
        is_list = words and all(
            LETTER.search(line) and not TILE_MARK.search(line) for line in words
        )
        if not is_list or not (board := _board(grid)) or min(board.shape) < 2:
            continue
        # Lines that could also be more rows are words only if a blank line sets them apart.
        is_apart = not TOKEN.search(
            "".join(lines[max(start - 1, 0) : start] + lines[end : end + 1])
        )
        as_wide = [line for line in words if len(_lengths(line)) == board.shape[1]]
        are_rows = as_wide == words or any(map(_is_row, as_wide))
        if is_apart or (not are_rows and _board(text) in (None, board)):
            return Parts(grid, "\n".join(rest))
    return None


def seems_to_hold_words(text: str) -> bool:
    """Tell whether a text that is no board has a block of bare rows, and words of other lengths."""
    lines = text[:MOST_CHARACTERS].strip().split("\n")
    rows = max((list(run) for _, run in itertools.groupby(lines, len)), key=len)
    odd = [line for line in lines if len(line) != len(rows[0])]
    return len(rows) > 1 and len(odd) > 1 and rows[0].isalpha() and any(map(LETTER.search, odd))


def _board(text: str) -> _native.Board | None:
    try:
        return _native.Board.from_text(text, None)
    except BoardError:
        return None


def _lengths(line: str) -> list[int]:
    """Return the letters in each token of a line, after its number. An affix counts as one."""
    tokens = TOKEN.findall(ROW_NUMBER.sub("", line[:4096]))
    return [1 if MARKED_TILE.search(t) else len(_native.Boards.letters(t)) for t in tokens]


def _is_row(line: str) -> bool:
    lengths = _lengths(line)
    return bool(NUMBERS.fullmatch(line)) or (len(lengths) > 1 and max(lengths) <= 2)


def _separated(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the range of each run of separated tiles, with its numbers, if most are one letter."""
    filled = (at for at, line in enumerate(lines) if line.strip())
    for is_row, group in itertools.groupby(filled, lambda at: _is_row(lines[at])):
        run = list(group)
        rows = [at for at in run if LETTER.search(lines[at])] if is_row else []
        lengths = [length for at in rows for length in _lengths(lines[at].replace(" - ", " "))]
        if len(rows) > 1 and 2 * lengths.count(1) > len(lengths):
            yield run[0], rows[-1] + 1


def _shaped(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the ranges of a stated shape and as many rows. A number may also count the words."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    numbers = [place for place, at in enumerate(filled) if NUMBERS.fullmatch(lines[at][:99])]
    for place in numbers[:3]:
        top = place + 1 + (place + 1 in numbers)
        height = int(re.findall(r"\d+", lines[filled[place]])[0][:9])
        rows = filled[top : top + height]
        # Just one more line of the same width is as likely a row too many.
        after = [lines[at] for at in filled[top + len(rows) :][:2]]
        if rows and list(map(_lengths, after)) != [_lengths(lines[rows[-1]])]:
            yield filled[place], rows[-1] + 1
