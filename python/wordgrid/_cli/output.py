"""Gives results: laid out on a terminal, plain in a pipe, as JSON or as files."""

import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import TypeAlias

from .._arguments import Cell
from .._draw.paths import Move
from .._io import json_text, writing
from .._model import json_forms
from .._model.board import Board, one_line
from .._model.dictionary import Dictionary
from .._model.solution import Record, Solution, best_first, move, summary
from .._text import printable
from . import terminal
from .terminal import BOLD, FAINT, INDENT, styled

# How many words of a word search are listed on a terminal, unless `--top` says.
MOST_LISTED = 500
MOST_MOVES = 6
# Of the screen's height.
SHARE_OF_MOVES = 0.4
# More words than this fill any screen.
MOST_ON_SCREEN = 5000

# Words with their points, best first.
Ranked: TypeAlias = list[tuple[str, int]]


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
    height = shutil.get_terminal_size().lines
    ranked = best_first(solution, MOST_ON_SCREEN if top is None else top)
    usual = [pair for pair in ranked if common is None or pair[0] in common]
    rare = [pair for pair in ranked if common is not None and pair[0] not in common]
    above = [*terminal.board(solution.board).split("\n"), "", INDENT + heading]
    below = _moves(solution, ranked, usual, room=SHARE_OF_MOVES * height)
    if solution.board.straight:
        records = solution.best(MOST_LISTED if top is None else top)
        # Each line has one word.
        listed = [(line, 1) for line in terminal.straight_words(solution.board, records)]
    else:
        # The command, the line on the rest, and the next prompt also take a line each.
        room = max(height - len(above) - len(below) - 3, 2)
        listed = _word_lines(usual, rare, room if top is None else len(ranked))
    middle = [line for line, _ in listed]
    unlisted = len(solution) - sum(count for _, count in listed)
    if top is None and unlisted:
        middle.append(
            styled(f"  and {unlisted:,} more: --top N lists N, and a pipe gets all", FAINT)
        )
    print(*above, *middle, *below, sep="\n")


def _moves(solution: Solution, ranked: Ranked, usual: Ranked, room: float) -> list[str]:
    """Return the lines that draw the best moves: one row of them, and more while there is room."""
    # The game may accept no rare word, so the best common one is drawn second at the latest.
    drawn = list(dict.fromkeys([*ranked[:1], *usual[:1], *ranked]))[:MOST_MOVES]
    blocks = [
        terminal.move(solution.board, move(solution, pair[0]), "" if pair in usual else " (rare)")
        for pair in drawn
    ]
    lines: list[str] = []
    for row in terminal.in_rows(blocks):
        if not lines or len(lines) + len(row) < room:
            lines += "", *row
    return lines


def _word_lines(usual: Ranked, rare: Ranked, room: int) -> list[tuple[str, int]]:
    """Return up to `room` lines, each with its number of words. Rare ones may claim a third."""
    usual_lines = terminal.words(usual, "common  " if rare else "")
    rare_lines = terminal.words(rare, "rare    ")
    claimed = min(len(rare_lines), max(room // 3, 1))
    return (usual_lines[: room - claimed] + rare_lines)[:room]


def show_falling(board: Board, solutions: Iterable[list[Record]]) -> bool:
    """Print each solution's words as it comes, and tell whether there was one."""
    count = 0
    for count, moves in enumerate(solutions, 1):
        words = [printable(played["word"]) for played in moves]
        if not sys.stdout.isatty():
            print(*words, sep="\t", flush=True)
            continue
        if count == 1:
            blocks = []
            for step, played in enumerate(moves, 1):
                _, *tiles = terminal.move(board, Move(played["word"], 0, played["path"], []))
                blocks.append([styled(f"{step}. {words[step - 1]}", BOLD), *tiles])
                board = board.drop(played["path"])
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
            lines = [line for line, _ in terminal.words(best_first(puzzle))]
        sys.stdout.writelines(f"{line}\n" for line in lines)
    else:
        print(one_line(puzzle.board))
        _show_plain_words(puzzle, None)


def _show_plain_words(solution: Solution, top: int | None) -> None:
    print(f"# {solution.word_count} words, {solution.score} points")
    sys.stdout.writelines(f"{word}\t{points}\n" for word, points in best_first(solution, top))


def show_summary(solution: Solution) -> None:
    """Print a board and its totals."""
    if sys.stdout.isatty():
        print(f"\n{terminal.board(solution.board)}\n\n  {summary(solution)}\n")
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
    word = printable(word)
    cells = " ".join(f"{row},{column}" for row, column in path or [])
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
    return solution.to_svg(next((word for word, _ in best_first(solution, 1)), None))
