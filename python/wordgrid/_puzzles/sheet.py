"""A puzzle as one page to print: its title, a line of instructions, the grid and a list."""

import math
from collections import Counter
from typing import NamedTuple

from .._draw.lettering import is_right_to_left, number, text, width, wrapped
from .._draw.svg import escape, image, spelled_out, without_forbidden
from .._text import counted
from . import sheet_grid
from .content import Content

# 184 x 246 mm is inside half-inch margins on both A4 and Letter.
PAGE_WIDTH, PAGE_HEIGHT, UNITS_PER_MM = 736, 984, 4
MARGIN, GAP = 8, 20
ROOM = PAGE_WIDTH - 2 * MARGIN
LARGEST_CELL, LARGEST_LIST, NOTE = 104, 18, 14
TITLE_SIZES, TITLE_HEIGHT = (32, 28, 24, 20, 17, 14, 12), 90
# In units of the font size: from line to line, between columns, and before a phrase's later lines.
LEADING, GUTTER, INDENT = 1.35, 1.2, 0.8
# No more characters than this can show in a title.
MOST_IN_TITLE = 4000
MOST_TILES, MOST_TILES_IN_NOTEBOOK = 250_000, 3600


class Line(NamedTuple):
    """A line of the list."""

    text: str
    is_continued: bool


def svg(puzzle: Content, answers: bool) -> str:
    """Return the sheet, or with `answers` the key. What is long or many is set smaller."""
    rows, columns = puzzle.setting.board.shape
    if rows * columns > MOST_TILES:
        raise ValueError(f"a sheet has at most {MOST_TILES:,} tiles, not {rows}x{columns}")
    heading, top = _heading(puzzle.setting.title, note(puzzle, answers))
    entries = _entries(puzzle, answers)
    cell, size, listed = _fit(entries, rows, columns, PAGE_HEIGHT - MARGIN - GAP - top)
    place = f"translate({number((PAGE_WIDTH - cell * columns) / 2)} {number(top)})"
    grid = (
        f'<g transform="{place} scale({cell / sheet_grid.CELL:.5g})">{_grid(puzzle, answers)}</g>'
    )
    list_top = top + cell * rows + GAP
    height = math.floor(list_top + _height(listed, size) + MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH / UNITS_PER_MM:g}mm" '
        f'height="{height / UNITS_PER_MM:g}mm" viewBox="0 0 {PAGE_WIDTH} {height}" '
        'font-family="Arial, Helvetica, sans-serif" style="display:block;margin:auto">'
        f"<title>{escape(puzzle.setting.title[:MOST_IN_TITLE] or 'Puzzle')}</title>"
        f'<rect width="{PAGE_WIDTH}" height="{height}" fill="#fff"/>'
        f"{heading}{grid}{_list(listed, size, list_top, is_right_to_left(entries))}</svg>"
    )


def html(puzzle: Content, summary: str) -> str:
    """Return the sheet for a notebook. A puzzle that is too large to read there gets `summary`."""
    tiles = math.prod(puzzle.setting.board.shape)
    if tiles > MOST_TILES_IN_NOTEBOOK:
        return f"<pre>{escape(summary)}</pre>"
    parts = (
        puzzle.setting.title,
        spelled_out(puzzle.setting.board._core),
        ", ".join(_entries(puzzle, False)),
    )
    return image(svg(puzzle, False), ". ".join(filter(None, parts)), 520 if tiles < 400 else 700)


def note(puzzle: Content, answers: bool = False) -> str:
    """Return what a player needs to know that the grid does not show."""
    board, kind = puzzle.setting.board, puzzle.setting.kind
    counts = {"words": counted(len(puzzle.words), "word"), "points": counted(puzzle.score, "point")}
    if answers:
        return kind.key.format(**counts)
    steps = " No diagonals." * (not board.diagonals) + " Opposite edges join." * board.wrap
    return kind.instructions.format(**counts) + steps


def _entries(puzzle: Content, answers: bool) -> list[str]:
    """Return what is listed under the grid."""
    kind, words = puzzle.setting.kind, [entry.word for entry in puzzle.words]
    if answers or kind.shows_words:
        if words and kind.has_spangram:
            words[0] += " (spangram)"
        return words
    lengths = Counter(map(puzzle.length, words))
    return [f"{counted(n, 'letter')}: {counted(lengths[n], 'word')}" for n in sorted(lengths)]


def _grid(puzzle: Content, answers: bool) -> str:
    board, marks = puzzle.setting.board, puzzle.setting.kind.marks
    paths = [entry.path for entry in puzzle.words]
    drawn = sheet_grid.MARKS[marks](paths) if answers and marks else ""
    # Lines between the tiles would get in the way of marks.
    return drawn + sheet_grid.borders(board, around_each_tile=not marks) + sheet_grid.letters(board)


def _heading(title: str, note: str) -> tuple[str, float]:
    """Return the title and the note, and where the grid starts. A title of pages is cut short."""
    title = without_forbidden(" ".join(title.split())[:MOST_IN_TITLE])
    for size in TITLE_SIZES:
        lines = wrapped(title, ROOM / size / 1.08)  # Bold is wider.
        most = int(TITLE_HEIGHT / (1.2 * size))
        if len(lines) <= most:
            break
    else:
        lines = [*lines[: most - 1], lines[most - 1][:-1] + "…"]
    bold = ' font-weight="700"' + ' direction="rtl"' * is_right_to_left([title])
    styled = [(line, size, bold) for line in lines]
    styled += [(line, NOTE, "") for line in wrapped(note, ROOM / NOTE)]
    parts, y = [], float(MARGIN)
    for line, size, style in styled:
        parts.append(text(line, PAGE_WIDTH / 2, y + size, f' font-size="{size}"{style}'))
        y += 1.2 * size + 3
    return f'<g text-anchor="middle">{" ".join(parts)}</g>', y + GAP / 2


def _fit(
    entries: list[str], rows: int, columns: int, height: float
) -> tuple[float, float, list[list[Line]]]:
    """Share a height between grid and list. Return a cell's side, the font size and the columns."""
    largest = min(LARGEST_CELL, ROOM / columns, height / rows)
    widths = [width(entry) for entry in entries]
    # No list fits in less than its own area, which saves a long one many tries.
    size = min(LARGEST_LIST, math.sqrt(ROOM * height / (LEADING * sum(widths) + 1)))
    while True:
        listed = _columns(entries, widths, ROOM / size)
        cell = min(largest, (height - _height(listed, size)) / rows)
        # The list shrinks until the grid keeps most of its size, and its letters are no smaller.
        # A grid of a few large tiles gives way to a long list instead.
        if cell >= 5 * size or cell >= max(0.7 * largest, min(0.85 * largest, 1.7 * size)):
            return cell, size, listed
        size *= 0.95


def _columns(entries: list[str], widths: list[float], room: float) -> list[list[Line]]:
    """Set the list in columns. A few long phrases wrap rather than widen every column."""
    if not entries:
        return []
    longest_word = max(width(word) for entry in entries for word in entry.split())
    usual = sorted(widths)[len(widths) * 9 // 10]
    needed = max(usual, min(longest_word + INDENT, max(widths)))
    count = max(1, min(int(room / (needed + GUTTER)), math.ceil(len(entries) / 3)))
    room = room / count - GUTTER
    blocks = [
        [entry] if wide <= room else wrapped(entry, room - INDENT)
        for entry, wide in zip(entries, widths, strict=True)
    ]
    columns: list[list[Line]] = [[]]
    lines = math.ceil(sum(map(len, blocks)) / count)
    for block in blocks:
        if len(columns[-1]) >= lines:
            columns.append([])
        columns[-1] += [Line(line, index > 0) for index, line in enumerate(block)]
    return columns


def _height(columns: list[list[Line]], size: float) -> float:
    return max(map(len, columns), default=0) * size * LEADING


def _list(columns: list[list[Line]], size: float, top: float, right_to_left: bool) -> str:
    """Return the columns, centred on the page, with equal gaps between them."""
    widths = [
        size * max(width(line.text) + INDENT * line.is_continued for line in column)
        for column in columns
    ]
    gap = min(3 * size, (ROOM - sum(widths)) / max(len(columns), 1))
    left = (PAGE_WIDTH - sum(widths) - gap * (len(columns) - 1)) / 2
    parts = []
    for column, wide in zip(columns, widths, strict=True):
        for row, line in enumerate(column):
            x = left + INDENT * size * line.is_continued
            y = top + size * (1 + row * LEADING)
            parts.append(text(line.text, PAGE_WIDTH - x if right_to_left else x, y))
        left += wide + gap
    direction = ' direction="rtl"' * right_to_left
    return f'<g font-size="{size:.3g}"{direction}>{" ".join(parts)}</g>'
