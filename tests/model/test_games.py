import pytest

import wordgrid as wg

LINE = "abcdefghijk"


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("plain", {1: 0, 3: 1, 4: 1, 5: 2, 6: 3, 7: 5, 8: 11, 11: 11}),
        ("boggle", {3: 1, 8: 11}),
        ("Big Boggle", {4: 1, 11: 11}),
        ("super-big-boggle", {4: 1, 8: 11, 9: 18, 11: 22}),
        ("word_hunt", {3: 100, 4: 400, 5: 800, 6: 1400, 11: 3400}),
        ("ruzzle", {2: 5, 4: 11, 5: 17, 6: 26, 9: 49, 11: 64}),
        ("squaredle", {4: 5, 5: 8, 8: 22, 11: 46}),
        ("spellcast", {3: 10, 5: 14, 6: 29, 11: 50}),
        ("wordament", {3: 10, 4: 13, 5: 21, 6: 38, 7: 46, 8: 67, 11: 112}),
    ],
)
def test_named_rules(name, points):
    solution = wg.solve_board([LINE], [LINE[:n] for n in range(1, 12)], rules=name)
    assert {length: solution.points(LINE[:length]) for length in points} == points
    assert min(map(len, solution)) == min(points)


def test_equal_rules_are_equal():
    by_function = wg.Rules(min_length=3, points=lambda n: 1 + (n > 4))
    assert {by_function, wg.Rules(min_length=3, points={1: 1, 4: 1, 5: 2})} == {by_function}
    assert repr(wg.Rules(min_length=3, q_is_qu=True)) == "Rules.named('boggle')"


@pytest.mark.parametrize(
    "options",
    [
        {"min_length": 0},
        {"points": {3: -1}},
        {"points": {3: 1.5}},
        {"points": [1]},
        {"letter_values": {"a": 1, "A": 2}},
        {"letter_values": {"": 1}},
    ],
)
def test_bad_rules(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        wg.Rules(**options)


def test_bonuses_need_letter_values():
    with pytest.raises(ValueError, match="letter values"):
        wg.solve_board(wg.Board("ab/cd", bonuses={(0, 0): "DW"}), ["ab"])


def test_letter_values_fold_and_may_be_long():
    rules = wg.Rules(letter_values={"É": 5, "e": 1, "l": 2, "ll": 8, "q": 10, "u": 3}, q_is_qu=True)
    words = wg.Dictionary(["elle", "que"], language="fr")
    for padding in [], ["."] * 70:
        solution = wg.solve_board(
            [["e", "l", "l", "é", "ll", "e", "q", *padding]], words, rules=rules
        )
        assert (solution.points("elle"), solution.points("que")) == (10, 14)


def test_a_revisited_tile_counts_each_time():
    board = wg.Board(["ab"], bonuses={(0, 0): "TW", (0, 1): "DL"})
    rules = wg.Rules(letter_values={"a": 1, "b": 4})
    assert wg.solve_board(board, ["aba"], rules=rules, reuse=True).score == (1 + 8 + 1) * 9


def test_scores_never_wrap():
    most = 2**63 - 1
    for rules in wg.Rules(points={1: most, 9: 2**99}), wg.Rules(letter_values={"a": most}):
        assert wg.score_boards(["ab/cd"], ["ab"], rules=rules).score[0] == most
        with pytest.raises(OverflowError):
            wg.solve_board("ab/cd", ["ab", "ac", "ad"], rules=rules)
    tripled = wg.Board(["ab" * 21], bonuses={(0, column): "TW" for column in range(42)})
    with pytest.raises(OverflowError):
        wg.solve_board(tripled, ["ab" * 21], rules="ruzzle")


def test_check():
    solution = wg.solve_board("tat/x[er].", ["at", "tat", "tater", "emu"], rules="boggle")
    verdicts = [solution.check(word) for word in ("at", "tax", "emu", " TAT ", "\ud800ab")]
    assert verdicts == ["too-short", "not-a-word", "not-on-board", "ok", "not-a-word"]
    assert [verdict for verdict in wg.Verdict if verdict] == ["ok", "bonus"]
    assert solution.check("tater", [[0, 0], [0, 1], [0, 2], [1, 1]])
    wrong = [[], [(0, 0), (0, 1), (0, 0)], [(0, 0), (0, 1), (0, -1)], [(0, 0), (0, 1), (0, 10**30)]]
    assert {solution.check("tat", path) for path in [*wrong, "abc", [(0,)], 5]} == {"bad-path"}


def test_score_round():
    solution = wg.solve_board("cat/dog", ["cat", "coat", "goat", "dog"], rules="word-hunt")
    played = {"a": ["cat", "CAT", "coat", "emu"], "b": iter(["Coat", "goat", "dog"]), "c": []}
    assert solution.score_round(played) == {"a": 500, "b": 900, "c": 0}
    with pytest.raises(TypeError):
        solution.score_round({"a": "cat"})


def test_tile_counts_see_every_path():
    assert wg.solve_board("tat/x..", ["at", "xa"]).tile_counts() == [[1, 2, 1], [1, 0, 0]]


def test_a_missing_word_is_a_key_error():
    solution = wg.solve_board("cat/dog", ["cat", "emu"])
    for method in solution.points, solution.path, solution.to_svg:
        with pytest.raises(KeyError):
            method("emu")


@pytest.mark.parametrize(
    "call",
    [
        lambda words, rules: wg.solve_board("кот/ика", words, rules=rules),
        lambda words, rules: wg.score_boards(["cat/dog", "кот/ика", "то/к."], words, rules=rules),
        lambda words, rules: wg.count_words(["кот/ика"] * 2, words, rules=rules),
        lambda words, rules: wg.best_moves("кот/ика", words, rules=rules, swaps=1),
        lambda words, rules: wg.word_exists("кот/ика", words[0], rules=rules),
        lambda words, rules: wg.Puzzle("кот/ика", words, rules=rules),
        lambda words, rules: wg.generate_board(words, rules=rules, seed=1),
        lambda words, rules: wg.best_boards(words, rules=rules, top=3, evaluations=200, seed=1),
    ],
)
def test_a_named_game_refuses_a_letter_with_no_value(call):
    call(["кот", "котик"], "boggle")
    call(["кот", "котик"], wg.Rules(letter_values={"a": 1}))
    with pytest.raises(ValueError, match=r"'[а-я]' has none.*Rules\(letter_values="):
        call(["кот", "котик"], "ruzzle")


def test_best_goes_by_points_then_length_then_alphabet():
    rules = wg.Rules(min_length=2, points={2: 0}, letter_values={"a": 1, "c": 3, "t": 2, "z": 9})
    solution = wg.solve_board("cat/zxa", ["at", "ta", "tax", "cat", "za", "act"], rules=rules)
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
