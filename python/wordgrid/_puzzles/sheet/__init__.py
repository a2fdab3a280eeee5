"""Lays a puzzle out to print: its title, instructions, the grid, a message and a list."""

import math
import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from ... import _native
from ..._draw.lettering import is_right_to_left, number, width, wrapped
from ..._draw.svg import escape, image, spelled_out, without_forbidden
from ..content import Content
from ..labels import Labels
from . import grid, listing
from .drawing import picture
from .listing import INDENT, LEADING, Flow, Item, Line
from .parts import Page, Text


class Paper(NamedTuple):
    """The room on a page."""

    width: int
    height: int


# 184 x 246 mm is inside half-inch margins on both A4 and Letter.
PORTRAIT = Paper(736, 984)
LANDSCAPE = Paper(984, 732)
MARGIN = 8
GAP = 20
LARGEST_CELL = 104
LARGEST_LIST = 18
# That is nine points.
SMALLEST_LIST = 12.8
TITLE_SIZES = 32, 28, 24, 20, 17, 14, 12
NOTE_SIZES = 14, 12, 10
HEADING_HEIGHT = 90
# No more characters than this can show in a title or a label.
MOST_IN_TITLE = 4000
LARGEST_BLANK = 26
MESSAGE_HEIGHT = 170
ARROW_PITCH = 30
MOST_TILES = 250_000
MOST_TILES_IN_NOTEBOOK = 3600


def pages(puzzle: Content, answers: bool, labels: Labels, paper: Paper = PORTRAIT) -> list[Page]:
    """Return the sheet, or with `answers` the key. A list that cannot fit goes on to more pages."""
    rows, columns = puzzle.setting.board.shape
    if rows * columns > MOST_TILES:
        raise ValueError(f"a sheet has at most {MOST_TILES:,} tiles, not {rows}x{columns}")
    page = Page(paper.width, MARGIN)
    if not answers:
        _add_name_and_date(page, labels)
    page.headings += _heading(page, puzzle.setting.title, TITLE_SIZES, is_bold=True)
    page.headings += _heading(page, labels["key" if answers else "instructions"], NOTE_SIZES)
    if not answers:
        _add_arrows(page, puzzle)
    page.height += GAP / 2

    # The message is laid out once on a page of its own, to learn its height.
    message = Page(paper.width)
    _add_message(message, puzzle.setting.message, answers, labels)
    items = listing.items(puzzle, answers, labels)
    free = paper.height - MARGIN - GAP - page.height - message.height
    cell, size, flow = _fit(items, rows, columns, _room(page), free)
    _add_grid(page, puzzle, answers, cell)
    _add_message(page, puzzle.setting.message, answers, labels)
    page.height += GAP

    laid = [page]
    is_rtl = is_right_to_left(map(str, items))
    while True:
        lines = int((paper.height - MARGIN - page.height) / (size * LEADING) + 1e-6)
        _add_columns(page, flow.take(max(lines, 0)), size, is_rtl)
        page.height += MARGIN
        if not flow.blocks:
            return laid
        page = Page(paper.width, MARGIN)
        laid.append(page)


def title_of(puzzle: Content, labels: Labels) -> str:
    """Return the name of a puzzle's picture."""
    return (puzzle.setting.title or labels["title"])[:MOST_IN_TITLE]


def svg(puzzle: Content, answers: bool, given: Mapping[str, str] | None = None) -> str:
    """Return the sheet or the key as one picture, however many pages it has."""
    labels = Labels(puzzle, given)
    return picture(pages(puzzle, answers, labels), title_of(puzzle, labels))


def svg_for_each_page(puzzle: Content, labels: Labels, paper: Paper) -> str:
    """Return the sheet as a picture for each page."""
    laid = pages(puzzle, False, labels, paper)
    return "".join(picture([page], title_of(puzzle, labels)) for page in laid)


def html(puzzle: Content, summary: str) -> str:
    """Return the sheet for a notebook. A puzzle that is too large to read there gets `summary`."""
    board = puzzle.setting.board
    if (tiles := math.prod(board.shape)) > MOST_TILES_IN_NOTEBOOK:
        return f"<pre>{escape(summary)}</pre>"
    items = ", ".join(map(str, listing.items(puzzle, False, Labels(puzzle, None))))
    parts = puzzle.setting.title, spelled_out(board._core), items
    return image(svg(puzzle, False), ". ".join(filter(None, parts)), 520 if tiles < 400 else 700)


def _room(page: Page) -> float:
    return page.width - 2 * MARGIN


def _one_line(phrase: str, most: int | None = None) -> str:
    return without_forbidden(" ".join(phrase.split())[:most])


def _add_name_and_date(page: Page, labels: Labels) -> None:
    """Add a rule to write on after each of the two labels, unless that is empty."""
    size = NOTE_SIZES[0]
    y = page.height + size + 6
    is_rtl = is_right_to_left([labels["name"], labels["date"]])
    for name, start, end in ("name", 0, 0.6), ("date", 0.65, 1):
        if not (label := _one_line(labels[name], 20)):
            continue
        left = MARGIN + start * _room(page)
        across = [left, left + size * (width(label) + 0.5), MARGIN + end * _room(page)]
        x, rule_start, rule_end = (page.width - x if is_rtl else x for x in across)
        page.headings.append(Text(label, x, y, size, "right" if is_rtl else "left", is_rtl=is_rtl))
        rule = f"M{number(rule_start)} {number(y + 2)}H{number(rule_end)}"
        page.shapes.append(f'<path d="{rule}" stroke="{grid.LINE}"/>')
        page.height = y + GAP


def _heading(
    page: Page, phrase: str, sizes: tuple[float, ...], *, is_bold: bool = False
) -> list[Text]:
    """Make room for a heading in the first size that fits, and return it. Pages of it are cut."""
    phrase = _one_line(phrase, MOST_IN_TITLE)
    for size in sizes:
        lines = wrapped(phrase, _room(page) / size / (1.08 if is_bold else 1))
        most = int(HEADING_HEIGHT / (1.2 * size))
        if len(lines) <= most:
            break
    else:
        lines = [*lines[: most - 1], lines[most - 1][:-1] + "…"]
    return _centred(page, lines, size, is_bold)


def _centred(page: Page, lines: list[str], size: float, is_bold: bool) -> list[Text]:
    """Make room for some lines, and return them."""
    is_rtl = is_right_to_left(lines)
    texts = []
    for line in lines:
        texts.append(
            Text(line, page.width / 2, page.height + size, size, "center", is_bold, is_rtl)
        )
        page.height += 1.2 * size + min(3, size / 4)
    return texts


def _add_arrows(page: Page, puzzle: Content) -> None:
    """Add an arrow for each way that the answers of a word search run."""
    board = puzzle.setting.board
    steps = {step for entry in puzzle.words for step in board._core.steps(entry.path[:2])}
    if not (board.straight and steps):
        return
    angles = sorted(round(math.degrees(math.atan2(*step))) % 360 for step in steps)
    left = (page.width - ARROW_PITCH * (len(angles) - 1)) / 2
    arrows = "".join(
        f'<path d="M-9 0H9M3-5l6 5-6 5" transform="translate({number(left + at * ARROW_PITCH)} '
        f'{number(page.height + 13)}) rotate({angle})"/>'
        for at, angle in enumerate(angles)
    )
    paint = 'fill="none" stroke="#000" stroke-width="1.6" stroke-linecap="round"'
    page.shapes.append(f"<g {paint}>{arrows}</g>")
    page.height += 24


def _add_grid(page: Page, puzzle: Content, answers: bool, cell: float) -> None:
    board = puzzle.setting.board
    marks = puzzle.setting.kind.marks
    rows, columns = board.shape
    left = (page.width - cell * columns) / 2
    drawn = grid.MARKS[marks]([entry.path for entry in puzzle.words]) if answers and marks else ""
    # Lines between the tiles would get in the way of marks.
    drawn += grid.borders(board, around_each_tile=not marks)
    place = f"translate({number(left)} {number(page.height)}) scale({cell / grid.CELL:.5g})"
    page.shapes.append(f'<g transform="{place}">{drawn}</g>')
    page.tiles = grid.letters(board, left, page.height, cell)
    page.texts += grid.notes(board, page.tiles)
    page.height += cell * rows


def _add_message(page: Page, message: str, answers: bool, labels: Labels) -> None:
    """Add the message, or a blank for each of its letters."""
    if not message:
        return
    page.height += GAP * 0.75
    page.texts += _heading(page, labels["message"], NOTE_SIZES)
    if not answers:
        _add_blanks(page, message)
        return
    shown = _one_line(message)
    size = float(LARGEST_LIST)
    while 1.45 * size * len(lines := wrapped(shown, _room(page) / size / 1.08)) > MESSAGE_HEIGHT:
        size *= 0.9
    page.texts += _centred(page, lines, size, is_bold=True)


def _add_blanks(page: Page, message: str) -> None:
    # Each letter is a zero here, so that the words wrap as text does.
    counts = (len(_native.Boards.letters(_native.letters_of(word))) for word in message.split())
    zeros = " ".join("0" * count for count in counts if count)
    pitch = float(LARGEST_BLANK)
    while (
        1.3 * pitch * len(lines := textwrap.wrap(zeros, int(_room(page) / pitch))) > MESSAGE_HEIGHT
    ):
        pitch *= 0.9
    blanks = "".join(
        f"M{number((page.width - pitch * len(line)) / 2 + pitch * (at + 0.1))} "
        f"{number(page.height + 1.3 * pitch * row)}h{number(0.8 * pitch)}"
        for row, line in enumerate(lines, 1)
        for at, place in enumerate(line[::-1] if is_right_to_left([message]) else line)
        if place == "0"
    )
    page.shapes.append(f'<path d="{blanks}" stroke="#000"/>')
    page.height += 1.3 * pitch * len(lines) + 2


def _fit(
    items: list[Item], rows: int, columns: int, room: float, height: float
) -> tuple[float, float, Flow]:
    """Share a height between grid and list. Return a cell's side, the font size and the list."""
    largest = min(LARGEST_CELL, room / columns, height / rows)
    widths = [width(str(item)) for item in items]
    # No list fits in less than its own area, which saves a long one many tries.
    size = min(LARGEST_LIST, math.sqrt(room * height / (LEADING * sum(widths) + 1)))
    while True:
        size = max(size, SMALLEST_LIST)
        flow = Flow(items, widths, room / size)
        cell = min(largest, (height - listing.longest(flow.balanced()) * size * LEADING) / rows)
        # The list shrinks until the grid keeps most of its size, and its letters are no smaller.
        # A grid of a few large tiles gives way to a long list instead.
        if cell >= 3.5 * size or cell >= max(0.7 * largest, min(0.85 * largest, 1.7 * size)):
            return cell, size, flow
        if size == SMALLEST_LIST:
            # A smaller grid is better than a second page, while it is as easy to read as the list.
            return (cell if cell >= 1.6 * size else min(largest, 3.5 * size)), size, flow
        size *= 0.95


def _add_columns(page: Page, columns: list[list[Line]], size: float, is_rtl: bool) -> None:
    """Add the columns, centred on the page, with equal gaps between them."""
    widths = [
        size * max(width(line.text) + INDENT * line.is_continued for line in column)
        for column in columns
    ]
    gap = min(3 * size, (_room(page) - sum(widths)) / max(len(columns), 1))
    left = (page.width - sum(widths) - gap * (len(columns) - 1)) / 2
    for column, wide in zip(columns, widths, strict=True):
        for row, line in enumerate(column):
            x = left + INDENT * size * line.is_continued
            y = page.height + size * (1 + row * LEADING)
            if is_rtl:
                page.texts.append(Text(line.text, page.width - x, y, size, "right", is_rtl=True))
            else:
                page.texts.append(Text(line.text, x, y, size, "left"))
        left += wide + gap
    page.height += listing.longest(columns) * size * LEADING
