"""Searches that blow up elsewhere. A timeout here only keeps a failure from hanging."""

import itertools
import sys

import pytest
from common import HOPELESS, ROOMS

import wordgrid as wg


def field(side, others=(), **options):
    rows = [["a"] * side for _ in range(side)]
    for row, column, tile in others:
        rows[row][column] = tile
    return wg.Board(rows, **options)


CORNERS = [(0, 0, "b"), (-1, -1, "c")]
HARD = f"board, word = {ROOMS}, {HOPELESS!r}"


@pytest.mark.parametrize(
    ("board", "word", "expected"),
    [
        (field(8), "a" * 64, True),
        (field(8), "a" * 65, False),
        (field(30, diagonals=False), "a" * 900, True),
        (field(8, CORNERS), "b" + "a" * 62 + "c", True),
        (field(8, CORNERS), "a" * 20 + "bc", False),
        (field(8, CORNERS, diagonals=False), "b" + "a" * 61 + "c", True),
        (field(8, CORNERS, diagonals=False), "b" + "a" * 40 + "c", False),
        (field(7, [(0, 1, "b")], diagonals=False), "b" + "a" * 48, False),
        (field(8, [*CORNERS, (0, 1, "x"), (1, 0, "x")]), "c" + "a" * 20 + "b" + "a" * 20, False),
        (wg.Board(["aaaa.aaaa"] * 6), "a" * 25, False),
    ],
    ids=lambda value: "" if isinstance(value, wg.Board) else str(value)[:5],
)
def test_one_word_without_reuse(board, word, expected):
    path = wg.find_path(board, word, reuse=False, timeout=30)
    assert (path is not None) == expected
    if path:
        assert "".join(board.tiles[row][column] for row, column in path) == word
        assert len(set(path)) == len(path)
        steps = {(abs(a - c), abs(b - d)) for (a, b), (c, d) in itertools.pairwise(path)}
        assert steps <= {(0, 1), (1, 0)} | ({(1, 1)} if board.diagonals else set())


def test_long_words_with_reuse():
    board = field(300, CORNERS)
    assert wg.word_exists(board, "b" + "a" * 298 + "c", timeout=30)
    assert not wg.word_exists(board, "b" + "a" * 297 + "c", timeout=30)
    assert wg.find_path("ab/..", "ab" * 10**5) == [(0, 0), (0, 1)] * 10**5


@pytest.mark.parametrize("side", [5, 8, 40])
def test_a_board_of_one_letter(side):
    words = ["a" * length for length in range(1, 41)] + ["a" * 12 + "b"]
    solution = wg.solve_board(field(side), words, timeout=30)
    assert solution.word_count == min(side * side, 40)


def test_a_board_of_blanks(english):
    solution = wg.solve_board("?" * 16, english, timeout=30)
    assert solution.words == [word for word in english if len(word) <= 16]


def test_timeout(script):
    source = """
try: wg.word_exists(board, word, reuse=False, timeout=0.1)
except TimeoutError: print("late")
"""
    assert script(HARD + source) == "late"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_from_another_thread_gets_through(script):
    source = """
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try: wg.word_exists(board, word, reuse=False)
except KeyboardInterrupt: print("stopped")
"""
    assert script(HARD + source) == "stopped"
