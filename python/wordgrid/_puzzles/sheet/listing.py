"""The list under a sheet's grid: what it says, and its columns."""

import math
from collections import Counter, deque
from typing import NamedTuple

from ..._draw.lettering import width, wrapped
from ..._draw.svg import without_forbidden
from ..._native import letters_of
from ..content import Content, Entry
from ..labels import Labels

# In units of the font size: from line to line, between columns, and before an item's later lines.
LEADING, GUTTER, INDENT = 1.35, 1.2, 1.3
# A column of clues need not be wider than this, in the same units.
CLUE_WIDTH = 17
# An item waits for the next page rather than be broken after fewer lines.
FEWEST_LINES = 10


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


class Flow:
    """Items, wrapped for as many columns as leave every start whole."""

    def __init__(self, listed: list[Item], widths: list[float], room: float) -> None:
        starts = (width(item.start) + INDENT * bool(item.rest) for item in listed)
        needed = max(*starts, min(max(widths, default=0), CLUE_WIDTH), 0)
        self.count = max(1, min(int(room / (needed + GUTTER)), math.ceil(len(listed) / 3)))
        room = room / self.count - GUTTER * (self.count > 1)
        # The lines of each item that is still to be set.
        self.blocks = deque[list[Line]]()
        for item, wide in zip(listed, widths, strict=True):
            lines = [str(item)] if wide <= room else wrapped(item.rest, room - INDENT, item.start)
            self.blocks.append([Line(line, index > 0) for index, line in enumerate(lines)])
        self.lines_left = sum(map(len, self.blocks))

    def balanced(self) -> list[list[Line]]:
        """Return all that is left, in columns of about one length."""
        columns: list[list[Line]] = []
        for block in self.blocks:
            if not columns or len(columns[-1]) >= math.ceil(self.lines_left / self.count):
                columns.append([])
            columns[-1] += block
        return columns

    def take(self, most: int) -> list[list[Line]]:
        """Take out the columns of one page, each of up to so many lines."""
        if self.lines_left <= most * self.count and longest(columns := self.balanced()) <= most:
            self.blocks.clear()
        else:
            columns = list(filter(None, (self._column(most) for _ in range(self.count))))
        self.lines_left -= sum(map(len, columns))
        return columns

    def _column(self, most: int) -> list[Line]:
        column: list[Line] = []
        while self.blocks and len(column) + len(self.blocks[0]) <= most:
            column += self.blocks.popleft()
        if self.blocks and not column and most >= FEWEST_LINES:
            column = self.blocks[0][:most]
            del self.blocks[0][:most]
        return column


def longest(columns: list[list[Line]]) -> int:
    """Return how many lines the longest column has."""
    return max(map(len, columns), default=0)
