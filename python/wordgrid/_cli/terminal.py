"""Lays out boards, words and moves for a terminal."""

import itertools
import os
import re
import shutil
import unicodedata
from collections.abc import Sequence

from .._arguments import Cell
from .._draw import paths
from .._model.board import Board
from .._model.solution import Record
from .._puzzles.puzzle import Puzzle
from .._text import counted, printable

BOLD, FAINT, START, STEP, SWAP = "1", "2", "30;42", "30;43", "30;45"
ANSWER_STYLES = ("30;43", "30;46", "30;42", "30;45", "30;47", "97;41", "97;44")
# A board with more rows or columns than this is not drawn whole.
MAX_DRAWN_SIDE = 24
# Past this many, rows and columns are numbered, and a move shows only the part around its path.
MAX_SMALL_SIDE = 8
MIN_WINDOW, MAX_WINDOW = 5, 16
INDENT, DIVIDER = "  ", "  | "
DIRECTIONS = {
    (-1, -1): "up-left",
    (-1, 0): "up",
    (-1, 1): "up-right",
    (0, -1): "left",
    (0, 1): "right",
    (1, -1): "down-left",
    (1, 0): "down",
    (1, 1): "down-right",
}


def styled(text: str, style: str) -> str:
    """Return text in a style, unless the terminal is to have none."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not style
    return text if is_plain else f"\x1b[{style}m{text}\x1b[0m"


def _width(text: str) -> int:
    visible = re.sub(r"\x1b\[[\d;]*m", "", text)
    shown = (c for c in visible if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in ("W", "F") else 1 for c in shown)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _numbered(
    labels: list[list[str]], rows: Sequence[int], columns: Sequence[int]
) -> list[list[str]]:
    """Return a table of labels with the numbers of its columns above and of its rows in front."""
    top = ["", *(styled(str(column), FAINT) for column in columns)]
    return [top, *([styled(str(r), FAINT), *row] for r, row in zip(rows, labels, strict=True))]


def board(shown: Board, path: Sequence[Cell] = ()) -> str:
    """Return a board, with each tile's value, bonus and steps on a path."""
    rows, columns = shown.shape
    if max(rows, columns) > MAX_DRAWN_SIDE:
        return f"{INDENT}({rows}x{columns} tiles)"
    notes = {cell: [name] for cell, name in shown.bonuses.items()}
    for step, cell in enumerate(path, 1):
        notes.setdefault(cell, []).append(str(step))
    values = shown.values

    def label(cell: Cell, tile: str) -> str:
        value = f"={values[cell]}" if cell in values else ""
        note = ":" + ",".join(notes[cell][:4]) if cell in notes else ""
        style = BOLD if not path else START if cell == path[0] else STEP if cell in path else FAINT
        return styled(tile + value + note, style)

    table = [[label((r, c), t) for c, t in enumerate(row)] for r, row in enumerate(shown.tiles)]
    if max(rows, columns) > MAX_SMALL_SIDE:
        table = _numbered(table, range(rows), range(columns))
    return "\n".join(INDENT + line for line in aligned(table, 2))


def aligned(table: list[list[str]], least: int) -> list[str]:
    """Return a table's lines, with each column as wide as its longest label, or `least`."""
    widths = [max(least, *map(_width, column)) for column in zip(*table, strict=True)]
    return [" ".join(map(_padded, row, widths)).rstrip() for row in table]


def answer_style(index: int) -> str:
    """Return the style of a puzzle's answer, both in the grid and in the key."""
    return ANSWER_STYLES[index % len(ANSWER_STYLES)]


def puzzle_grid(puzzle: Puzzle, *, marks: bool) -> str:
    """Return a puzzle's letters. With `marks`, lines are numbered and answers are in colour."""
    styles = {
        cell: answer_style(index)
        for index, word in enumerate(puzzle.words)
        for cell in puzzle.path(word)
    }
    table = [
        [styled(tile, styles.get((r, c), FAINT) if marks else "") for c, tile in enumerate(row)]
        for r, row in enumerate(puzzle.board.tiles)
    ]
    if marks:
        table = _numbered(table, range(len(table)), range(len(table[0])))
    return "\n".join(aligned(table, 2 if marks else 1))


def in_columns(texts: Sequence[str], room: int) -> list[str]:
    """Return lines that list `texts` down as many columns as fit."""
    width = max(map(_width, texts), default=0) + 2
    height = -(-len(texts) // max(room // (width + 1), 1))
    return [
        " ".join(_padded(text, width) for text in texts[line::height]).rstrip()
        for line in range(height)
    ]


def words(ranked: list[tuple[str, int]], label: str = "") -> list[tuple[str, int]]:
    """Return lines of words, each group after its points, and with each line how many it has."""
    margin = INDENT + " " * len(label)
    room = shutil.get_terminal_size().columns - len(margin) - 1
    lines: list[list[str]] = []
    used = room
    for points, group in itertools.groupby(ranked, key=lambda pair: pair[1]):
        texts, number = [printable(word) for word, _ in group], f"{points:,}"
        texts[0] = f"{styled(number, BOLD)} {texts[0]}"
        # A group shares a line only if it fits there whole.
        if used + _width(" ".join(texts)) + 2 > room:
            lines.append([])
            used = -1
        else:
            texts[0] = " " + texts[0]
        for text in texts:
            if lines[-1] and used + 1 + _width(text) > room:
                lines.append([])
                text, used = " " * (len(number) + 1) + text, -1
            lines[-1].append(text)
            used += 1 + _width(text)
    starts = itertools.chain(
        [INDENT + styled(label, FAINT * bool(label))], itertools.repeat(margin)
    )
    return [(start + " ".join(line), len(line)) for line, start in zip(lines, starts, strict=False)]


def straight_words(shown: Board, records: list[Record]) -> list[str]:
    """Return a line for each word of a word search, with where it starts and which way it runs."""
    table = []
    for record in records:
        row, column = record["path"][0]
        way = "".join(DIRECTIONS[step] for step in shown._core.steps(record["path"][:2]))
        points = styled(f"{record['points']:>{len(format(records[0]['points'], ','))},}", BOLD)
        table.append([points, f" {record['word']}", f" {row},{column}", way])
    return [INDENT + line for line in aligned(table, 0)]


def in_rows(blocks: list[list[str]]) -> list[list[str]]:
    """Return the lines of each row of blocks, as many side by side as fit."""
    room = shutil.get_terminal_size().columns - len(INDENT) + len(DIVIDER)
    width = max((_width(line) for block in blocks for line in block), default=0)
    across = max(room // (width + len(DIVIDER)), 1)
    return [_side_by_side(blocks[at : at + across], width) for at in range(0, len(blocks), across)]


def _side_by_side(blocks: list[list[str]], width: int) -> list[str]:
    return [
        INDENT + styled(DIVIDER, FAINT).join(_padded(part, width) for part in parts).rstrip()
        for parts in itertools.zip_longest(*blocks, fillvalue="")
    ]


def move(shown: Board, move: paths.Move, remark: str = "") -> list[str]:
    """Return the lines of one move: its word and points, its path on the board, and its swaps."""
    core, (word, points, path, choices) = shown._core, move
    swaps = [choice for choice in choices if choice.is_swap]
    faces = paths.faces_by_cell(choices)

    def label(cell: Cell) -> str:
        (tile,) = core.tiles(*cell, cell[1] + 1)
        if cell not in path:
            return styled(tile.lower() if paths.has_capitals(tile) else tile, FAINT)
        steps = [step for step, at in enumerate(path, 1) if at == cell]
        text = _capitals(faces.get(cell, tile)) + paths.step_label(steps)
        if any(swap.cell == cell for swap in swaps):
            return styled(text + "*", SWAP)
        return styled(text, START if cell == path[0] else STEP)

    is_small = max(core.shape) <= MAX_SMALL_SIDE
    rows, columns = (
        range(size) if is_small else _around(places, size, wrap=core.wrap)
        for size, places in zip(core.shape, paths.unrolled(core, path), strict=True)
    )
    table = [[label((row, column)) for column in columns] for row in rows]
    return [
        f"{styled(word, BOLD)}, {counted(points, 'point')}{remark}",
        *aligned(table if is_small else _numbered(table, rows, columns), 3),
        *(f"* {s.step}: swap {_capitals(s.tile)} to {_capitals(s.face)}" for s in swaps),
    ]


def _around(places: list[int], size: int, *, wrap: bool) -> Sequence[int]:
    """Return the rows, or columns, that a move on a large board shows."""
    most = min(max(max(places) - min(places) + 1, MIN_WINDOW), MAX_WINDOW)
    return list(paths.window(size, most, places, wrap=wrap))


def _capitals(text: str) -> str:
    return text.upper() if paths.has_capitals(text) else text
