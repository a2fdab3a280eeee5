"""Boards and rules to JSON and back."""

import json

import pytest

import wordgrid as wg
from wordgrid._model import json_forms as forms
from wordgrid._model.board import board_from_json
from wordgrid._model.rules import NAMED

BOARD = wg.Board(
    [["a|e", "re-"], ["-ing", "."]],
    diagonals=False,
    wrap=True,
    straight=True,
    bonuses={(0, 1): "DL+TW"},
    values={(0, 0): 20},
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_keeps_the_options_that_are_not_given(tmp_path, encoding):
    path = tmp_path / "day.json"
    saved = {"score": 1} | forms.game_to_json(BOARD._core, wg.Rules())
    path.write_text(json.dumps(saved, indent=1), encoding)
    assert wg.Board.from_file(path) == BOARD
    changes = {"wrap": False, "values": {}}
    assert wg.Board.from_file(path, shape=(2, 2), **changes) == wg.Board(BOARD, **changes)


@pytest.mark.parametrize("gap", ["\n", " ", ""])
def test_a_code_fence_is_dropped(gap, saved):
    path = saved(gap.join(["```json", '{"board": ["ab", "cd"]}', "```"]))
    assert wg.Board.from_file(path) == wg.Board("abcd")


def test_options_may_be_absent():
    assert board_from_json({"board": ["ab", "cd"]}) == wg.Board("abcd")
    assert board_from_json({"board": ["ab"], "options": {"wrap": True}}).diagonals


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{}", 'no key "board"'),
        ('{"board": [', "not valid JSON"),
        pytest.param('{"board": ' + "[" * 100_000, "not valid JSON", id="deep"),
        ('{"board": 3}', '"board" must be a list'),
        ('{"board": [3]}', "row 1 must be text"),
        ('{"board": [[null]]}', "row 1"),
        ('{"board": ["a"], "options": []}', '"options" must be an object'),
        ('{"board": ["a"], "options": {"wrap": "no"}}', '"wrap" must be true or false'),
        ('{"board": ["a"], "options": {"bonuses": [[0, 0]]}}', 'each of "bonuses"'),
        ('{"board": ["a"], "options": {"values": [[0, 0, -1]]}}', "0 or more"),
        ('{"board": ["a"], "options": {"values": [[0, 1, 1]]}}', "off the 1x1 board"),
        ('{"board": ["a"], "options": {"values": [[0, 0, 1], [0, 0, 2]]}}', "twice"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "day.json").write_text(text)
    with pytest.raises(wg.BoardError, match=rf"day\.json.*{cause}"):
        wg.Board.from_file(tmp_path / "day.json")


@pytest.mark.parametrize(
    "rules",
    [*map(wg.Rules.named, NAMED), wg.Rules(points={}, letter_values={}, multipliers={2: 1.15})],
)
def test_rules_read_back(rules):
    game = json.loads(json.dumps(forms.game_to_json(BOARD._core, rules)))
    assert forms.rules_from_json(game["rules"]) == rules


@pytest.mark.parametrize(
    ("obj", "cause"),
    [
        ([], '"rules" must be an object'),
        ({"min_length": True}, '"min_length" must be a whole number'),
        ({"points": {"x": 1}}, "must be a length"),
        ({"points": {"3": 1.5}}, '"points" for 3'),
        ({"letter_values": {"a": None}}, "\"letter_values\" for 'a'"),
        ({"letter_values": {}, "multipliers": {"3": "2"}}, "length 3 must be a number"),
        ({"q_is_qu": 1}, "true or false"),
    ],
)
def test_damaged_rules(obj, cause):
    with pytest.raises(ValueError, match=cause):
        forms.rules_from_json(obj)
