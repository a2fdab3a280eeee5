"""Swaps, every path, the best words and their faces, through the public functions.

`tests/engines/` holds each engine to a naive solver on the same features.
"""

import itertools
import pickle
import random

import pytest
from naive import all_paths

import wordgrid as wg

RULES = wg.Rules(min_length=2, points={2: 0}, letter_values={"a": 1, "c": 3, "t": 2, "z": 9})


@pytest.mark.parametrize("seed", range(40))
def test_find_paths_gives_each_path_once(seed):
    rng = random.Random(seed)
    rows = [rng.choices(["a", "a", "b", "ab", "?", "."], k=3) for _ in range(3)]
    word, reuse = "".join(rng.choices("ab", k=4)), seed % 2 == 0
    paths = list(wg.find_paths(rows, word, reuse=reuse))
    assert sorted(paths) == sorted(all_paths(rows, word, reuse))
    assert next(iter(paths), None) == wg.find_path(rows, word, reuse=reuse)


def test_find_paths_is_lazy_but_checks_its_arguments_at_once():
    paths = wg.find_paths("a" * 100, "a" * 60)
    assert len({tuple(path) for path in itertools.islice(paths, 1000)}) == 1000
    with pytest.raises(wg.BoardError):
        wg.find_paths("ab/c", "a")


def test_best_goes_by_points_then_length_then_alphabet():
    solution = wg.solve_board("cat/zxa", ["at", "ta", "tax", "cat", "za", "act"], rules=RULES)
    assert [(record["word"], record["points"]) for record in solution.best()] == [
        ("za", 10),
        ("cat", 6),
        ("tax", 3),
        ("at", 3),
        ("ta", 3),
    ]
    assert [solution.best(n) for n in range(7)] == [solution.best()[:n] for n in range(7)]
    with pytest.raises(ValueError, match="n "):
        solution.best(-1)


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


def test_a_batch_scores_the_new_tiles_as_single_solves_do():
    tiles = "[re-][a|e]t/s[-ing]d/oln"
    boards = [wg.Board(tiles, straight=s, values={(0, 1): 20}) for s in (False, True)]
    scores = [wg.solve_board(board, rules="wordament").score for board in boards]
    assert wg.score_boards(boards, rules="wordament").score.tolist() == scores
    assert scores[0] > scores[1] > 0


@pytest.mark.parametrize("seed", range(5))
def test_included_words_obey_straight_lines_and_fixed_tiles(seed):
    template = wg.Board("[re-]????/?????/?????/?????/????[a|e]", straight=True)
    solution = wg.generate_board(shape=template, include=["react", "table", "crane"], seed=seed)
    assert solution.board.straight
    assert all(wg.word_exists(solution.board, word) for word in ("react", "table", "crane"))
