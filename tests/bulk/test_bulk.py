"""Many boards: as codes, as arrays and frames, from dice, and their words counted."""

import pickle
import sysconfig
from collections import Counter

import numpy as np
import pytest
from common import IS_PYODIDE
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg

# Neither has a wheel for Pyodide on PyPI, and Polars has none for free-threaded CPython.
pd = pl = None
if not IS_PYODIDE:
    import pandas as pd
if not (IS_PYODIDE or sysconfig.get_config_var("Py_GIL_DISABLED")):
    import polars as pl

ROLLED = wg.Dice.named("boggle").roll(60, seed=1)
TILES = np.array([board.tiles for board in ROLLED])
TEXTS = ROLLED.texts()


def totals(boards, words, **options):
    scores = wg.score_boards(boards, words, **options)
    return list(zip(scores.score.tolist(), scores.longest, strict=True))


def one_by_one(boards, words):
    return [(found.score, found.longest) for found in (wg.solve_board(b, words) for b in boards)]


@given(st.data(), st.integers(1, 4), st.integers(1, 4))
def test_codes_give_the_boards_of_their_tiles(data, rows, columns):
    tiles = ["a", "Q", "u", "Qu", "ing", ".", "#", "?", "é", "ᄒ", "ᅡ", "l·l"]
    code = st.integers(0, len(tiles) - 1)
    flat = data.draw(st.lists(code, min_size=rows * columns, max_size=rows * columns))
    codes = np.reshape(flat, (1, rows, columns))
    boards, expected = wg.Boards(codes, tiles), wg.Board(np.array(tiles)[codes[0]])
    assert boards[0] == expected == wg.Board(boards.texts()[0])
    assert wg.Board(np.array(tiles)[codes[0]].tolist()) == expected


@pytest.mark.parametrize(("count", "size"), [(256, 1), (257, 2), (65_536, 2), (65_537, 4)])
def test_codes_widen_for_many_tiles(count, size):
    faces = ["a"] * (count - 1) + ["t"]
    boards = wg.Boards(np.array([[[0, count - 1]]], ">i8"), faces)
    assert (boards.codes.itemsize, boards.texts()) == (size, ["at/"])
    assert pickle.loads(pickle.dumps(boards)).codes.tolist() == [[[0, count - 1]]]
    rolled = wg.Dice([faces[3:], "x", "y", "z"]).roll(5, seed=1)
    assert (np.sort(rolled.codes.reshape(5, 4))[:, 1:] == np.arange(count - 3, count)).all()


def test_codes_are_copied_and_read_only():
    codes = np.zeros((1, 4), np.uint8)
    boards = wg.Boards(codes, shape=(2, 2), wrap=True)
    codes += 1
    assert list(boards) == [wg.Board("aaaa", wrap=True)]
    with pytest.raises(ValueError, match="WRITEABLE"):
        boards.codes.setflags(write=True)


@pytest.mark.parametrize(
    ("codes", "options", "kind", "says"),
    [
        ([[[0]], [[-1]]], {}, wg.BoardError, "index 1: the code -1"),
        ([[[0]], [[256]]], {}, wg.BoardError, "index 1: the code 256"),
        ([[[0.0]]], {}, TypeError, "integers"),
        ([[[True]]], {}, TypeError, "integers"),
        (np.ma.masked_equal([[[0, 1]]], 1), {}, wg.BoardError, "masked"),
        ([[0, 1]], {}, wg.BoardError, "shape="),
        ([[0, 1]], {"shape": (2, 2)}, wg.BoardError, "2x2"),
        ([[[0]]], {"tiles": ["a", "1"]}, wg.BoardError, "tile at index 1"),
        ([[[0]]], {"tiles": "a b"}, wg.BoardError, "white space"),
        ([[[0]]], {"tiles": {"a"}}, TypeError, "set"),
        ([[[0]]], {"colour": 1}, TypeError, "colour"),
        ([[[0]], [[1]]], {"tiles": "a.", "bonuses": {(0, 0): "DL"}}, wg.BoardError, "1: .*hole"),
    ],
)
def test_bad_codes(codes, options, kind, says):
    with pytest.raises(kind, match=says):
        wg.Boards(codes, **options)


def test_choosing_boards():
    boards, mask = list(ROLLED), np.arange(60) % 7 == 0
    assert (ROLLED[-1], ROLLED[np.uint8(3)]) == (boards[-1], boards[3])
    assert list(ROLLED[::-2]) == boards[::-2]
    assert list(ROLLED[[5, -1, 5]]) == [boards[5], boards[-1], boards[5]]
    assert (
        list(ROLLED[mask]) == list(ROLLED[pd.Series(mask) if pd else mask.tolist()]) == boards[::7]
    )
    assert ROLLED[[]].codes.shape == ROLLED[:0].codes.shape == (0, 4, 4)
    for key in 60, -61, [60], mask[1:], mask[:0]:
        with pytest.raises(IndexError):
            ROLLED[key]
    for key in 1.0, "a", None, (0, 1), [[0]], [0.5]:
        with pytest.raises(TypeError):
            ROLLED[key]


def test_equal_boards_may_have_other_codes():
    boards, same = wg.Boards([[[0, 1]]], ["a", "#"]), wg.Boards([[[2, 0]]], ".xa")
    assert (boards, hash(boards)) == (same, hash(same))
    assert boards != wg.Boards([[[0, 1]]], "a.", wrap=True)
    assert boards != wg.Boards([[[0], [1]]], "a.")
    assert ROLLED[::-1] != ROLLED


def test_pickles_need_no_numpy_and_name_a_newer_version():
    for item in ROLLED, ROLLED[:0], wg.Dice.named("boggle"):
        assert b"numpy" not in pickle.dumps(item)
        assert {pickle.loads(pickle.dumps(item))} == {item}
        with pytest.raises(ValueError, match="version 2; upgrade"):
            object.__new__(type(item)).__setstate__(item.__getstate__() | {"version": 2})


def test_display():
    assert repr(ROLLED) == "<Boards: 60 of 4x4 tiles>"
    assert ROLLED._repr_html_().count("<img") == 6
    assert repr(wg.Dice.named("Big Boggle")) == "Dice.named('big-boggle')"
    assert repr(wg.Dice([["a", "th"]])) == "Dice([['a', 'th']])"


def test_dice():
    assert wg.Dice.named("boggle-french").faces[11] == tuple("BMAQJO")
    assert wg.Dice.named("big-boggle-deluxe").faces[8] == ("B", "J", "K", "Qu", "X", "Z")
    assert wg.roll_boards(60, wg.Dice.named("boggle"), seed=1) == list(ROLLED)
    with pytest.raises(TypeError, match="named"):
        wg.Dice("boggle")
    with pytest.raises(MemoryError):
        wg.Dice.named("boggle").roll(10**30)


FORMS = {
    "codes": ROLLED,
    "tiles": TILES,
    "bytes": TILES.astype("S"),
    "big-endian": TILES.astype(">U3"),
    "column-major": np.asfortranarray(TILES),
    "strided": np.repeat(TEXTS, 2)[::2],
    "objects": TILES.astype(object),
    "rows": np.array([text.split("/") for text in TEXTS]),
    "lists": TILES.tolist(),
}
if pd:
    FORMS["series"] = pd.Series(TEXTS, index=np.arange(60.0)[::-1])
    FORMS["categories"] = pd.Series(TEXTS, dtype="category")
    FORMS["pandas"] = pd.DataFrame({7: TEXTS})
if pl:
    FORMS["polars"] = pl.DataFrame({"grid": TEXTS})
    FORMS["polars rows"] = pl.Series([text.split("/") for text in TEXTS])
if np.lib.NumpyVersion(np.__version__) >= "2.0.0":
    FORMS["StringDType"] = TILES.astype("T")


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_totals(english, form):
    boards, expected = FORMS[form], one_by_one(TEXTS, english)
    assert totals(boards, english) == totals(boards, english, shape=(4, 4)) == expected
    assert totals(getattr(boards, "iloc", boards)[:0], english) == []
    with pytest.raises(wg.BoardError, match=r"index 0: .*shape"):
        wg.score_boards(boards, english, shape=(3, 3))


def test_a_shape_cuts_flat_boards(english):
    expected = one_by_one(TILES.reshape(60, 2, 8), english)
    for flat in TILES.reshape(60, 16), [text.replace("/", "") for text in TEXTS]:
        assert totals(flat, english, shape=(2, 8)) == expected


@pytest.mark.parametrize(
    ("boards", "kind", "says"),
    [
        (np.array([b"abcd", "abcé".encode()]), wg.BoardError, "index 1: .*ASCII"),
        (np.array(["abcd", "abc\ud800"]), wg.BoardError, "index 1: .*D800"),
        (np.array([[["a"]], [["1"]]]), wg.BoardError, "index 1: row 1"),
        (np.array(["abcd", ""]), wg.BoardError, "index 1: .*empty"),
        (np.empty((2, 0), "U1"), wg.BoardError, "index 0: .*empty"),
        (np.ma.array(["abcd", "abcd"], mask=[0, 1]), TypeError, "index 1"),
        *([(pd.Series(["abcd", np.nan]), TypeError, "index 1")] if pd else []),
        *([(pl.Series(["abcd", None]), TypeError, "index 1")] if pl else []),
        (np.array("abcd"), TypeError, "solve_board"),
        (ROLLED.codes, TypeError, "Boards"),
        *([(pd.DataFrame({"a": ["abcd"], "b": ["abcd"]}), TypeError, "has 2")] if pd else []),
    ],
)
def test_bad_arrays(boards, kind, says):
    for function in wg.score_boards, wg.count_words:
        with pytest.raises(kind, match=says):
            function(boards, ["cab"])


@pytest.mark.parametrize("frame", [library.DataFrame for library in (pd, pl) if library])
def test_a_frame_of_words(frame):
    assert list(wg.Dictionary(frame({"word": ["dog", "cat"]}))) == ["cat", "dog"]
    with pytest.raises(TypeError, match="one column"):
        wg.Dictionary(frame({"word": ["dog"], "rank": [1]}))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("rules", ["boggle", "ruzzle"])
def test_count_words(english, rules, threads):
    boards = [*ROLLED, "c?t/dog", "/".join(["abcdefghi", "sternalio"] * 5)]
    found = Counter(
        word for board in boards for word in wg.solve_board(board, english, rules=rules)
    )
    assert dict(wg.count_words(boards, english, rules=rules, threads=threads)) == dict(found)
    assert wg.count_words([], english) == Counter()


def test_chunks_add_up():
    codes = np.random.default_rng(1).integers(0, 2, (70_000, 1, 2))
    tiles, has_word = np.array(["a", "t"])[codes], codes.sum(axis=(1, 2)) == 1
    calls = []
    for boards in wg.Boards(codes, "at"), tiles, tiles.astype(object):
        calls.clear()
        scores = wg.score_boards(boards, ["at"], threads=2, progress=lambda *at: calls.append(at))
        assert (scores.word_count == has_word).all()
        assert (len(calls) > 1, calls[-1]) == (True, (70_000, 70_000))
        assert wg.count_words(boards, ["at"], threads=2) == {"at": has_word.sum()}
    tiles[69_000] = "1"
    with pytest.raises(wg.BoardError, match="index 69000"):
        wg.score_boards(tiles, ["at"], threads=2)


def test_rolling_and_counting_import_no_numpy(script):
    source = """
        import sys
        wg.count_words(wg.Dice.named("boggle").roll(3), ["tea"])
        print(sorted({"numpy", "pandas", "polars"} & set(sys.modules)))"""
    assert script(source) == "[]"


def test_many_boards_keep_special_tiles_and_options():
    options = {"straight": True, "values": {(0, 0): 20}}
    boards = wg.Boards([[[0, 1]]], ["a/e", "-ing"], **options)
    assert (boards.tiles, boards.texts()) == (("a|e", "-ing"), ["[a|e][-ing]/"])
    assert list(pickle.loads(pickle.dumps(boards))) == [wg.Board([["a|e", "-ing"]], **options)]
    assert wg.Dice([["a/e"]]).faces == wg.roll_boards(1, [["a/e"]])[0].tiles == (("a|e",),)
    with pytest.raises(wg.BoardError, match=r"index 1.*value at \(0, 0\) is on a hole"):
        wg.Boards([[[0]], [[1]]], "a.", **options)


def test_a_batch_scores_special_tiles_as_single_solves_do():
    tiles = "[re-][a|e]t/s[-ing]d/oln"
    boards = [wg.Board(tiles, straight=s, values={(0, 1): 20}) for s in (False, True)]
    scores = [wg.solve_board(board, rules="wordament").score for board in boards]
    assert wg.score_boards(boards, rules="wordament").score.tolist() == scores
    assert scores[0] > scores[1] > 0


@pytest.mark.parametrize("rules", ["plain", "boggle"])
@pytest.mark.parametrize(
    "odd",
    [
        "QUITseatRAINlots",
        "quit seat rain lots",
        "quit/seat/rain/lots",
        "qu.tse?trainlots",
        "qui/tse/atr/ain/",
        "quitseatrainloté",
        "quits/eatra/inlot/seats/trail",
        "qu i t s/e a t r",
    ],
)
def test_a_board_is_never_taken_for_one_like_its_neighbours(odd, rules, english):
    for usual in "perslatgsineterq", "pers latg sine terq", "per/sla/tgs/ine/", "p e r s/l a t g":
        boards = [usual] * 9 + [odd] * 3 + [usual, odd] * 9
        solutions = [wg.solve_board(board, english, rules=rules) for board in boards]
        for batch in boards, np.array(boards):
            scores = wg.score_boards(batch, english, rules=rules, threads=1)
            assert scores.score.tolist() == [solution.score for solution in solutions]
            assert list(scores.longest) == [solution.longest for solution in solutions]
