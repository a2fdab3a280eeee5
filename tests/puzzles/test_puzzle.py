"""Puzzles: their referee, their hints and their JSON."""

import json
import pickle

import naive
import pytest
from common import HOPELESS, ROOMS, STORED, grids
from hypothesis import example, given, settings
from hypothesis import strategies as st

import wordgrid as wg

BOARD = wg.Board("c[th]a/?[é|o].", wrap=True, bonuses={(0, 1): "TW"}, values={(0, 0): 9})
RULES = wg.Rules(min_length=3, letter_values={"t": 2, "e": 1}, multipliers={4: 1.5})
FRENCH = wg.Dictionary(["Thé", "cor", "chien"], language="fr")
SAMPLE = wg.Puzzle(BOARD, FRENCH, bonus=["the", "coq"], rules=RULES, title="Café <b>")


def test_it_keeps_the_words_that_are_on_the_board():
    puzzle = wg.Puzzle("cat/dog", iter(["goat", "Cat", "emu"]), bonus=["toga", "cat", "coat", "ox"])
    assert (puzzle.words, puzzle.bonus, puzzle.score) == (("Cat", "goat"), ("coat", "toga"), 2)
    assert puzzle.path("TOGA") == [(0, 2), (1, 1), (1, 2), (0, 1)]
    with pytest.raises(KeyError):
        puzzle.path("emu")
    with pytest.raises(AttributeError):
        puzzle.title = "new"
    with pytest.raises(TypeError, match="bonus must be an iterable"):
        wg.Puzzle("cat/dog", ["cat"], bonus="dog")


@pytest.mark.parametrize(
    ("word", "path", "verdict"),
    [
        ("zz", None, "too-short"),
        ("emu", [], "not-on-board"),
        ("tat", None, "not-on-board"),
        ("ca\ud800", None, "not-on-board"),
        ("tac", [], "not-a-word"),
        ("cat", [(0, 0), (0, 1)], "bad-path"),
        ("dog", "nonsense", "bad-path"),
        (" CAT ", [[0, 0], [0, 1], [0, 2]], "ok"),
        ("dog", None, "bonus"),
    ],
)
def test_verdicts(word, path, verdict):
    answer = wg.Puzzle("cat/dog", ["cat"], bonus=["dog"], rules="boggle").check(word, path)
    assert (answer, bool(answer)) == (verdict, verdict in ("ok", "bonus"))


def test_bonus_words_are_folded_as_the_words_are():
    words = wg.Dictionary(["año"], language="es")
    puzzle = wg.Puzzle("añ/no", words, bonus=wg.Dictionary(["ano"], language="en"))
    assert [puzzle.check(word) for word in ("AÑO", "áno")] == ["ok", "bonus"]


def test_a_word_search_has_phrases_unless_a_tile_has_a_separator():
    puzzle = wg.Puzzle(wg.Board("itsok/xxxxx", straight=True), ["It’s O-K", "no way"])
    assert puzzle.words == ("It’s O-K",)
    assert puzzle.check("it's ok", puzzle.path("itsok")) == "ok"
    assert puzzle.hints(["its ok"])["uses"] == [[0] * 5] * 2
    breton = wg.Puzzle(wg.Board([["c'h", "i"]], straight=True), ["c'hi", "chi"])
    assert wg.Puzzle.from_json(breton.to_json()).words == ("c'hi",)


@pytest.mark.parametrize("option", ["reuse", "swaps"])
def test_a_puzzle_has_no_reuse_or_swaps(option):
    with pytest.raises(ValueError, match=option):
        wg.solve_board("cat/dog", ["cat"], **{option: 1}).to_puzzle()


def test_equality_and_pickles():
    assert {SAMPLE} == {pickle.loads(pickle.dumps(SAMPLE))}
    same = {"board": "cat/dog", "words": ["cat"]}
    changes = [{}, {"title": "a"}, {"bonus": ["dog"]}, {"rules": "boggle"}, {"words": ["Cat"]}]
    assert len({wg.Puzzle(**same | change) for change in changes * 2}) == len(changes)


@given(
    grids(["a", "a", "b", "ab", "?"], (2, 3), (2, 3)),
    st.sets(st.text("ab", min_size=1, max_size=5)),
    st.booleans(),
)
def test_hints_count_every_path(rows, words, wrap):
    found, *left = ["", *sorted(words)][len(words) > 2 :]
    paths = [naive.all_paths(rows, word, wrap=wrap) for word in left]
    cells = [[(r, c) for c in range(len(row))] for r, row in enumerate(rows)]

    def counts(part):
        return [
            [sum(any(cell in path[part] for path in ways) for ways in paths) for cell in row]
            for row in cells
        ]

    puzzle = wg.Puzzle(wg.Board(rows, wrap=wrap), words, bonus=["aaaaaa"])
    assert puzzle.hints([found.upper()]) == {"starts": counts(slice(1)), "uses": counts(slice(9))}


def test_hints_do_not_list_every_path():
    hints = wg.Puzzle("a" * 36, ["a" * 30]).hints()
    assert hints["starts"] == hints["uses"] == [[1] * 6] * 6


@given(
    grids(["a", "É", "e", "q", "ß", "I", "?", ".", "a|e", "e-", "-s"], (2, 3), (2, 3)).filter(
        lambda rows: any(tile != "." for row in rows for tile in row)
    ),
    st.fixed_dictionaries(dict.fromkeys(["wrap", "straight", "diagonals"], st.booleans())),
    st.lists(st.text("aeéÉsßquıİ", min_size=1, max_size=4), max_size=30),
    st.sampled_from([None, "fr", "de", "tr"]),
    st.sampled_from(["plain", "boggle", "ruzzle", "wordament"]),
    st.text(),
)
def test_json_round_trips(rows, steps, words, language, rules, title):
    rules = wg.Rules.named(rules)
    if rules.letter_values:
        values = rules.letter_values | {"é": 3, "ı": 2}
        rules = wg.Rules(letter_values=values, points=rules.points, multipliers=rules.multipliers)
    has_marks = rows[0][0] != "." and rules.letter_values
    marks = {"bonuses": {(0, 0): "DL+TW"}, "values": {(0, 0): 7}} if has_marks else {}
    board = wg.Board(rows, **steps, **marks)
    solution = wg.solve_board(board, wg.Dictionary(words[::2], language=language), rules=rules)
    puzzle = solution.to_puzzle(bonus=words, title=title)
    back = wg.Puzzle.from_json(puzzle.to_json())
    assert (back, back.words, back.score) == (puzzle, tuple(solution.words), solution.score)
    assert all(back.check(word, back.path(word)) == "ok" for word in solution)
    assert all(back.check(word) == "bonus" for word in puzzle.bonus)
    starts = [[0] * len(row) for row in rows]
    for word in solution:
        paths = wg.find_paths(board, word, rules=rules, reuse=False, language=language)
        for row, column in {path[0] for path in paths}:
            starts[row][column] += 1
    assert back.hints() == {"starts": starts, "uses": solution.tile_counts()}


def test_json_version_1():
    path = STORED / "puzzle-v1.json"
    puzzle = wg.Puzzle.from_json(path.read_bytes())
    assert (puzzle, puzzle.words, puzzle.bonus) == (SAMPLE, ("cor", "Thé"), ("coq",))
    assert wg.Board.from_file(path) == BOARD
    assert wg.Puzzle.from_json("\ufeff" + path.read_text(encoding="utf-8")) == SAMPLE


def test_json_can_stand_inside_a_script_element():
    text = wg.Puzzle("ab/cd", [], title="</script><!-- \u2028").to_json()
    assert not set("<>\u2028") & set(text)


def record(word="coq", points=9, path=((0, 0), (1, 1), (1, 0))):
    return {"bonus": [{"word": word, "points": points, "path": path}]}


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"format": "other"}, "not a puzzle"),
        ({"version": 3}, "version 3.*upgrade"),
        ({"version": True}, "whole number"),
        ({"kind": "crossword"}, "crossword"),
        ({"language": "xx"}, "unknown language"),
        ({"title": "\ud800"}, "surrogate"),
        ({"board": [["a"], ["b", "c"]]}, "row"),
        ({"rules": {"min_length": 4, "letter_values": {}}}, "too short"),
        ({"words": ["thé"]}, "must be an object"),
        (record(word="cou", path=[[0, 0], [1, 1], [0, 2]]), "path of 'cou' does not spell"),
        (record(word="", path=[]), "does not spell"),
        (record(path=[[0, 0], [1, 1], [-1, 10**30]]), "leaves the board"),
        (record(path=[[0, 0], [1, 1], [1.0, 0]]), r"\[row, column\]"),
        (record(points=1000), "points.*wrong"),
        (record(word="THE", path=[[0, 1], [1, 1]]), "twice"),
        (record(word="a" * 256), "does not spell"),
        ({"title": "a" * 2**23}, "at most 8,388,608"),
    ],
)
def test_damage_is_named(change, says):
    with pytest.raises(ValueError, match=says):
        wg.Puzzle.from_json(json.dumps(json.loads(SAMPLE.to_json()) | change))


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 10**5, "9" * 10**4, b"\xff", '{"format": "word'],
    ids=lambda text: ascii(text[:9]),
)
def test_what_is_no_puzzle(text):
    with pytest.raises(ValueError, match="JSON"):
        wg.Puzzle.from_json(text)


def test_a_wrong_path_is_refused_with_no_search():
    fields = json.loads(wg.Puzzle(ROOMS, []).to_json()) | record(word=HOPELESS)
    with pytest.raises(ValueError, match="does not spell"):
        wg.Puzzle.from_json(json.dumps(fields))


def test_the_readers_search_has_a_time_limit(monkeypatch):
    text = wg.Puzzle("a" * 10_000, ["a" * 200]).to_json()
    monkeypatch.setattr("wordgrid._puzzles.puzzle_json.MAX_SECONDS", 0)
    with pytest.raises(ValueError, match="seconds to check"):
        wg.Puzzle.from_json(text)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def places(value):
    """Yield each container within a JSON value, with each of its keys."""
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


@settings(max_examples=25)
@given(VALUES)
@example(...)
@example("\ud800")
@example(2**63)
@example(2**70)
def test_damage_anywhere_gives_a_sound_puzzle_or_a_value_error(value):
    text = SAMPLE.to_json()
    for index in range(len(list(places(json.loads(text))))):
        fields = json.loads(text)
        container, key = list(places(fields))[index]
        if value is ...:
            del container[key]
        else:
            container[key] = value
        try:
            puzzle = wg.Puzzle.from_json(json.dumps(fields))
        except ValueError:
            continue
        assert all(puzzle.check(word, puzzle.path(word)) for word in puzzle.words + puzzle.bonus)
        assert wg.Puzzle.from_json(puzzle.to_json()) == puzzle
