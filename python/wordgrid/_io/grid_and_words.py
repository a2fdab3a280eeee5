"""Files that hold a grid and its list of words. docs/boards.md states the rule for users."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import _native
from .._errors import BoardError

# A longer file is just a grid, or just a list.
MOST_LINES, MOST_CHARACTERS = 20_000, 1 << 22
TOKEN = re.compile(r'[^\s,;"]+')
NUMBERS = re.compile(r'[\s,;"]*+\d[\d\s,;"xX×]*')
WORD = re.compile(r"[^\W\d_]")
# What has no place in a word, but has in a row.
TILE_MARK = re.compile(r"^[^\s,;]*[][|/]|^\S*[._?]\w")


class Parts(NamedTuple):
    """The text of a file's grid, and the rest."""

    grid: str
    words: str


def split(text: str) -> Parts | None:
    """Return both parts of a file, if it has a grid whose rows cannot be words, and words too."""
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        return None
    lines = text.split("\n")
    for start, end in (*_separated(lines), *_shaped(lines)):
        grid, rest = "\n".join(lines[start:end]), [*lines[:start], *lines[end:]]
        words = [line for line in rest if WORD.search(line) and not line.lstrip().startswith("#")]
        others = [line for line in rest if TOKEN.search(line) and not WORD.search(line)]
        is_list = words and all(map(NUMBERS.fullmatch, others))
        if not is_list or any(map(TILE_MARK.search, words)) or not (board := _board(grid)):
            continue
        # Lines that also read as more rows are words only if a blank line sets them apart.
        beside = [lines[at] for at in (start - 1, end) if 0 <= at < len(lines)]
        is_apart = not any(map(TOKEN.search, beside)) and "\n\n" not in grid
        if min(board.shape) > 1 and (is_apart or _board(text) in (None, board)):
            return Parts(grid, "\n".join(rest) + "\n")
    return None


def _board(text: str) -> _native.Board | None:
    try:
        return _native.Board.from_text(text, None)
    except BoardError:
        return None


def _lengths(line: str) -> list[int]:
    """Return the letters in each token of a line, after its number. An affix counts as one."""
    tokens = TOKEN.findall(re.sub(r'^\s*+"?\d++[.:)]?', "", line[:4096], count=1))
    return [1 if re.search(r"\|.|^-|-$|^\[", t) else len(_native.Boards.letters(t)) for t in tokens]


def _is_row(line: str) -> bool:
    lengths = [] if NUMBERS.fullmatch(line) else _lengths(line)
    return len(lengths) > 1 and max(lengths) <= 3 and 2 * lengths.count(1) >= len(lengths)


def _separated(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the range of the lines that are mostly single tiles, with the numbers above them."""
    if rows := [at for at, line in enumerate(lines) if _is_row(line)]:
        start, end, width = rows[0], rows[-1] + 1, len(_lengths(lines[rows[0]]))

        def has_long_tiles(line: str) -> bool:
            return len(lengths := _lengths(line)) == width and max(lengths) <= 2

        while start and (NUMBERS.fullmatch(lines[start - 1]) or has_long_tiles(lines[start - 1])):
            start -= 1
        while end < len(lines) and has_long_tiles(lines[end]):
            end += 1
        yield start, end


def _shaped(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the ranges of a stated shape and as many rows. A number may also count the words."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    numbers = [place for place, at in enumerate(filled) if NUMBERS.fullmatch(lines[at][:99])]
    for place in numbers[:3]:
        top = place + 1 + (place + 1 in numbers)
        rows = filled[top : top + int(re.findall(r"\d+", lines[filled[place]])[0][:9])]
        # Just one more line of the same width is as likely a row too many.
        after = [lines[at] for at in filled[top + len(rows) :][:2]]
        if rows and list(map(_lengths, after)) != [_lengths(lines[rows[-1]])]:
            yield filled[place], rows[-1] + 1
