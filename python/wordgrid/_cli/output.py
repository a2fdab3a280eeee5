"""Gives results: laid out on a terminal, plain in a pipe, as JSON or as files."""

import itertools
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable

from .._arguments import Cell
from .._draw.paths import Move
from .._io import json_text, writing
from .._model import json_forms
from .._model.board import Board, one_line
from .._model.dictionary import Dictionary
from .._model.solution import Record, Solution
from .._text import printable
from . import terminal
from .terminal import BOLD, FAINT, INDENT, styled

# How many words of a word search are listed on a terminal, unless `--top` says.
MOST_LISTED = 500
MOST_MOVES = 6
# More words than this fill any screen.
MOST_ON_SCREEN = 5000


def stage(options: Namespace, name: str, content: bytes) -> None:
    """Make a file ready. It takes its place, with the others, once the command has succeeded."""
    options.outputs.enter_context(writing.staged(name, content))


def show_solution(solution: Solution, top: int | None) -> None:
    """Print the best `top` words for a pipe."""
    if max(solution.board.shape) <= terminal.MAX_DRAWN_SIDE:
        print("#", one_line(solution.board))
    _show_plain_words(solution, top)


def show_screen(
    solution: Solution, top: int | None, common: Dictionary | None, heading: str
) -> None:
    """Print a board, its best `top` words or those that fit the terminal, and the best moves.

    Words that are not `common` are set apart. The moves come last, so that they stay in view.
    """
    board, height = solution.board, shutil.get_terminal_size().lines
    ranked = solution._best_first(MOST_ON_SCREEN if top is None else top)
    usual = [pair for pair in ranked if common is None or pair[0] in common]
    rare = [pair for pair in ranked if common is not None and pair[0] not in common]
    # The game may accept no rare word, so the best common one is drawn second at the latest.
    drawn = list(dict.fromkeys([*ranked[:1], *usual[:1], *ranked]))[:MOST_MOVES]
    rows = terminal.in_rows(
        [
            terminal.move(board, solution._move(pair[0]), " (rare)" * (pair in rare))
            for pair in drawn
        ]
    )
    above = [*terminal.board(board).split("\n"), "", INDENT + heading]
    below = [*itertools.chain.from_iterable(["", *row] for row in rows[:1])]
    for row in rows[1:]:
        if len(below) + len(row) < 0.4 * height:
            below += "", *row
    if board.straight:
        records = solution.best(MOST_LISTED if top is None else top)
        lines = [(line, 1) for line in terminal.straight_words(board, records)]
    else:
        lines = terminal.words(usual, "common  " * bool(rare))
        others = terminal.words(rare, "rare    ")
        # The command, the line on the rest, and the next prompt also take a line each.
        room = max(height - len(above) - len(below) - 3, 2) if top is None else len(ranked)
        lines = lines[: max(room - len(others), room - max(room // 3, 1))]
        lines += others[: room - len(lines)]
    above += (line for line, _ in lines)
    if top is None and (rest := len(solution) - sum(count for _, count in lines)):
        above.append(styled(f"  and {rest:,} more: --top N lists N, and a pipe gets all", FAINT))
    print(*above, *below, sep="\n")


def show_falling(board: Board, solutions: Iterable[list[Record]]) -> bool:
    """Print each solution's words as it comes, and tell whether there was one."""
    count = 0
    for count, moves in enumerate(solutions, 1):
        words = [printable(move["word"]) for move in moves]
        if not sys.stdout.isatty():
            print(*words, sep="\t", flush=True)
            continue
        if count == 1:
            blocks = []
            for step, move in enumerate(moves, 1):
                _, *tiles = terminal.move(board, Move(move["word"], 0, move["path"], []))
                blocks.append([styled(f"{step}. {words[step - 1]}", BOLD), *tiles])
                board = board.drop(move["path"])
            print(*("\n".join([*row, ""]) for row in terminal.in_rows(blocks)), sep="\n")
        print(INDENT + " ".join(words), flush=True)
    return count > 0


def show_puzzle(puzzle: Solution) -> None:
    """Print a board that was made, and all its words."""
    if sys.stdout.isatty():
        show_summary(puzzle)
        if puzzle.board.straight:
            lines = terminal.straight_words(puzzle.board, puzzle.best(len(puzzle)))
        else:
            lines = [line for line, _ in terminal.words(puzzle._best_first())]
        sys.stdout.writelines(f"{line}\n" for line in lines)
    else:
        print(one_line(puzzle.board))
        _show_plain_words(puzzle, None)


def _show_plain_words(solution: Solution, top: int | None) -> None:
    print(f"# {solution.word_count} words, {solution.score} points")
    sys.stdout.writelines(f"{word}\t{points}\n" for word, points in solution._best_first(top))


def show_summary(solution: Solution) -> None:
    """Print a board and its totals."""
    if sys.stdout.isatty():
        print(f"\n{terminal.board(solution.board)}\n\n  {solution._summary()}\n")
    else:
        print(one_line(solution.board), solution.score, solution.word_count, sep="\t")


def show_ranking(solutions: list[Solution], is_json: bool) -> None:
    """Print the boards of a hunt or a proof."""
    if is_json:
        print(json_text.dumps([as_json(solution) for solution in solutions]))
    else:
        for solution in solutions:
            show_summary(solution)


def show_path(board: Board, word: str, path: list[Cell] | None) -> None:
    """Print whether a word is on a board, and where."""
    word, cells = printable(word), " ".join(f"{row},{column}" for row, column in path or [])
    if not sys.stdout.isatty():
        print(f"{word}\tYES\t{cells}" if path else f"{word}\tNO")
    elif path:
        revisit = "; the path comes back to a tile" if len(set(path)) < len(path) else ""
        print(f"{styled(word, BOLD)}: yes, at {cells}{revisit}\n\n{terminal.board(board, path)}\n")
    else:
        print(f"{styled(word, BOLD)}: no\n")


def as_json(solution: Solution, top: int | None = None) -> dict[str, object]:
    """Return a solution as `--json` prints it, with all its words or the best `top`."""
    core = solution._core
    return json_forms.game_to_json(core.board, solution.rules, core.reuse, core.swaps) | {
        "score": solution.score,
        "word_count": solution.word_count,
        "longest": solution.longest,
        "words": solution.to_records() if top is None else solution.best(top),
    }


def solve_json(solution: Solution, top: int | None) -> str:
    """Return `as_json` as text."""
    return json_text.dumps(as_json(solution, top))


def best_move_svg(solution: Solution) -> str:
    """Return a picture of the board, with the path of its best word if it has one."""
    return solution.to_svg(next((word for word, _ in solution._best_first(1)), None))
