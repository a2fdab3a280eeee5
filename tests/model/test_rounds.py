"""Running a game: the points of a player's path, and the verdicts of a round."""

import json
import pickle

import pytest
from common import grids
from hypothesis import given

import wordgrid as wg

BONUS = wg.Board(["tat"], bonuses={(0, 2): "TW"})
for_both = pytest.mark.parametrize("make", [wg.solve_board, wg.Puzzle], ids=["solution", "puzzle"])


@for_both
def test_a_path_earns_its_own_points(make):
    game = make(BONUS, ["at"], rules="ruzzle")
    assert [game.points("AT", path) for path in (None, [(0, 1), (0, 0)], [[0, 1], [0, 2]])] == [
        6,
        2,
        6,
    ]
    for path in [(0, 0), (0, 1)], [(0, 1)], [(0, 1), (0, 3)], [], "at", 7:
        with pytest.raises(ValueError, match="does not spell 'AT'"):
            game.points("AT", path)
    with pytest.raises(KeyError):
        game.points("tat", [(0, 0), (0, 1), (0, 2)])


@given(grids(["a", "t", "e", "?", "a|te", "at"], (2, 2), (2, 3)))
def test_the_best_of_all_paths_is_the_words_points(rows):
    board = wg.Board(rows, bonuses={(0, 0): "TL", (1, 1): "DW"}, values={(0, 1): 9})
    solution = wg.solve_board(board, ["ate", "teat", "tea"], rules="wordament")
    for word in solution:
        earned = [solution.points(word, path) for path in wg.find_paths(board, word, reuse=False)]
        assert max(earned) == solution.points(word) == solution.points(word, solution.path(word))


def test_a_path_with_swaps_or_reuse_earns_what_the_solver_says():
    board = wg.Board("argo/cbdl/revo", bonuses={(1, 1): "DW", (2, 0): "TL"})
    for moves in {"swaps": 2}, {"reuse": True}:
        solution = wg.solve_board(
            board, wg.Dictionary.english("common"), rules="spellcast", **moves
        )
        for record in solution.best(40):
            assert solution.points(record["word"], record["path"]) == record["points"]


@for_both
def test_a_round_is_explained(make):
    game = make("cat/dog", ["cat", "goat", "dog"], rules="boggle")
    wrong = [(0, 0), (1, 1), (0, 2)]
    played = {
        "north": ["cat", "CAT", ("dog", wrong), ["dog", iter(game.path("dog"))], "at", "at"],
        "south": ["Cat", ("goat", None), ("dog", wrong)],
        "west": [],
    }
    records = game.judge_round(played)
    assert [tuple(record.values()) for record in json.loads(json.dumps(records))] == [
        ("north", "cat", "shared", 0),
        ("north", "CAT", "repeated", 0),
        ("north", "dog", "bad-path", 0),
        ("north", "dog", "ok", 1),
        ("north", "at", "too-short", 0),
        ("north", "at", "too-short", 0),
        ("south", "Cat", "shared", 0),
        ("south", "goat", "ok", 1),
        ("south", "dog", "bad-path", 0),
    ]
    assert game.score_round({"north": ["goat"], "west": []}) == {"north": 1, "west": 0}
    assert pickle.loads(pickle.dumps(records)) == records


@for_both
@pytest.mark.parametrize(
    "played", [["cat"], {"north": "cat"}, {"north": [7]}, {"north": [("cat",)]}]
)
def test_a_round_of_the_wrong_shape(make, played):
    with pytest.raises(TypeError, match="player"):
        make("cat/dog", ["cat"]).judge_round(played)


def test_a_puzzle_holds_its_required_words_and_judges_its_bonus_too():
    puzzle = wg.Puzzle(wg.Board(["iceage"], straight=True), ["Ice age"], bonus=["age"])
    assert (list(puzzle), len(puzzle)) == (["Ice age"], 1)
    assert [word in puzzle for word in ("ICEAGE", "age", 7)] == [True, False, False]
    records = puzzle.judge_round({"north": ["ice-age", "ice age", "age"]})
    assert [(str(r["verdict"]), r["points"]) for r in records] == [
        ("ok", 3),
        ("repeated", 0),
        ("bonus", 1),
    ]


def test_a_board_gives_and_replaces_tiles():
    board = wg.Board("ab/cd", wrap=True, bonuses={(0, 0): "DL"}, values={(0, 0): 5})
    changed = board.replace({(0, 0): "qu", (-1, -1): "."})
    assert changed == wg.Board("[qu]b/c.", wrap=True, bonuses={(0, 0): "DL"}, values={(0, 0): 5})
    assert (changed[0, 0], changed[-1, 0], board[0, 0]) == ("qu", "c", "a")
    with pytest.raises(IndexError, match="off the 2x2"):
        board.replace({(2, 0): "e"})
    with pytest.raises(TypeError):
        board[0]
    with pytest.raises(wg.BoardError, match="digit"):
        board.replace({(1, 0): "7"})


def test_names_ignore_case_spaces_and_hyphens():
    assert wg.Rules.named("WordHunt") == wg.Rules.named("word hunt") == wg.Rules.named("Word-Hunt")
    assert wg.Dice.named("bigboggle") == wg.Dice.named("big_boggle")
