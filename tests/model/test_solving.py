import itertools
import platform
import random

import naive
import pytest
from common import grids
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg

ROWS = grids([*"aabeht", "th", "qu", "я", ".", "?"], (1, 3), (1, 4))
WORDS = st.sets(st.text("abehtя", min_size=1, max_size=5), min_size=10, max_size=40)
VALUES = {"a": 1, "b": 4, "h": 3, "t": 2, "я": 9}


@given(ROWS, WORDS, st.booleans(), st.booleans(), st.booleans(), st.randoms())
@pytest.mark.filterwarnings("ignore:the rules have letter values")
def test_against_the_naive_solver(rows, words, reuse, diagonals, wrap, rng):
    grid = {"diagonals": diagonals, "wrap": wrap}
    cells = [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "."]
    bonuses = {cell: rng.choice(["DL", "TL", "DW", "TW"]) for cell in cells if rng.random() < 0.4}
    board, rules = wg.Board(rows, bonuses=bonuses, **grid), wg.Rules(letter_values=VALUES)
    paths = {word: naive.all_paths(rows, word, reuse, **grid) for word in sorted(words)}
    found = [word for word in paths if paths[word]]
    best = {
        word: max(naive.worth(rows, path, VALUES, bonuses) for path in paths[word])
        for word in found
    }

    solution = wg.solve_board(board, words, rules=rules, reuse=reuse)
    assert (solution.words, solution.score) == (found, sum(best.values()))
    assert solution.longest == max(found, key=len, default=None)
    assert [word for word in paths if wg.word_exists(board, word, reuse=reuse)] == found
    for record in solution.to_records():
        word, points, path = record.values()
        assert path in paths[word]
        assert points == best[word] == naive.worth(rows, path, VALUES, bonuses)
        assert wg.find_path(board, word, reuse=reuse) in paths[word]
    assert wg.score_boards([board], words, rules=rules, reuse=reuse).score[0] == solution.score


def test_the_defaults_for_reuse_differ():
    assert wg.word_exists("ab/xx", "ABAB")
    assert wg.solve_board("ab/xx", ["abab"]).words == []
    assert not wg.word_exists("ab/xx", "aab")
    assert wg.find_path("ab/xx", "") is None


def test_a_mark_changes_the_letter_before_it():
    assert wg.word_exists("é./..", "e\u0301")
    assert not wg.word_exists("e./..", "e\u0301")
    assert wg.word_exists("e./..", "e\u0301", language="fr")


def test_lengths_are_in_letters():
    solution = wg.solve_board([["कि", "ता", "ब", "ß"]], ["किताब", "ताब", "बss"], rules="boggle")
    assert (solution.words, solution.score, solution.longest) == (["किताब", "बss"], 2, "किताब")


def test_a_blank_is_one_letter_of_any_script():
    words = ["c" + chr(0xAC00 + at) for at in range(2000)]
    assert (
        wg.solve_board(["c?"], [*words, "c'", "cqu"], rules=wg.Rules(q_is_qu=True)).words == words
    )


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_equals_its_boards(english, threads):
    rng = random.Random(1)
    texts = ["".join(rng.choices("aeeistnrlqu?.", k=rng.choice([4, 16, 81]))) for _ in range(60)]
    boards = [wg.Board(text) if at % 3 else text for at, text in enumerate(texts)] + [["ca", "tx"]]
    solutions = [wg.solve_board(board, english, rules="boggle") for board in boards]
    scores = wg.score_boards(iter(boards), english, rules="boggle", threads=threads)
    for name, column in scores.to_dict().items():
        assert list(column) == [getattr(solution, name) for solution in solutions]


def test_a_batch_is_read_in_chunks_and_reports_progress():
    read, reports = [], []
    boards = (read.append(1) or "cat/dog" for _ in range(70_000))
    wg.score_boards(
        boards, ["cat"], threads=1, progress=lambda *now: reports.append((len(read), *now))
    )
    assert len(reports) > 2
    assert all(ahead == done and total is None for ahead, done, total in reports)
    assert reports[-1][1] == 70_000


def test_a_progress_bar(capsys):
    wg.score_boards(["cat/dog"] * 3, ["cat"], progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("bad", ["abc/de", ["abc", "de"], "\ud800", 7], ids=ascii)
def test_a_batch_names_its_first_bad_board(bad):
    with pytest.raises((wg.BoardError, TypeError), match="index 20000"):
        wg.score_boards(["ab/cd"] * 20_000 + [bad] + ["a1", [["1"]]] * 500, ["ab"], threads=3)


def test_bad_arguments():
    with pytest.raises(TypeError, match="solve_board"):
        wg.score_boards("abcd")
    with pytest.raises(TypeError, match="from_file"):
        wg.solve_board("abcd", "words.txt")
    with pytest.raises(ValueError, match="timeout"):
        wg.word_exists("abcd", "ab", timeout=-1)
    with pytest.raises(ValueError, match="threads"):
        wg.score_boards([], [], threads=0)


def test_the_kernel_can_be_chosen(script, monkeypatch):
    monkeypatch.setenv("WORDGRID_KERNEL", "portable")
    assert script("print(wg.kernel())") == "portable"
    monkeypatch.setenv("WORDGRID_KERNEL", "neon")
    is_arm = platform.machine().lower() in ("aarch64", "arm64")
    assert script("print(wg.kernel())") == ("neon" if is_arm else "portable")
    monkeypatch.setenv("WORDGRID_KERNEL", "fastest")
    with pytest.raises(AssertionError, match="not avx512, avx2, neon or portable"):
        script("wg.solve_board('abcd', [])")


def test_words_are_the_same_before_and_after_the_dictionary_ranks_them(english):
    words = wg.Dictionary([*english, "Éclat", "Slate"])
    board = "pers/latg/sine/térs"
    first = wg.solve_board(board, words).to_records()
    found = [record["word"] for record in first]
    assert found == list(words & found)
    for _ in range(len(words) // len(first) + 1):
        assert wg.solve_board(board, words).to_records() == first


def test_paths_prefer_straight_steps():
    assert wg.solve_board("xba/bxb", ["ab"]).path("ab") == [(0, 2), (0, 1)]
    assert wg.solve_board("bxx/xab", ["ab"]).path("ab") == [(1, 1), (1, 2)]


def test_tile_counts_of_a_board_too_large_for_lists_of_words():
    rows = ["x" * 400] * 399 + ["x" * 396 + "tact"]
    assert wg.solve_board(rows, ["cat", "act", "tact"]).tile_counts()[-1][-5:] == [0, 2, 3, 3, 2]


@pytest.mark.parametrize("seed", range(40))
def test_find_paths_gives_each_path_once(seed):
    rng = random.Random(seed)
    rows = [rng.choices(["a", "a", "b", "ab", "?", "."], k=3) for _ in range(3)]
    word, reuse = "".join(rng.choices("ab", k=4)), seed % 2 == 0
    paths = list(wg.find_paths(rows, word, reuse=reuse))
    assert sorted(paths) == sorted(naive.all_paths(rows, word, reuse))
    assert next(iter(paths), None) == wg.find_path(rows, word, reuse=reuse)


def test_find_paths_is_lazy_but_checks_its_arguments_at_once():
    paths = wg.find_paths("a" * 100, "a" * 60)
    assert len({tuple(path) for path in itertools.islice(paths, 1000)}) == 1000
    with pytest.raises(wg.BoardError):
        wg.find_paths("ab/c", "a")


def test_phrases_have_their_own_nodes_once_the_strings_are_kept():
    """Without its repeats the long word has rare letters, and so more nodes than it had."""
    stem = "abcdefghijklmnopqrstuvwxyzабвгд"
    long = "αβγδεζηθικ" * 4
    words = wg.Dictionary([*(stem + last for last in "abcdefgh"), "t-rex", *[long] * 20])
    for _ in range(3):
        assert wg.solve_board([list(stem + "a")], words).words == [stem + "a"]
    solution = wg.solve_board(wg.Board([list(long)], straight=True), words)
    assert solution.words == [record["word"] for record in solution.to_records()] == [long]
