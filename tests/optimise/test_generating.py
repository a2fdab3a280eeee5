import itertools
import os
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from common import IS_PYODIDE

import wordgrid as wg


def boards(solutions):
    return [solution.board for solution in solutions]


@pytest.mark.parametrize(
    ("dice", "seed", "second"),
    [
        ("boggle", 0, "[Qu]ENR/GDBY/UANR/KTAR"),
        ("boggle", "2027-01-01", "OABO/INVH/IARI/TRDP"),
        ("boggle-classic", -5, "WMKB/OAOR/IPAB/SKDI"),
        ("big-boggle", 1180591620717411303424, "FSCDN/TDDVY/NORET/FNEEA/IM[Qu]LE"),
        ("super-big-boggle", "é", "IEECYS/DFIOEN/YESCGG/ODOOHN/IAUEZA/OI[He]SHX"),
        (["ab", "cd", "ef", ["th", "#"]], 1, ".c/ae"),
    ],
)
def test_seeded_rolls_never_change(dice, seed, second):
    assert wg.roll_boards(2, dice, seed=seed)[1] == wg.Board(second)


def test_dice_are_fair():
    rolls = wg.roll_boards(24_000, ["ab", "cd", "ef", ["th", "#"]], seed=1)
    counts = Counter(pair for board in rolls for pair in enumerate(sum(board.tiles, ())))
    assert len(counts) == 4 * 8
    # The 99.99th percentile of chi-squared for these counts is below 70.
    assert sum((count - 3000) ** 2 / 3000 for count in counts.values()) < 70
    assert wg.roll_boards(3) != wg.roll_boards(3)


@pytest.mark.parametrize(
    ("dice", "says"),
    [("poker", "boggle-classic"), (["a"] * 3, "square"), ([""], "no faces"), (["a1"], "digit")],
)
def test_bad_dice(dice, says):
    with pytest.raises(ValueError, match=says):
        wg.roll_boards(1, dice)


@pytest.mark.parametrize("shape", [(4, 4), (3, 6), (9, 8)])
def test_an_order_is_met(english, shape):
    size = shape[0] * shape[1]
    order = {
        "word_count": (2 * size, 4 * size),
        "score": (None, 9 * size),
        "include": ["Quiz", "Zorro"],
        "exclude": ["rat", "ea"],
        "every_tile_used": True,
    }
    puzzle = wg.generate_board(english, shape=shape, rules="boggle", seed=1, timeout=60, **order)
    assert puzzle == wg.solve_board(puzzle.board, english | ["Zorro"], rules="boggle")
    assert 2 * size <= puzzle.word_count <= 4 * size
    assert puzzle.score <= 9 * size
    assert puzzle.check("quiz") == puzzle.check("zorro") == "ok"
    assert not any(wg.word_exists(puzzle.board, word, reuse=False) for word in order["exclude"])
    assert all(map(all, puzzle.tile_counts()))


def test_seeds_give_different_puzzles(english):
    puzzles = [
        wg.generate_board(english, word_count=(40, 60), include=["tiger"], seed=n)
        for n in range(12)
    ]
    assert puzzles[3] == wg.generate_board(english, word_count=(40, 60), include=["tiger"], seed=3)
    assert len({tuple(puzzle.path("tiger")) for puzzle in puzzles}) > 9
    assert all(len(set(a) & set(b)) < 25 for a, b in itertools.combinations(puzzles, 2))


def test_a_template_keeps_its_letters_holes_and_options(english):
    template = wg.Board(".??/?[Th]?/???", diagonals=False, wrap=True, bonuses={(2, 2): "TW"})
    board = wg.generate_board(
        english, shape=template, rules="ruzzle", include=["birthday"], exclude=["the"], seed=1
    ).board
    assert (board.tiles[0][0], board.tiles[1][1], "?" in str(board)) == (".", "Th", False)
    assert (board.diagonals, board.wrap, board.bonuses) == (False, True, template.bonuses)


def test_a_shape_is_any_pair_of_numbers(english):
    assert wg.generate_board(english, shape=np.array([2, 3])).board.shape == (2, 3)
    with pytest.raises(wg.BoardError, match=r"as the pair \(2, 3\)"):
        wg.generate_board(english, shape="2x3")


def test_tiles_come_from_the_dictionary():
    puzzle = wg.generate_board(["किताब", "ताब"], shape=(1, 3), word_count=(2, 2), seed=1)
    assert sorted(puzzle.board.tiles[0]) == ["कि", "ता", "ब"]


@pytest.mark.parametrize(
    ("order", "says"),
    [
        ({"include": ["birthday"], "shape": (2, 2)}, "include.*lacks 4 tiles"),
        ({"include": ["abc"], "shape": "??.?/"}, "include.*do not fit"),
        ({"include": ["don't"]}, "include.*no tiles spell"),
        ({"include": ["qat"], "rules": "boggle"}, "include.*no tiles spell"),
        ({"include": ["at"], "rules": "boggle"}, "include.*under 3 letters"),
        ({"include": ["star"], "exclude": ["rat"]}, "`include` and `exclude`"),
        ({"word_count": (10**6, None)}, "word_count"),
        ({"shape": "xz/zx", "every_tile_used": True}, "every_tile_used"),
        ({"shape": (2, 2), "score": (999, None), "timeout": 0.2}, "`score` within the timeout"),
    ],
)
def test_what_cannot_be_met_is_named(english, order, says):
    with pytest.raises(wg.GenerationError, match=says):
        wg.generate_board(english, **order)


def test_best_boards_match_a_full_enumeration():
    words = wg.Dictionary(["tea", "eat", "seat", "tease", "asset", "state", "test", "sea", "at"])
    every = wg.score_boards(
        (["".join(t[:3]), "".join(t[3:])] for t in itertools.product("aest", repeat=6)), words
    )
    for objective, values in every.to_dict().items():
        if objective != "longest":
            (best,) = wg.best_boards(words, shape=(2, 3), objective=objective, seed=1)
            assert getattr(best, objective) == values.max()


def test_no_two_best_boards_are_images_of_each_other(english):
    found = wg.best_boards(english, shape=(3, 3), top=12, evaluations=20_000, seed=1)
    assert [s.score for s in found] == sorted((s.score for s in found), reverse=True)
    images = set()
    for rows in (solution.board.tiles for solution in found):
        turns = itertools.accumulate(
            range(3), lambda r, _: tuple(zip(*r[::-1], strict=True)), initial=rows
        )
        images.add(frozenset(image for turn in turns for image in (turn, turn[::-1])))
    assert len(images) == 12


def test_each_limit_ends_the_search(english):
    reports = []
    wg.best_boards(english, evaluations=5001, progress=lambda *now: reports.append(now))
    assert reports[-1] == (5001, 5001)
    assert wg.best_boards(english, target=300, seed=1)[0].score >= 300
    assert len(wg.best_boards(english, timeout=0)) == 1
    assert boards(wg.best_boards(english, shape="cat/dog", target=10**6)) == [wg.Board("cat/dog")]


@pytest.mark.parametrize("limit", [{"evaluations": 30_000}, {"target": 230}])
def test_a_seed_gives_one_result_however_it_is_run(english, limit):
    search = {"shape": (3, 3), "top": 3, "seed": "x", **limit}
    alone = wg.best_boards(english, threads=1, **search)
    assert wg.best_boards(english, threads=3, **search) == alone
    if IS_PYODIDE:
        pytest.skip("Pyodide has no processes")
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert wg.best_boards(english, executor=pool, **search) == alone


def test_dask_gets_the_dictionary_rarely_and_may_lose_a_worker(english, client, monkeypatch):
    search = {"shape": (3, 3), "top": 3, "evaluations": 400_000, "seed": 1}
    executor, carried, victims = client.get_executor(), [], []
    submit = executor.submit

    def counting(function, name, task, *rest):
        carried.append(task is not None)
        return submit(function, name, task, *rest)

    def lose_a_worker(done, total):
        if done > total // 4 and not victims:
            victims.append(min(client.run(os.getpid).values()))
            os.kill(victims[0], 9)

    monkeypatch.setattr(executor, "submit", counting)
    found = wg.best_boards(english, executor=executor, progress=lose_a_worker, **search)
    assert found == wg.best_boards(english, **search)
    assert victims
    assert len(carried) > 100 > 5 * sum(carried)


def cells_of(board, word):
    return [set(path) for path in wg.find_paths(board, word, reuse=False)]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "options", [{}, {"wrap": True}, {"straight": True}, {"bonuses": {(0, 0): "DW"}}]
)
def test_avoided_words_lie_only_within_an_included_word(english, options, seed):
    avoid = ["AT", "rat", "ea", "te", "in", "zq"]
    shape, rules = wg.Board(["?????"] * 5, **options), "ruzzle"
    made = wg.generate_board(
        english, shape=shape, rules=rules, include=["brats"], avoid=avoid, seed=seed
    )
    assert "brats" in made
    assert not any(word in made for word in avoid)
    found = [cells for word in avoid for cells in cells_of(made.board, word)]
    assert len(found) >= 2
    assert any(all(cells <= own for cells in found) for own in cells_of(made.board, "brats"))


def test_an_excused_word_is_not_counted():
    words, order = ["ass", "room", "class"], {"shape": "cla/rss/oom", "include": ["classroom"]}
    made = wg.generate_board(words, avoid=["ass"], word_count=(3, 3), **order)
    assert made.words == ["class", "classroom", "room"]


@pytest.mark.parametrize("seed", range(20))
def test_avoided_words_leave_the_dictionary_and_the_others_stay(seed):
    draw = random.Random(seed)
    alphabet = "abAB" if seed % 2 else "abAB" + "".join(map(chr, range(0x4E00, 0x4E40)))
    words = ["".join(draw.choices(alphabet, k=draw.randint(1, 5))) for _ in range(80)]
    dictionary = wg.Dictionary([*words, "x", "xy", "xyz"])
    avoid = ["xy", *draw.sample(words, 4 * seed)]
    made = wg.generate_board(dictionary, shape="xyz/", include=["xyz"], avoid=avoid)
    for solution in made, pickle.loads(pickle.dumps(made)):
        assert solution.words == ["x", "xyz"]
        assert [str(solution.check(word)) for word in ("xy", "xyz")] == ["not-a-word", "ok"]
        assert list(solution._dictionary) == list(dictionary - avoid)


def test_an_included_word_stays_even_if_it_is_avoided():
    made = wg.generate_board(["Cat", "at"], include=["CAT"], avoid=["cat", "at"], seed=1)
    assert made.words == ["Cat"]


@pytest.mark.parametrize(
    ("shape", "order"),
    [
        ("c?t?og/", {"include": ["cat", "dog"], "avoid": ["td"]}),
        ("catxa?/", {"include": ["cat", "xat"], "avoid": ["txat"]}),
        ("c?tdog/", {"include": ["cat"], "avoid": ["Cat-dog"]}),
        ("c?tdog/", {"include": ["cat"], "avoid": ["cat\N{NO-BREAK SPACE}do\N{EN DASH}g"]}),
        ("[c'h]?t/", {"include": ["it"], "avoid": ["c'hi"]}),
        ("c?tdog/", {"include": ["cat"], "avoid": wg.Dictionary(["cät dog"])}),
        ("q?t/", {"include": ["it"], "avoid": iter(["quit"]), "rules": wg.Rules(q_is_qu=True)}),
    ],
)
def test_avoided_words_that_are_not_excused(english, shape, order):
    with pytest.raises(wg.GenerationError, match=r'keep ".+" off the board, but `avoid=\(\)`'):
        wg.generate_board(english, shape=shape, timeout=0.3, **order)


@pytest.mark.parametrize("avoid", ["rat", ["rat", 1], 7])
def test_avoid_takes_only_words(avoid):
    with pytest.raises(TypeError, match=r"avoid|index 1"):
        wg.generate_board(avoid=avoid)


@pytest.mark.parametrize("seed", range(5))
def test_a_family_safe_board(english, seed):
    rude = wg.Dictionary.offensive()
    made = wg.generate_board(english, shape=(8, 8), avoid=rude, word_count=(500, None), seed=seed)
    assert wg.solve_board(made.board, rude).words == []


@pytest.mark.parametrize("seed", range(5))
def test_included_words_obey_straight_lines_and_fixed_tiles(seed):
    template = wg.Board("[re-]????/?????/?????/?????/????[a|e]", straight=True)
    solution = wg.generate_board(shape=template, include=["react", "table", "crane"], seed=seed)
    assert solution.board.straight
    assert all(wg.word_exists(solution.board, word) for word in ("react", "table", "crane"))


def test_unwanted_words_on_a_large_board(english):
    rude = wg.Dictionary.offensive()
    order = {"avoid": rude, "exclude": ["the"], "include": ["classroom"], "seed": 1}
    board = wg.generate_board(english, shape=(40, 40), timeout=100, **order).board
    assert set(wg.solve_board(board, rude | ["the"])) <= set(wg.solve_board("cla/rss/oom", rude))
