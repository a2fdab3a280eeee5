"""Prints results: laid out on a terminal, plain in a pipe, or as JSON."""

import itertools
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Sequence

from .._board import Board, Cell, one_line
from .._solution import Solution

BOLD, FAINT, START, STEP = "1", "2", "1;30;42", "1;30;43"
# Boards with more rows or columns than this are not drawn.
MAX_DRAWN_SIDE = 24


def _styled(text: str, style: str) -> str:
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not style
    return text if is_plain else f"\x1b[{style}m{text}\x1b[0m"


def _width(text: str) -> int:
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in ("W", "F") else 1 for c in visible)


def draw_board(board: Board, path: Sequence[Cell] = ()) -> str:
    """Return the board for a terminal, with each tile's bonus or its steps on a path."""
    if max(board.shape) > MAX_DRAWN_SIDE:
        return "  ({}x{} tiles)".format(*board.shape)
    notes: dict[Cell, list[str]] = {cell: [name] for cell, name in board.bonuses.items()}
    for step, cell in enumerate(path, 1):
        notes.setdefault(cell, []).append(str(step))
    labels = {(r, c): tile for r, tiles in enumerate(board.tiles) for c, tile in enumerate(tiles)}
    for cell, note in notes.items():
        labels[cell] += ":" + ",".join(note[:4])
    width = max(map(_width, labels.values()))

    def padded(cell: Cell) -> str:
        style = BOLD if not path else START if cell == path[0] else STEP if cell in path else FAINT
        return _styled(f" {labels[cell]}{' ' * (width - _width(labels[cell]))} ", style)

    rows, columns = board.shape
    return "\n".join(
        " " + "".join(padded((row, column)) for column in range(columns)) for row in range(rows)
    )


def show_solution(solution: Solution, *, with_board: bool = False) -> None:
    """Print the words, best first. In a pipe the board is a comment, unless `with_board`."""
    if not sys.stdout.isatty():
        if with_board:
            print(one_line(solution.board))
        elif max(solution.board.shape) <= MAX_DRAWN_SIDE:
            print("#", one_line(solution.board))
        print(f"# {solution.word_count} words, {solution.score} points")
        sys.stdout.writelines(f"{word}\t{points}\n" for word, points in solution._best_first())
        return
    show_summary(solution)
    ranked = solution._best_first()
    margin = len(f"{ranked[0][1]:,}") + 4 if ranked else 0
    for points, group in itertools.groupby(ranked, key=lambda pair: pair[1]):
        text = " ".join(word for word, _ in group)
        lines = textwrap.wrap(
            text, max(shutil.get_terminal_size().columns - margin, 20), break_long_words=False
        )
        print(_styled(f"{points:>{margin - 2},}  ", BOLD) + f"\n{' ' * margin}".join(lines))


def show_summary(solution: Solution) -> None:
    """Print a board and its totals."""
    if sys.stdout.isatty():
        print(f"\n{draw_board(solution.board)}\n\n  {solution._summary()}\n")
    else:
        print(one_line(solution.board), solution.score, solution.word_count, sep="\t")


def show_path(board: Board, word: str, path: list[Cell] | None) -> None:
    """Print whether a word is on a board, and where."""
    cells = " ".join(f"{row},{column}" for row, column in path or [])
    if not sys.stdout.isatty():
        print(f"{word}\tYES\t{cells}" if path else f"{word}\tNO")
    elif path:
        print(f"{_styled(word, BOLD)}: yes, at {cells}\n\n{draw_board(board, path)}\n")
    else:
        print(f"{_styled(word, BOLD)}: no\n")


def as_json(solution: Solution) -> dict[str, object]:
    """Return a solution as `--json` prints it."""
    return {
        "board": solution.board.tiles,
        "score": solution.score,
        "word_count": solution.word_count,
        "longest": solution.longest,
        "words": solution.to_records(),
    }
