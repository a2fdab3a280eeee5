"""A solver too simple to be wrong, for rows of lower-case tiles."""

import itertools


def neighbours(rows, cell, diagonals=True, wrap=False):
    height, width = len(rows), len(rows[0])
    near = set()
    for down, right in itertools.product((-1, 0, 1), repeat=2):
        row, column = cell[0] + down, cell[1] + right
        if wrap:
            row, column = row % height, column % width
        if 0 <= row < height and 0 <= column < width and (diagonals or 0 in (down, right)):
            near.add((row, column))
    return near - {cell}


def all_paths(rows, word, reuse=False, **grid):
    finished = []
    pending = [([], word, itertools.product(range(len(rows)), range(len(rows[0]))))]
    while pending:
        path, rest, cells = pending.pop()
        if path and not rest:
            finished.append(path)
            continue
        for row, column in cells:
            tile = rows[row][column]
            fits = rest[:1].isalpha() if tile == "?" else rest.startswith(tile)
            if fits and (reuse or (row, column) not in path):
                near = neighbours(rows, (row, column), **grid)
                pending.append(([*path, (row, column)], rest[len(tile) :], near))
    return finished


def worth(rows, path, values, bonuses):
    total, factor = 0, 1
    for cell in path:
        value = sum(values.get(letter, 0) for letter in rows[cell[0]][cell[1]])
        total += value * {"DL": 2, "TL": 3}.get(bonuses.get(cell), 1)
        factor *= {"DW": 2, "TW": 3}.get(bonuses.get(cell), 1)
    return total * factor
