"""What every picture of a path needs: the tiles that it changes, and the part of the board."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import _native
from .._arguments import Cell


class Choice(NamedTuple):
    """What a blank, an either/or tile or a swapped tile became at one step of a path."""

    step: int  # From 1, as the pictures count.
    cell: Cell
    tile: str
    face: str
    is_swap: bool


class Move(NamedTuple):
    """A word on its path."""

    word: str
    points: int
    path: list[Cell]
    choices: list[Choice]


def choices(board: _native.Board, path: list[Cell], faces: list[tuple[str, bool]]) -> list[Choice]:
    """Return the steps at which the tile alone does not tell its face, or it is swapped."""
    found = []
    for step, (cell, (face, is_swap)) in enumerate(zip(path, faces, strict=True), 1):
        (tile,) = board.tiles(*cell, cell[1] + 1)
        if is_swap or tile == "?" or "|" in tile:
            found.append(Choice(step, cell, tile, face, is_swap))
    return found


def faces_by_cell(made: Iterable[Choice]) -> dict[Cell, str]:
    """Return what each cell became. With reuse, that may be another face at each visit."""
    faces: dict[Cell, dict[str, None]] = {}
    for choice in made:
        faces.setdefault(choice.cell, {})[choice.face] = None
    return {cell: ",".join(texts) for cell, texts in faces.items()}


def step_label(steps: list[int]) -> str:
    """Return the numbers of the first few steps that are on one tile."""
    return ",".join(map(str, steps[:3])) + "…" * (len(steps) > 3)


def unrolled(board: _native.Board, path: Sequence[Cell]) -> tuple[list[int], list[int]]:
    """Return a path's rows and its columns, counting on past a joined edge."""
    rows, columns = [row for row, _ in path[:1]], [column for _, column in path[:1]]
    for down, right in board.steps(path):
        rows.append(rows[-1] + down)
        columns.append(columns[-1] + right)
    return rows, columns


def window(size: int, most: int, places: list[int], *, wrap: bool) -> dict[int, int]:
    """Return the rows, or columns, around an unrolled path, each with its place in the picture."""
    first = 0
    if size > most and places:
        first = (min(places) + max(places) + 1 - most) // 2
        first = max(min(first, places[0]), places[0] + 1 - most)
        first = first if wrap else max(min(first, size - most), 0)
    return {(first + place) % size: place for place in range(min(size, most))}


def has_capitals(text: str) -> bool:
    """Tell whether capitals are the same letters, which they are not for ß and Turkish ı."""
    return text.upper().lower() == text.lower()


def can_be_capitals(tiles: Iterable[str]) -> bool:
    """Tell whether every tile can start with a capital, so that a board is all in one case."""
    return has_capitals(" ".join(face[0] for tile in tiles for face in tile.split("|")))


def printed(tile: str, *, in_capitals: bool) -> str:
    """Return a tile as games print it, such as `Qu` or `A/E`."""
    if in_capitals and has_capitals(tile):
        tile = re.sub(r"(^|[|,]).", lambda start: start[0].upper(), tile)
    return tile.replace("|", "/")
