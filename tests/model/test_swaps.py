"""Swaps, through the public functions.

`tests/engines/` holds each engine to a naive solver on the same features.
"""

import pickle

import pytest

import wordgrid as wg

RULES = wg.Rules(min_length=2, points={2: 0}, letter_values={"a": 1, "c": 3, "t": 2, "z": 9})


def test_a_swap_is_worth_its_new_letter_with_the_bonus_of_its_cell():
    board = wg.Board("cxt/", bonuses={(0, 1): "TL"})
    solution = wg.solve_board(board, ["cat", "zat"], rules=RULES, swaps=1)
    assert solution.to_records() == [{"word": "cat", "points": 8, "path": [(0, 0), (0, 1), (0, 2)]}]
    assert solution.faces("cat") == ["c", "a", "t"]
    assert solution.check("cat", [(0, 2), (0, 1), (0, 0)]) == "bad-path"
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_holes_and_blanks_are_not_swapped():
    assert wg.solve_board("c.t/", ["cat"], swaps=3).words == []
    assert wg.solve_board("c?t/", ["cat"], rules=RULES, swaps=3).score == 5


def test_a_path_has_no_needless_swap():
    solution = wg.solve_board("xxxx/xxxx/xcat", ["cat"], swaps=3)
    assert solution.path("cat") == [(2, 1), (2, 2), (2, 3)]


@pytest.mark.parametrize(
    ("options", "error", "says"),
    [
        ({"swaps": 1, "reuse": True}, ValueError, "swaps.*reuse"),
        ({"swaps": -1}, ValueError, "swaps"),
        ({"swaps": 1.5}, TypeError, "swaps"),
    ],
)
def test_swaps_that_make_no_sense(options, error, says):
    with pytest.raises(error, match=says):
        wg.solve_board("ab/cd", ["ab"], **options)


@pytest.mark.parametrize(("board", "swaps"), [([list("कि" * 10)] * 20, 1), ("x" * 400, 300)])
def test_swaps_refuse_a_word_of_too_many_characters(board, swaps):
    assert wg.solve_board(board, ["कि" * 127], swaps=swaps).word_count == 1
    with pytest.raises(ValueError, match="255 characters"):
        wg.solve_board(board, ["कि" * 128], swaps=swaps)
    assert wg.solve_board("abcd", ["कि" * 128], swaps=swaps).words == []
