"""Prints results: laid out on a terminal, plain in a pipe, or as JSON."""

import sys

from .._arguments import Cell
from .._io import json_text
from .._model import json_forms
from .._model.board import Board, one_line
from .._model.solution import Solution
from .._text import printable
from . import terminal
from .terminal import BOLD, FAINT, styled

# How many words `solve` lists on a terminal, unless `--top` says.
MOST_LISTED = 500


def show_solution(solution: Solution, top: int | None) -> None:
    """Print the best `top` words. On a terminal the best moves come last, to stay in view."""
    if not sys.stdout.isatty():
        if max(solution.board.shape) <= terminal.MAX_DRAWN_SIDE:
            print("#", one_line(solution.board))
        _show_plain_words(solution, top)
        return
    listed = MOST_LISTED if top is None else top
    show_summary(solution)
    _show_laid_out_words(solution, listed)
    if top is None and len(solution) > listed:
        rest = f"  and {len(solution) - listed:,} more: --top N lists N, and a pipe gets all"
        print(styled(rest, FAINT))
    if moves := terminal.moves(solution, listed):
        print(f"\n{moves}\n")


def show_puzzle(puzzle: Solution) -> None:
    """Print a board that was made, and all its words."""
    if sys.stdout.isatty():
        show_summary(puzzle)
        _show_laid_out_words(puzzle, len(puzzle))
    else:
        print(one_line(puzzle.board))
        _show_plain_words(puzzle, None)


def _show_plain_words(solution: Solution, top: int | None) -> None:
    print(f"# {solution.word_count} words, {solution.score} points")
    sys.stdout.writelines(f"{word}\t{points}\n" for word, points in solution._best_first(top))


def _show_laid_out_words(solution: Solution, top: int) -> None:
    if solution.board.straight:
        lines = terminal.straight_words(solution.board, solution.best(top))
    else:
        lines = list(terminal.words(solution._best_first(top)))
    sys.stdout.writelines(f"{line}\n" for line in lines)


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
        print(f"{styled(word, BOLD)}: yes, at {cells}\n\n{terminal.board(board, path)}\n")
    else:
        print(f"{styled(word, BOLD)}: no\n")


def as_json(solution: Solution, top: int | None = None) -> dict[str, object]:
    """Return a solution as `--json` prints it, with all its words or the best `top`."""
    return {
        "board": solution.board.tiles,
        "score": solution.score,
        "word_count": solution.word_count,
        "longest": solution.longest,
        "words": solution.to_records() if top is None else solution.best(top),
    }


def solve_json(solution: Solution, top: int | None) -> str:
    """Return the JSON of `solve`, from which the board can be read back with its options."""
    game = {
        "options": json_forms.options_to_json(solution.board._core),
        "rules": json_forms.rules_to_json(solution._rules),
    }
    return json_text.dumps(as_json(solution, top) | game)


def best_move_svg(solution: Solution) -> str:
    """Return a picture of the board, with the path of its best word if it has one."""
    return solution.to_svg(next((word for word, _ in solution._best_first(1)), None))
