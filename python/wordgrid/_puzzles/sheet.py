"""A puzzle as one page to print: its title, instructions, the grid, a message and a list."""

import math
import textwrap
from collections.abc import Mapping

from .. import _native
from .._draw.lettering import is_right_to_left, number, text, width, wrapped
from .._draw.svg import escape, image, spelled_out, without_forbidden
from .._native import letters_of
from . import sheet_grid, sheet_list
from .content import Content
from .labels import Labels
from .sheet_list import INDENT, LEADING, Item, Line

# 184 x 246 mm is inside half-inch margins on both A4 and Letter.
PAGE_WIDTH, PAGE_HEIGHT, UNITS_PER_MM = 736, 984, 4
MARGIN, GAP = 8, 20
ROOM = PAGE_WIDTH - 2 * MARGIN
# All of these have Arial's widths, or nearly.
FONTS = "Arial, Helvetica, 'Liberation Sans', Arimo, 'Noto Sans', sans-serif"
LARGEST_CELL, LARGEST_LIST, NOTE = 104, 18, 14
TITLE_SIZES, TITLE_HEIGHT = (32, 28, 24, 20, 17, 14, 12), 90
# No more characters than this can show in a title or a label.
MOST_IN_TITLE = 4000
LARGEST_BLANK, MESSAGE_HEIGHT, ARROW_PITCH = 26, 170, 30
MOST_TILES, MOST_TILES_IN_NOTEBOOK = 250_000, 3600


def svg(puzzle: Content, answers: bool, given: Mapping[str, str] | None = None) -> str:
    """Return the sheet, or with `answers` the key. What is long or many is set smaller."""
    (rows, columns) = puzzle.setting.board.shape
    labels = Labels(puzzle, given)
    if rows * columns > MOST_TILES:
        raise ValueError(f"a sheet has at most {MOST_TILES:,} tiles, not {rows}x{columns}")
    title, top = _centred(puzzle.setting.title, TITLE_SIZES, MARGIN, is_bold=True)
    note, top = _centred(labels["key" if answers else "instructions"], (NOTE, 12, 10), top)
    arrows, top = ("", top) if answers else _arrows(puzzle, top)
    top += GAP / 2
    message, message_height = _message(puzzle.setting.message, answers, labels)
    items = sheet_list.items(puzzle, answers, labels)
    free = PAGE_HEIGHT - MARGIN - GAP - top - message_height
    cell, size, listed = _fit(items, rows, columns, free)
    place = f"translate({number((PAGE_WIDTH - cell * columns) / 2)} {number(top)})"
    grid = (
        f'<g transform="{place} scale({cell / sheet_grid.CELL:.5g})">{_grid(puzzle, answers)}</g>'
    )
    list_top = top + cell * rows + GAP
    bottom = list_top + sheet_list.height(listed, size)
    message = message and f'<g transform="translate(0 {number(bottom)})">{message}</g>'
    height = math.floor(bottom + message_height + MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH / UNITS_PER_MM:g}mm" '
        f'height="{height / UNITS_PER_MM:g}mm" viewBox="0 0 {PAGE_WIDTH} {height}" '
        f'font-family="{FONTS}" style="display:block;margin:auto">'
        f"<title>{escape((puzzle.setting.title or labels['title'])[:MOST_IN_TITLE])}</title>"
        f'<rect width="{PAGE_WIDTH}" height="{height}" fill="#fff"/><g>{title} {note}</g>{arrows}'
        f"{grid}{_list(listed, size, list_top, is_right_to_left(map(str, items)))}{message}</svg>"
    )


def html(puzzle: Content, summary: str) -> str:
    """Return the sheet for a notebook. A puzzle that is too large to read there gets `summary`."""
    board = puzzle.setting.board
    if (tiles := math.prod(board.shape)) > MOST_TILES_IN_NOTEBOOK:
        return f"<pre>{escape(summary)}</pre>"
    items = ", ".join(map(str, sheet_list.items(puzzle, False, Labels(puzzle, None))))
    parts = puzzle.setting.title, spelled_out(board._core), items
    return image(svg(puzzle, False), ". ".join(filter(None, parts)), 520 if tiles < 400 else 700)


def _grid(puzzle: Content, answers: bool) -> str:
    board = puzzle.setting.board
    marks = puzzle.setting.kind.marks
    paths = [entry.path for entry in puzzle.words]
    drawn = sheet_grid.MARKS[marks](paths) if answers and marks else ""
    # Lines between the tiles would get in the way of marks.
    return drawn + sheet_grid.borders(board, around_each_tile=not marks) + sheet_grid.letters(board)


def _centred(
    phrase: str, sizes: tuple[float, ...], top: float, *, is_bold: bool = False
) -> tuple[str, float]:
    """Return a heading in the first size that fits, and where it ends. Pages of it are cut."""
    phrase = without_forbidden(" ".join(phrase.split())[:MOST_IN_TITLE])
    for size in sizes:
        lines = wrapped(phrase, ROOM / size / (1.08 if is_bold else 1))
        most = int(TITLE_HEIGHT / (1.2 * size))
        if len(lines) <= most:
            break
    else:
        lines = [*lines[: most - 1], lines[most - 1][:-1] + "…"]
    style = f' font-size="{size}" text-anchor="middle"' + ' font-weight="700"' * is_bold
    return _lines(lines, size, top, style, is_right_to_left([phrase]))


def _lines(
    lines: list[str], size: float, top: float, style: str, is_rtl: bool
) -> tuple[str, float]:
    pitch = 1.2 * size + min(3, size / 4)
    parts = (
        text(_directed(line, is_rtl), PAGE_WIDTH / 2, top + size + row * pitch, style)
        for row, line in enumerate(lines)
    )
    return " ".join(parts), top + len(lines) * pitch


def _directed(line: str, is_rtl: bool) -> str:
    # Not every renderer knows SVG's `direction`, but all obey these marks.
    return f"\N{RIGHT-TO-LEFT EMBEDDING}{line}\N{POP DIRECTIONAL FORMATTING}" if is_rtl else line


def _arrows(puzzle: Content, top: float) -> tuple[str, float]:
    """Return an arrow for each way that the answers of a word search run, and where they end."""
    board = puzzle.setting.board
    steps = {step for entry in puzzle.words for step in board._core.steps(entry.path[:2])}
    if not (board.straight and steps):
        return "", top
    angles = sorted(round(math.degrees(math.atan2(*step))) % 360 for step in steps)
    left = (PAGE_WIDTH - ARROW_PITCH * (len(angles) - 1)) / 2
    arrows = "".join(
        f'<path d="M-9 0H9M3-5l6 5-6 5" transform="translate({number(left + at * ARROW_PITCH)} '
        f'{number(top + 13)}) rotate({angle})"/>'
        for at, angle in enumerate(angles)
    )
    paint = 'fill="none" stroke="#000" stroke-width="1.6" stroke-linecap="round"'
    return f"<g {paint}>{arrows}</g>", top + 24


def _message(message: str, answers: bool, labels: Labels) -> tuple[str, float]:
    """Return the message, or a blank for each of its letters, as drawn from 0, and its height."""
    if not message:
        return "", 0
    label, top = _centred(labels["message"], (NOTE, 12, 10), GAP / 2)
    if answers:
        shown = without_forbidden(" ".join(message.split()))
        size = float(LARGEST_LIST)
        while 1.45 * size * len(lines := wrapped(shown, ROOM / size / 1.08)) > MESSAGE_HEIGHT:
            size *= 0.9
        style = f' font-size="{size:.3g}" text-anchor="middle" font-weight="700"'
        drawn, bottom = _lines(lines, size, top, style, is_right_to_left([shown]))
        return f"{label} {drawn}", bottom
    # Each letter is a zero here, so that the words wrap as text does.
    counts = (len(_native.Boards.letters(letters_of(word))) for word in message.split())
    zeros = " ".join("0" * count for count in counts if count)
    pitch = float(LARGEST_BLANK)
    while 1.3 * pitch * len(lines := textwrap.wrap(zeros, int(ROOM / pitch))) > MESSAGE_HEIGHT:
        pitch *= 0.9
    blanks = "".join(
        f"M{number((PAGE_WIDTH - pitch * len(line)) / 2 + pitch * (at + 0.1))} "
        f"{number(top + 1.3 * pitch * row)}h{number(0.8 * pitch)}"
        for row, line in enumerate(lines, 1)
        for at, place in enumerate(line[::-1] if is_right_to_left([message]) else line)
        if place == "0"
    )
    return f'{label}<path d="{blanks}" stroke="#000"/>', top + 1.3 * pitch * len(lines) + 2


def _fit(
    items: list[Item], rows: int, columns: int, height: float
) -> tuple[float, float, list[list[Line]]]:
    """Share a height between grid and list. Return a cell's side, the font size and the columns."""
    largest = min(LARGEST_CELL, ROOM / columns, height / rows)
    widths = [width(str(item)) for item in items]
    # No list fits in less than its own area, which saves a long one many tries.
    size = min(LARGEST_LIST, math.sqrt(ROOM * height / (LEADING * sum(widths) + 1)))
    while True:
        listed = sheet_list.columns(items, widths, ROOM / size)
        cell = min(largest, (height - sheet_list.height(listed, size)) / rows)
        # The list shrinks until the grid keeps most of its size, and its letters are no smaller.
        # A grid of a few large tiles gives way to a long list instead.
        if cell >= 3.5 * size or cell >= max(0.7 * largest, min(0.85 * largest, 1.7 * size)):
            return cell, size, listed
        size *= 0.95


def _list(columns: list[list[Line]], size: float, top: float, is_rtl: bool) -> str:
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
            parts.append(text(_directed(line.text, is_rtl), PAGE_WIDTH - x if is_rtl else x, y))
        left += wide + gap
    anchor = ' text-anchor="end"' * is_rtl
    return f'<g font-size="{size:.3g}"{anchor}>{" ".join(parts)}</g>'
