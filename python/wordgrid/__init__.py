"""Solve, referee and make games in which words are traced through a grid of letters.

>>> import wordgrid as wg
>>> "planets" in wg.solve_board("pers latg sine ters", rules="boggle")
True
"""

# What is only needed for files, pictures and hunts is imported where it is used, as are NumPy and
# tqdm, which keeps the start of a program short.
from . import _native
from ._bulk.scores import Scores, count_words, score_boards
from ._errors import BoardError, GenerationError, WordListError
from ._model.board import Board
from ._model.boards import Boards
from ._model.dice import Dice, roll_boards
from ._model.dictionary import Dictionary
from ._model.moves import best_moves, solve_falling
from ._model.rules import Rules
from ._model.solution import Solution, Verdict
from ._model.solving import find_path, find_paths, kernel, solve_board, word_exists
from ._optimise.generate import generate_board
from ._optimise.hunt import best_boards
from ._optimise.prove import prove_boards
from ._puzzles.makers import make_puzzle, make_strands, make_word_search
from ._puzzles.pdf import save_pdf
from ._puzzles.puzzle import Puzzle

__version__ = _native.VERSION
__all__ = [
    "Board",
    "BoardError",
    "Boards",
    "Dice",
    "Dictionary",
    "GenerationError",
    "Puzzle",
    "Rules",
    "Scores",
    "Solution",
    "Verdict",
    "WordListError",
    "best_boards",
    "best_moves",
    "count_words",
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

# Pickles and tracebacks then name the public place, and private modules are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
