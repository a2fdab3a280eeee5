"""The explorer from Python. tests/page has it in a browser."""

import sys

import pytest
from common import needs_extras

import wordgrid as wg


@needs_extras
def test_the_solution_follows_the_board_and_a_bad_one_changes_nothing():
    explorer = wg.explore("cat/dog", ["cat", "bat"], rules="ruzzle")
    seen = []
    explorer.observe(lambda change: seen.append(explorer.solution.words), "board")
    explorer.board = "bat/dog"
    for board, says in ("b7t/dog", "digit"), ("żat/dog", "none"), (["a" * 41], "up to 40"):
        with pytest.raises(ValueError, match=says):
            explorer.board = board
    assert (explorer.board, explorer.solution.words, seen) == (
        wg.Board("bat/dog"),
        ["bat"],
        [["bat"]],
    )


def test_it_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "wordgrid._notebook.explorer", raising=False)
    with pytest.raises(ImportError, match=r"wordgrid\[notebook\]"):
        wg.explore("cat/dog")
