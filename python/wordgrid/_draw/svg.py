"""A board as SVG.

The picture has its own background and colours, so it is legible on any page. It has no ids,
styles or scripts, so any number of pictures can share a page.
"""

import base64
import html
import itertools
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from .. import _native
from .._arguments import Cell
from . import paths

# The most rows and columns that are drawn.
MOST_IN_FILE, MOST_IN_NOTEBOOK = 40, 16
TILE, GAP, MARGIN, CAPTION = 52, 14, 18, 20
PITCH = TILE + GAP
LARGEST_SIDE = 560
TRAY, SOCKET, FACE, EDGE, INK = "#2f4058", "#263448", "#fbf3df", "#c9b88f", "#20242c"
START, STEP, ARROW = "#0f8a4c", "#d9480f", "#ff8a3d"
CHOSEN, REPLACED, VALUE = "#6425c9", "#5c5f66", "#ffd966"
BONUS_COLOURS = {"DL": "#1a7f45", "TL": "#1c6dc4", "DW": "#9a6700", "TW": "#c92a4b"}
FORBIDDEN_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def without_forbidden(text: str) -> str:
    """Return text without the characters that XML cannot hold even when escaped."""
    return FORBIDDEN_IN_XML.sub("", text)


def escape(text: str) -> str:
    """Return text as markup."""
    return html.escape(without_forbidden(text))


def data_uri(svg: str) -> str:
    """Return an address that holds the picture itself."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def image(svg: str, description: str, width: int | None = None) -> str:
    """Return a picture as an `img`. An untrusted notebook keeps that, but drops an `svg`."""
    size = f' width="{width}"' if width else ""
    return f'<img alt="{escape(description)}"{size} src="{data_uri(svg)}"/>'


def spelled_out(board: _native.Board) -> str:
    """Return what stands for a board where pictures are not shown: a small one's rows."""
    rows, columns = board.shape
    name = f"{rows}x{columns} board"
    if max(rows, columns) > MOST_IN_NOTEBOOK:
        return name
    return f"{name}: " + " / ".join(" ".join(board.tiles(row, 0, columns)) for row in range(rows))


def picture(board: _native.Board, move: paths.Move | None = None) -> str:
    """Return the board with a move on it. A huge one is cut down to the part around the path."""
    word, _, path, choices = move or paths.Move("", 0, [], [])
    view = View(board, path, MOST_IN_FILE)
    label = "{}x{} board".format(*board.shape) + (f" with the path of {word}" if word else "")
    return view.svg(view.tiles() + view.path(choices), f'role="img" aria-label="{escape(label)}" ')


class View:
    """The part of a board that is drawn."""

    def __init__(self, board: _native.Board, cells: Sequence[Cell], most: int) -> None:
        self.board, self.cells, self.bonuses = board, cells, dict(board.bonuses())
        self.values = dict(board.values())
        self.rows, self.columns = (
            paths.window(size, most, places, wrap=board.wrap)
            for size, places in zip(board.shape, paths.unrolled(board, cells), strict=True)
        )
        cells_shown = itertools.product(self.rows, self.columns)
        self.texts = {cell: board.tiles(*cell, cell[1] + 1)[0] for cell in cells_shown}
        self.in_capitals = paths.can_be_capitals(self.texts.values())
        self.is_whole = (len(self.rows), len(self.columns)) == board.shape
        self.width = 2 * MARGIN + len(self.columns) * PITCH - GAP
        self.height = 2 * MARGIN + len(self.rows) * PITCH - GAP + CAPTION * (not self.is_whole)
        scale = max(min(1, LARGEST_SIDE / max(self.width, self.height)), 0.45)
        self.size = f'width="{self.width * scale:.0f}" height="{self.height * scale:.0f}"'

    def svg(self, content: str, attributes: str = "") -> str:
        """Return an `svg` element of the view's size."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}{self.size} '
            f'viewBox="0 0 {self.width} {self.height}" font-family="system-ui, sans-serif" '
            f'font-weight="700" text-anchor="middle">{content}</svg>'
        )

    def tiles(self) -> str:
        """Return the background, tiles, tags and caption."""
        faces = holes = letters = ""
        for cell, tile in self.texts.items():
            x, y = self._centre(cell)
            square = f"M{x - 18} {y - 18}h36v36h-36z"
            if tile == ".":
                holes += square
            else:
                faces += square
                letters += _letter(self._shown(tile), x, y)
        return (
            f'<rect width="{self.width}" height="{self.height}" rx="16" fill="{TRAY}"/>'
            + _rounded(holes, SOCKET)
            + f'<g transform="translate(0 3)">{_rounded(faces, EDGE)}</g>'
            + _rounded(faces, FACE)
            + f'<g fill="{INK}" font-size="28">{letters}</g>'
            + self._tags(self.texts)
            + self._caption()
        )

    def path(self, choices: Sequence[paths.Choice] = ()) -> str:
        """Return a frame and step numbers for each tile of the path, and an arrow for each step."""
        visits: dict[Cell, list[int]] = {}
        for number, cell in enumerate(self.cells, 1):
            if cell in self.texts:
                visits.setdefault(cell, []).append(number)
        steps = dict.fromkeys(itertools.pairwise(self.cells))
        arrows = "".join(
            arrow for step in steps for arrow in self._arrows(*step, is_two_way=step[::-1] in steps)
        )
        if not visits:
            return ""
        outline = f'<path d="{arrows}" fill="{ARROW}" stroke="{TRAY}"/>'
        first = {cell: numbers for cell, numbers in visits.items() if numbers[0] == 1}
        later = {cell: numbers for cell, numbers in visits.items() if numbers[0] > 1}
        frames = self._frames(first, START) + self._frames(later, STEP)
        numbers = self._numbers(first, START) + self._numbers(later, STEP)
        return "".join([*self._chosen(choices), frames, outline, self._tags(visits), numbers])

    # Frames and numbers share their elements, as a saved notebook holds dozens of paths.
    def _frames(self, cells: Iterable[Cell], colour: str) -> str:
        frames = "".join(
            f"M{x - 25} {y - 17}q0-8 8-8h34q8 0 8 8v34q0 8-8 8h-34q-8 0-8-8z"
            for x, y in map(self._centre, cells)
        )
        paint = f'fill="{colour}" fill-opacity=".2" stroke="{colour}" stroke-width="3"'
        return f'<path d="{frames}" {paint}/>'

    def _numbers(self, visits: dict[Cell, list[int]], colour: str) -> str:
        tags = labels = ""
        for cell, numbers in visits.items():
            (x, y), label = self._centre(cell), paths.step_label(numbers)
            x, half = x - 9 * (len(label) < 5), max(0, round(3.3 * len(label)) - 4)
            tags += f"M{x - half} {y - 24}h{2 * half}"
            labels += f'<text x="{x}" y="{y - 20}">{label}</text>'
        return (
            f'<path d="{tags}" stroke="{colour}" stroke-width="16" stroke-linecap="round"/>'
            f'<g font-size="11" fill="#fff">{labels}</g>'
        )

    def _chosen(self, choices: Sequence[paths.Choice]) -> Iterator[str]:
        """Yield what tiles became, to lie over them. A blank or a swapped tile stays, in small."""
        swapped = {choice.cell for choice in choices if choice.is_swap}
        for cell, face in paths.faces_by_cell(choices).items():
            if cell not in self.texts:
                continue
            (x, y), tile = self._centre(cell), self.texts[cell]
            yield _rounded(f"M{x - 18} {y - 18}h36v36h-36z", FACE)
            if cell in swapped or tile == "?":
                struck = ' text-decoration="line-through"' * (cell in swapped)
                old = _letter(self._shown(tile), x - 13, y, largest=14, room=24)
                yield f'<g fill="{REPLACED}" font-size="28"{struck}>{old}</g>'
                new = _letter(self._shown(face), x + 7, y, room=34)
            else:
                new = _letter(self._shown(face), x, y)
            yield f'<g fill="{CHOSEN}" font-size="28">{new}</g>'

    def _shown(self, tile: str) -> str:
        return paths.printed(tile, in_capitals=self.in_capitals)

    def _tags(self, cells: Iterable[Cell]) -> str:
        """Return the cells' values, at the top right, and their bonuses, at the bottom."""
        tags = []
        for cell in cells:
            x, y = self._centre(cell)
            if cell in self.values:
                # Square and light, so that it is not taken for a step's number.
                tags.append(_tag(str(self.values[cell]), x + 11, y - 25, VALUE, INK, radius=2))
            if cell in self.bonuses:
                for place, name in enumerate(reversed(self.bonuses[cell].split("+"))):
                    tags.append(_tag(name, x + 12 - 24 * place, y + 25, BONUS_COLOURS[name]))
        return "".join(tags)

    def _centre(self, cell: Cell) -> tuple[int, int]:
        first = MARGIN + TILE // 2
        return first + PITCH * self.columns[cell[1]], first + PITCH * self.rows[cell[0]]

    def _arrows(self, start: Cell, end: Cell, *, is_two_way: bool) -> Iterator[str]:
        """Yield a step's arrow. A step that wraps around has two, one at each edge."""
        ((down, right),) = self.board.steps([start, end])
        middles = set()
        for cell, side in (start, 1), (end, -1):
            if cell in self.texts:
                x, y = self._centre(cell)
                middles.add((x + side * right * PITCH / 2, y + side * down * PITCH / 2))
        for middle in sorted(middles):
            yield _arrow(*middle, right, down, 8 * is_two_way)

    def _caption(self) -> str:
        if self.is_whole:
            return ""
        rows, columns = list(self.rows), list(self.columns)
        text = "({}, {}) to ({}, {}) of {}x{}".format(
            rows[0], columns[0], rows[-1], columns[-1], *self.board.shape
        )
        size = min(16, 1.6 * self.width / len(text))
        place = f'x="{self.width // 2}" y="{self.height - 11}"'
        return f'<text {place} font-size="{size:.0f}" fill="{FACE}">{text}</text>'


def _rounded(squares: str, colour: str) -> str:
    """Return any number of tiles as one element: a thick round outline rounds their corners."""
    outline = f'stroke="{colour}" stroke-width="16" stroke-linejoin="round"'
    return f'<path d="{squares}" fill="{colour}" {outline}/>'


def _letter(shown: str, x: int, y: int, largest: int = 28, room: int = 62) -> str:
    size = min(largest, round(room / max(sum(map(_relative_width, shown)), 1)))
    smaller = f' font-size="{size}"' if size < 28 else ""
    return f'<text x="{x}" y="{y + round(0.36 * size)}"{smaller}>{escape(shown)}</text>'


def _relative_width(character: str) -> float:
    """Return about how wide a character is on a tile, where an ordinary letter is 1."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.7
    return 1.3 if character in "MWmw" else 0.6 if character in "-/," else 1


def _tag(text: str, x: int, y: int, colour: str, ink: str = "#fff", radius: int = 8) -> str:
    half = max(8, 4 + round(3.3 * len(text)) + text.isalpha())
    return (
        f'<rect x="{x - half}" y="{y - 8}" width="{2 * half}" height="16" rx="{radius}" '
        f'fill="{colour}"/>'
        f'<text x="{x}" y="{y + 4}" font-size="11" fill="{ink}">{text}</text>'
    )


def _arrow(x: float, y: float, right: int, down: int, aside: int) -> str:
    """Return the outline of an arrow that is centred on a point, or lies `aside` to its right."""
    length = math.hypot(right, down)
    dx, dy, half = right / length, down / length, 15 if length == 1 else 25
    side = [(-half, 3.5), (half - 13, 3.5), (half - 13, 9)]
    outline = [*side, (half, 0), *((along, -across) for along, across in reversed(side))]
    points = (
        f"{x + along * dx - (across + aside) * dy:.0f} {y + along * dy + (across + aside) * dx:.0f}"
        for along, across in outline
    )
    return f"M{' '.join(points)}z"
