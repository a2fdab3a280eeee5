"""The grid of a sheet, and a key's answers on it."""

import itertools
import math
from collections.abc import Iterator, Sequence

from ... import _native
from ..._arguments import Cell
from ..._draw import paths
from ..._draw.lettering import number, width
from ..._draw.svg import without_forbidden
from ..._model.board import Board
from .parts import Text, Tiles

# The grid is drawn with cells of this side, and the sheet scales it.
CELL = 100
LETTER = 62
# Neighbouring diagonals are 71 apart, and their loops must not touch.
RADIUS = 36
DIAGONAL_RADIUS = 27
# By the angle of the axis. All print as dark greys.
LOOP_COLOURS = {0: "#1f5fc4", 45: "#c2410c", 90: "#15803d", 135: "#8b2fb0"}
LIGHT, DARK, LINE = "#e2e2e2", "#b4b4b4", "#666"


def letters(board: Board, left: float, top: float, cell: float) -> Tiles:
    """Return the tiles' text, for a grid in this place."""
    texts = set(_tiles(board).values())
    in_capitals = paths.can_be_capitals(texts)
    shown = {
        text: without_forbidden(paths.printed(text, in_capitals=in_capitals)) for text in texts
    }
    fitting = {text: min(LETTER, 82 / max(width(text), 1)) for text in shown.values()}
    # The syllables of Indic scripts differ in width, but look best in one size.
    single = [size for text, size in fitting.items() if len(_native.Boards.letters(text)) == 1]
    usual = max(min(single, default=LETTER), 0.7 * LETTER)
    sizes = {text: min(size, usual) * cell / CELL for text, size in fitting.items()}
    rows = [[shown.get(text, "") for text in row] for row in board.tiles]
    return Tiles(rows, sizes, left, top, cell)


def notes(board: Board, tiles: Tiles) -> Iterator[Text]:
    """Yield each value, at its tile's top right, and each bonus, at the bottom."""
    scale = tiles.cell / CELL

    def at(cell: Cell, right: int, down: int) -> tuple[float, float]:
        x, y = _centre(cell)
        return tiles.left + (x + right) * scale, tiles.top + (y + down) * scale

    for cell, value in board.values.items():
        size = min(17, 88 / width(str(value)))
        yield Text(str(value), *at(cell, 44, -30), size * scale, "right")
    for cell, bonus in board.bonuses.items():
        yield Text(bonus, *at(cell, 0, 44), 15 * scale, is_bold=True)


def borders(board: Board, *, around_each_tile: bool) -> str:
    """Return the outline of the tiles' shape, which goes around holes too, or of each tile."""
    tiles = _tiles(board)
    sides: dict[str, None] = {}
    for row, column in tiles:
        x, y = column * CELL, row * CELL
        for neighbour, side in (
            ((row - 1, column), f"M{x} {y}h{CELL}"),
            ((row + 1, column), f"M{x} {y + CELL}h{CELL}"),
            ((row, column - 1), f"M{x} {y}v{CELL}"),
            ((row, column + 1), f"M{x + CELL} {y}v{CELL}"),
        ):
            if around_each_tile or neighbour not in tiles:
                sides[side] = None
    return _stroke("".join(sides), "#000", 2 if around_each_tile else 4)


def loops(answers: Sequence[Sequence[Cell]]) -> str:
    """Return a loop around each straight answer. Each axis has its own colour."""
    outlines = dict.fromkeys(LOOP_COLOURS, "")
    for run in (run for path in answers for run in _runs(path)):
        down, right = (last - first for first, last in zip(run[0], run[-1], strict=True))
        axis = round(math.degrees(math.atan2(down, right))) % 180
        outlines[axis] += _loop(run[0], run[-1], DIAGONAL_RADIUS if down and right else RADIUS)
    return "".join(
        f'<path d="{outline}" fill="{LOOP_COLOURS[axis]}" fill-opacity=".12" '
        f'stroke="{LOOP_COLOURS[axis]}" stroke-width="4"/>'
        for axis, outline in outlines.items()
        if outline
    )


def beads(answers: Sequence[Sequence[Cell]]) -> str:
    """Return each answer as a string of beads. The first, the spangram, is darker and outlined."""
    parts = []
    for index, path in enumerate(answers):
        points = [["{} {}".format(*_centre(cell)) for cell in run] for run in _runs(path)]
        string = "".join("M" + " ".join(run) for run in points)
        dots = "".join(f"M{point}h0" for run in points for point in run)
        if index == 0:
            parts += [_stroke(string, "#000", 26), _stroke(dots, "#000", 80)]
            parts += [_stroke(string, DARK, 20), _stroke(dots, DARK, 74)]
        else:
            parts += [_stroke(string, LINE, 12), _stroke(dots, LIGHT, 76)]
        x, y = _centre(path[0])
        parts.append(
            f'<circle cx="{x}" cy="{y}" r="39" fill="none" stroke="#000" stroke-width="7"/>'
        )
    return "".join(parts)


MARKS = {"loops": loops, "beads": beads}


def _tiles(board: Board) -> dict[Cell, str]:
    rows = enumerate(board.tiles)
    return {(r, c): tile for r, row in rows for c, tile in enumerate(row) if tile != "."}


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * CELL + CELL // 2, cell[0] * CELL + CELL // 2


def _stroke(outline: str, colour: str, thickness: int) -> str:
    return (
        f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{thickness}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _runs(path: Sequence[Cell]) -> Iterator[Sequence[Cell]]:
    """Yield the parts of a path between its steps over joined edges."""
    start = 0
    for end, (before, after) in enumerate(itertools.pairwise(path), 1):
        if math.dist(before, after) >= 2:
            yield path[start:end]
            start = end
    yield path[start:]


def _loop(first: Cell, last: Cell, radius: int) -> str:
    (x1, y1), (x2, y2) = _centre(first), _centre(last)
    angle = math.atan2(y2 - y1, x2 - x1)
    dx, dy = radius * math.sin(angle), -radius * math.cos(angle)
    corners = (x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)
    a, b, c, d = (f"{number(x)} {number(y)}" for x, y in corners)
    turn = f"A{radius} {radius} 0 0 1 "
    return f"M{a}L{b}{turn}{c}L{d}{turn}{a}z"
