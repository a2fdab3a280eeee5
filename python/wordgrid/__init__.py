"""Solve, referee and make games in which words are traced through a grid of letters.

>>> import wordgrid as wg
>>> "planets" in wg.solve_board("pers latg sine ters", rules="boggle")
True
"""

import typing as _typing

from . import _native
from ._errors import BoardError, GenerationError, WordListError
from ._model.board import Board
from ._model.dictionary import Dictionary
from ._model.referee import Verdict
from ._model.rules import Rules
from ._model.solution import Record, Solution, solve_board
from ._model.tracing import find_path, find_paths, kernel, word_exists

__version__ = _native.VERSION
__all__ = [
    "Board",
    "BoardError",
    "Boards",
    "Dice",
    "Dictionary",
    "GenerationError",
    "Puzzle",
    "Record",
    "Rules",
    "Scores",
    "Solution",
    "Verdict",
    "WordListError",
    "best_boards",
    "best_moves",
    "count_words",
    "explore",
    "find_path",
    "find_paths",
    "generate_board",
    "kernel",
    "make_puzzle",
    "make_strands",
    "make_word_search",
    "prove_boards",
    "roll_boards",
    "save_pdf",
    "score_boards",
    "solve_board",
    "solve_falling",
    "word_exists",
]

# A first solve waits only for what it needs. These modules are imported when one of their names is
# first used, and so are NumPy, tqdm and what reads files and draws pictures.
_LATER = {
    "._bulk.scores": ["Scores", "count_words", "score_boards"],
    "._model.boards": ["Boards"],
    "._model.dice": ["Dice", "roll_boards"],
    "._model.moves": ["best_moves", "solve_falling"],
    "._notebook": ["explore"],
    "._optimise.generate": ["generate_board"],
    "._optimise.hunt": ["best_boards"],
    "._optimise.prove": ["prove_boards"],
    "._puzzles.makers": ["make_puzzle", "make_strands", "make_word_search"],
    "._puzzles.pdf": ["save_pdf"],
    "._puzzles.puzzle": ["Puzzle"],
}

if _typing.TYPE_CHECKING:
    from ._bulk.scores import Scores, count_words, score_boards
    from ._model.boards import Boards
    from ._model.dice import Dice, roll_boards
    from ._model.moves import best_moves, solve_falling
    from ._notebook import explore
    from ._optimise.generate import generate_board
    from ._optimise.hunt import best_boards
    from ._optimise.prove import prove_boards
    from ._puzzles.makers import make_puzzle, make_strands, make_word_search
    from ._puzzles.pdf import save_pdf
    from ._puzzles.puzzle import Puzzle
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(import_module(module, __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
