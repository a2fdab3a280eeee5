"""The grid of a sheet, in black and greys, and a key's answers on it."""

import itertools
import math
from collections.abc import Iterator, Sequence

from .._arguments import Cell
from .._draw import paths
from .._draw.lettering import number, text, width
from .._model.board import Board

# The grid is drawn with cells of this side, and the sheet scales it.
CELL = 100
LETTER, LOOP_RADIUS = 62, 35
LIGHT, DARK, LINE = "#e2e2e2", "#b4b4b4", "#666"


def letters(board: Board) -> str:
    """Return the tiles' text, with each value at the top right and bonuses at the bottom."""
    tiles = _tiles(board)
    in_capitals = paths.can_be_capitals(tiles.values())
    values, bonuses, parts = board.values, board.bonuses, []
    for cell, tile in tiles.items():
        x, y = _centre(cell)
        shown = paths.printed(tile, in_capitals=in_capitals)
        size = min(LETTER, int(82 / max(width(shown), 1)))
        parts.append(text(shown, x, y + round(0.36 * size), _size(size) * (size < LETTER)))
        if cell in values:
            value = str(values[cell])
            small = _size(min(17, int(88 / width(value))))
            parts.append(text(value, x + 44, y - 30, small + ' text-anchor="end"'))
        if cell in bonuses:
            parts.append(text(bonuses[cell], x, y + 44, _size(15) + ' font-weight="700"'))
    return f'<g{_size(LETTER)} text-anchor="middle">{"".join(parts)}</g>'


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
    """Return a loop around each straight answer, as a pencil would draw it."""
    outlines = "".join(_loop(run[0], run[-1]) for path in answers for run in _runs(path))
    return f'<path d="{outlines}" fill="{LIGHT}" stroke="{LINE}" stroke-width="3"/>'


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


def _size(size: int) -> str:
    return f' font-size="{size}"'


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


def _loop(first: Cell, last: Cell) -> str:
    (x1, y1), (x2, y2) = _centre(first), _centre(last)
    angle = math.atan2(y2 - y1, x2 - x1)
    dx, dy = LOOP_RADIUS * math.sin(angle), -LOOP_RADIUS * math.cos(angle)
    corners = (x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)
    a, b, c, d = (f"{number(x)} {number(y)}" for x, y in corners)
    turn = f"A{LOOP_RADIUS} {LOOP_RADIUS} 0 0 1 "
    return f"M{a}L{b}{turn}{c}L{d}{turn}{a}z"
