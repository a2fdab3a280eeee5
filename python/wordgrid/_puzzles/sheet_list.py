"""The list under a sheet's grid: what it says, and its columns."""

import math
from collections import Counter
from typing import NamedTuple

from .._draw.lettering import width, wrapped
from .._draw.svg import without_forbidden
from .._native import letters_of
from .content import Content, Entry
from .labels import Labels

# In units of the font size: from line to line, between columns, and before an item's later lines.
LEADING, GUTTER, INDENT = 1.35, 1.2, 1.3
# A column of clues need not be wider than this, in the same units.
CLUE_WIDTH = 17


class Item(NamedTuple):
    """One item of the list. Its start stays on one line, and the rest may wrap."""

    start: str
    rest: str = ""

    def __str__(self) -> str:
        return f"{self.start} {self.rest}".strip()


class Line(NamedTuple):
    """A line of the list."""

    text: str
    is_continued: bool


def lengths(puzzle: Content, entry: Entry) -> str:
    """Return an answer's length as a crossword gives it: `(5)`, or `(4,3)` for two words."""
    counts = [len(letters) for part in entry.word.split() if (letters := letters_of(part))]
    total = puzzle.length(entry.word)
    return "({})".format(",".join(map(str, counts if sum(counts) == total else [total])))


def items(puzzle: Content, answers: bool, labels: Labels) -> list[Item]:
    """Return the clues, or the words, or how many there are of each length."""
    kind = puzzle.setting.kind
    has_clues = any(entry.clue for entry in puzzle.words)
    if not (answers or has_clues or kind.shows_words):
        counts = sorted(Counter(puzzle.length(entry.word) for entry in puzzle.words).items())
        return [
            Item(f"{labels.counted(length, 'letter')}: {labels.counted(count, 'word')}")
            for length, count in counts
        ]
    listed = []
    for index, entry in enumerate(puzzle.words):
        number = f"{index + 1}. " * has_clues
        note = f"({labels['spangram']})" * (kind.has_spangram and index == 0)
        if answers:
            parts = f"{number}{entry.word} {note}", entry.clue and f"– {entry.clue}"
        elif entry.clue or not kind.shows_words:
            parts = number, f"{entry.clue} {note} {lengths(puzzle, entry)}"
        else:
            parts = number + entry.word, ""
        listed.append(Item(*(" ".join(without_forbidden(part).split()) for part in parts)))
    return listed


def columns(listed: list[Item], widths: list[float], room: float) -> list[list[Line]]:
    """Set items of these widths in as many columns as leave every start whole."""
    if not listed:
        return []
    starts = (width(item.start) + INDENT * bool(item.rest) for item in listed)
    needed = max(*starts, min(max(widths), CLUE_WIDTH))
    count = max(1, min(int(room / (needed + GUTTER)), math.ceil(len(listed) / 3)))
    room = room / count - GUTTER * (count > 1)
    blocks = [
        [str(item)] if wide <= room else wrapped(item.rest, room - INDENT, item.start)
        for item, wide in zip(listed, widths, strict=True)
    ]
    filled: list[list[Line]] = [[]]
    lines = math.ceil(sum(map(len, blocks)) / count)
    for block in blocks:
        if len(filled[-1]) >= lines:
            filled.append([])
        filled[-1] += [Line(line, index > 0) for index, line in enumerate(block)]
    return filled


def height(filled: list[list[Line]], size: float) -> float:
    """Return how high the columns are, in a font of this size."""
    return max(map(len, filled), default=0) * size * LEADING
