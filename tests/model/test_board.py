import pickle
import re

import numpy as np
import pytest
from common import grids
from hypothesis import example, given
from hypothesis import strategies as st

import wordgrid as wg

CAT_DOG = (("c", "a", "t"), ("d", "o", "g"))
TILES = [
    "a",
    "Q",
    "u",
    "Qu",
    "th",
    "ing",
    "a|e",
    "a-",
    "-ing",
    "re-|é|-s",
    ".",
    "?",
    "é",
    "e\u0301",
    "ß",
    "l·l",
    "कि",
    "ि",
    "ा",
    "\u0d4e",
    "ᄒ",
    "ᅡ",
]
ROWS = grids(TILES, (1, 4), (1, 4))


@pytest.mark.parametrize(
    "typed",
    [
        "cat/dog",
        "cat / dog/",
        "cat dog",
        "cat, dog",
        "cat;dog",
        "cat\tdog",
        "cat\rdog",
        "cat,\ndog,",
        '"cat"\n"dog"',
        "\tcat\n\tdog",
        "\ufeff\r\n cat\u00a0\r\n\r\n\u200bdog\r\n\x1a",
        "```\ncat\ndog\n```",
        "c a t/d o g",
        "c a t, d o g",
        "c,a,t d,o,g",
        "c,a,t;d,o,g",
        "c a t\ndog",
        "c, a, t\nd, o, g",
        "c;a;t;\nd;o;g;\n;;;",
        "c\ta\tt\t\nd\to\tg",
        'sep=;\n"c";"a";"t"\n"d";"o";"g"',
        "2 3\ncatdog",
        "2x3\nc a t d o g",
        "2\n3\nc a t\nd o g",
        "cat\vdog\f",
        "cat\x85dog\u2029",
        "cat\n    dog\n    ",
        "c a t , d o g",
        "c,a,t\n#todo\nd,o,g",
        '[["c","a","t"],["d","o","g"]]',
        '```json\n[\n "cat",\n "dog"\n]\n```',
        'board = ["cat", ["d", "\\u006f", "g"]]',
        "Monday,,\nc,a,t\nd,o,g",
        "My board of 12/25\n,,\ncol1,col2,col3\nc,a,t\nd,o,g",
        "2,3,\nc,a,t\nd,o,g",
        "# a\tb 12/25\n#\ncat\n#comment\ndog",
        "# Monday's board\nc a t\nd o g",
        ["cat\n", "dog\n", ""],
        ["cat", ["d", "o", "g"]],
        (iter("cat"), iter("dog")),
        np.array([list("cat"), list("dog")]),
        np.array(["cat", "dog"]),
    ],
    ids=lambda typed: repr(typed) if isinstance(typed, str) else None,
)
def test_ways_to_write_one_board(typed):
    assert wg.Board(typed).tiles == CAT_DOG


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("a b qu d", "a b|qu d"),
        ("2\nab\ncd", "a b|c d"),
        ("abqud", "a b|qu d"),
        ("quab", "q u|a b"),
        ("qua/qub", "q u a|q u b"),
        ("taqus/abcd", "t a qu s|a b c d"),
        ("[th]a/b[ing]", "th a|b ing"),
        (" a qu\nth  b", "a qu|th b"),
        ("ing a\nb   c", "ing a|b c"),
        ("abcc ?\nab, th", "abcc ?|ab th"),
        ("ing c\nq,e\nabc b", "ing c|q e|abc b"),
        ("ing d c d\nd,c,e,-", "ing d c d|d c e ."),
        ("qudqu_\n[th]\te\td\tq", "qu d qu .|th e d q"),
        ("Monday puzzle\na,b\nc,d", "a b|c d"),
        ("th er/in an", "th er|in an"),
        ("#a\n_b\n-c", ". a|. b|. c"),
        ("# a b\nc d e", ". a b|c d e"),
        ("# title\n#a\n#b", ". a|. b"),
        (",a\nb,", ". a|b ."),
        ("a,b\n,\nc,d", "a b|. .|c d"),
        ("a\t\tb\nc\td\t", "a . b|c d ."),
        ([["a", ""], [" b ", "?"]], "a .|b ?"),
        ("किता/e\u0301ß", "कि ता|e\u0301 ß"),
    ],
)
def test_long_tiles_and_holes(typed, rows):
    assert wg.Board(typed).tiles == tuple(tuple(row.split()) for row in rows.split("|"))


def test_a_line_of_cells_that_may_be_a_title_or_a_row_is_refused():
    with pytest.raises(wg.BoardError, match="could be a title or a row"):
        wg.Board("e abc\nabcde,\nd,ing")


@pytest.mark.parametrize("typed", ["catdog", "c a t d o g", list("catdog"), ["catdog"], "cat/dog"])
def test_shape_cuts_tiles_that_have_no_rows(typed):
    assert wg.Board(typed, shape=(2, 3)).tiles == CAT_DOG


@pytest.mark.parametrize(
    ("typed", "options", "says"),
    [
        ("ab/cde/fgh", {}, "row 1 has 2 tiles, but row 2 has 3"),
        ("taqus/abcd/efg", {}, "row 3 has 3 tiles"),
        ("abc\n#d\nefg", {}, "row 2 has 2 tiles"),
        ("ab//cd", {}, "row 2 has 0 tiles"),
        ("ab/c1", {}, "row 2: '1' is a digit"),
        ("ab/c!", {}, "row 2: '!' is not a letter"),
        ("ab/c🅰", {}, "row 2"),
        ("ab/[cd", {}, "row 2"),
        ("ab/c\ud800", {}, "surrogate"),
        ([["a'"]], {}, "row 1"),
        ([["a" * 17]], {}, "more than 16 letters"),
        ("pers latg\nsine ters", {}, "looks like words"),
        ("Monday,b,c\nc,a,t", {}, "looks like words"),
        ("hello\nw,o,r,d", {}, "row 1 has 5"),
        ("abcd\n#e\nfghi", {}, "comment or a row"),
        ("c a t\n#og\nd o g", {}, "comment or a row"),
        ("abcd\n#efg\n#h\n#ijk", {}, "comment or a row"),
        (["cat  ", " dog ", "  emu"], {}, "spaces"),
        ("cat\n dog\n  emu", {}, "spaces"),
        ("ab \nc d", {}, "spaces"),
        ("a   b\nc d  ", {}, "spaces"),
        (["cat s", "d ogs"], {}, "spaces"),
        (["quit ", " quad"], {}, "spaces"),
        ("cat\n   \ndog", {}, "spaces"),
        (["   ", "cat"], {}, "spaces"),
        ('[["a", 1]]', {}, "JSON"),
        ('[["a"], ["b"]', {}, "JSON"),
        ('[["a"], ["1"]]', {}, "row 2: '1' is a digit"),
        ("abcdef", {}, "shape="),
        (list("streaedlp"), {}, "square or a column"),
        ("board.txt", {}, "from_file"),
        ("abc/def", {"shape": (3, 2)}, "3x2"),
        ("2 2\nabcd", {"shape": (1, 4)}, "first line"),
        ("a", {"shape": (0, 1)}, "empty"),
        ("a", {"shape": (10**30, 1)}, "16,777,216"),
        ([["a"] * 5000] * 5000, {}, "16,777,216"),
        ("9999 9999\na", {}, "16,777,216"),
        (" \n", {}, "empty"),
        ([[]], {}, "empty"),
        ("ab/c.", {"bonuses": {(2, 0): "DL"}}, "off the 2x2 board"),
        ("ab/c.", {"bonuses": {(1, 1): "DL"}}, "hole"),
        ("ab/c.", {"bonuses": {(0, 0): "QW"}}, "not DL, TL, DW or TW"),
    ],
    ids=lambda value: ascii(value)[:30] if isinstance(value, str) else "",
)
def test_bad_boards_name_the_place_and_the_cause(typed, options, says):
    with pytest.raises(wg.BoardError, match=says):
        wg.Board(typed, **options)


@pytest.mark.parametrize("typed", [None, 7, b"abcd", {"ab", "cd"}, [1, 2], [["a", None]], [{"a"}]])
def test_wrong_types(typed):
    with pytest.raises(TypeError):
        wg.Board(typed)


@example([["क", "ा", "म"], ["न", "द", "ी"]], True, False, False, 0)
@given(ROWS, st.booleans(), st.booleans(), st.booleans(), st.integers(0, 2**63))
def test_boards_survive_printing_and_pickling(rows, diagonals, wrap, straight, value):
    placed = {} if rows[0][0] == "." else {"values": {(0, 0): value}, "bonuses": {(0, 0): "2x+3l"}}
    board = wg.Board(rows, diagonals=diagonals, wrap=wrap, straight=straight, **placed)
    assert wg.Board(str(board)).tiles == board.tiles == tuple(map(tuple, rows))
    copies = {
        eval(repr(board), vars(wg).copy()),
        pickle.loads(pickle.dumps(board)),
        wg.Board(board),
    }
    assert copies == {board}


@given(st.text(max_size=20) | st.text("ab qu/,\n#.[]|-", max_size=20))
@example("# note\na#\n#b")
def test_no_letter_is_ever_lost(text):
    try:
        tiles = "".join(map("".join, wg.Board(text).tiles))
    except wg.BoardError:
        return
    # Only a line that starts with "#" may be left out, and then all of it.
    pattern = ""
    for line in re.split("[\n\r\v\f\x85\u2028\u2029]", text):
        letters = "".join(filter(str.isalpha, line))
        pattern += f"(?:{letters})?" if re.match(r"[^\w.\[/]*#", line) else letters
    assert re.fullmatch(pattern, "".join(filter(str.isalpha, tiles)))


def test_errors_keep_their_messages_when_pickled():
    with pytest.raises(wg.BoardError) as caught:
        wg.score_boards(["abcd", "abc"], ["cab"])
    copy = pickle.loads(pickle.dumps(caught.value))
    cause = '3 tiles make no square; give `shape=(rows, columns)`, or end each row with "/"'
    assert (type(copy), copy.args) == (wg.BoardError, (f"the board at index 1: {cause}",))


def test_options_are_part_of_a_board():
    board = wg.Board("ab/cd", wrap=True, bonuses={(0, 1): "tw"})
    assert (board.diagonals, board.wrap, board.bonuses) == (True, True, {(0, 1): "TW"})
    assert board != wg.Board("ab/cd") == wg.Board(board, wrap=False, bonuses={})
    with pytest.raises(AttributeError):
        board.wrap = False


def test_files(saved):
    for content in "c;a;t\r\nd;o;g".encode("utf-16"), '[["c", "a", "t"], "dog"]':
        assert wg.Board.from_file(saved(content)).tiles == CAT_DOG
    path = saved("ab\ncé".encode("cp1252"), "mine.txt")
    with pytest.raises(wg.BoardError, match=r"mine\.txt: line 2 .*encoding="):
        wg.Board.from_file(path)
    assert wg.Board.from_file(path, encoding="cp1252", wrap=True) == wg.Board("ab/cé", wrap=True)


def test_json_in_a_batch():
    assert wg.score_boards(['[["c","a"],["t","s"]]', '["ca","xx"]'], ["cat"]).score.tolist() == [
        1,
        0,
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "[a/e][re-]/[-ing]t",
        "[a/e][re-][-ing]t",
        "a|e re- -ing t",
        "a|e re-, -ing t",
        "a|e re-/-ing t",
        "[a/e] re-\n-ing t",
        "a|e,re-\r\n-ing,t\r\n",
        'Monday board;\n"a|e";"re-"\n"-ing";"t"',
        '[["a/e", "re-"], ["-ing", "t"]]',
        ["[a/e] re-", "[-ing]t"],
        [["a/e", "[re-]"], [" -ing ", "t"]],
        np.array([["a/e", "re-"], ["-ing", "t"]]),
    ],
)
def test_ways_to_type_either_or_and_affix_tiles(typed):
    assert wg.Board(typed).tiles == (("a|e", "re-"), ("-ing", "t"))


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("ab-/cde", "ab./cde"),
        ("ab- -cd", "ab./.cd"),
        ("-ing a b c", "[-ing]a/bc"),
        ("a|e b\nc d|e", "[a|e]b/c[d|e]"),
        ("-ing -ion\n-ous pre-", "[-ing][-ion]/[-ous][pre-]"),
        ("-tion,a|e|i\nre-,b", "[-tion][a|e|i]/[re-]b"),
        ("# re- do\na b c\nd e f", "abc/def"),
        ("# re- do\na b c\nd e -s", ".[re-][do]/abc/de[-s]"),
    ],
)
def test_a_hyphen_is_a_hole_or_marks_an_affix(typed, line):
    assert wg.Board(typed) == wg.Board(line)


@pytest.mark.parametrize(
    "tile", ["a|", "|a", "a||e", "a/", "-ing-", "a|?", "a|.", "a|-", "a--", "a-b", "a|" + "e" * 17]
)
def test_a_tile_that_makes_no_sense_is_named(tile):
    for typed in [[tile]], f"[{tile}]b/cd":
        with pytest.raises(wg.BoardError, match=re.escape(tile)):
            wg.Board(typed)


def test_the_limits_of_an_either_or_tile():
    longest = "|".join(["a" * 16 + "-"] * 4)
    assert wg.Board([[longest]]).tiles == ((longest,),)
    with pytest.raises(wg.BoardError, match="64 letters in all"):
        wg.Board([[longest + "|a"]])


@pytest.mark.parametrize("typed", ["a|eb/cd", "a/e,b\nc,d", ["a b/c d"]])
def test_a_bare_either_or_tile_is_explained(typed):
    with pytest.raises(wg.BoardError, match=r"a\|e"):
        wg.Board(typed)


@pytest.mark.parametrize(
    ("given", "shown"), [("2x", "DW"), ("3l", "TL"), ("2w+3L", "TL+DW"), ("dl + 3W", "DL+TW")]
)
def test_names_of_bonuses(given, shown):
    assert wg.Board("a", bonuses={(0, 0): given}).bonuses == {(0, 0): shown}


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"bonuses": {(0, 0): "DW+3w"}}, "only one word bonus"),
        ({"bonuses": {(0, 0): "DL+"}}, "not DL"),
        ({"values": {(0, 1): 1}}, r"value at \(0, 1\) is on a hole"),
        ({"values": {(2, 0): 1}}, "off the 2x2 board"),
        ({"values": {(0, 0): -1}}, "0 or more"),
        ({"values": {(0, 0): 2**63 + 1}}, "past any score"),
    ],
)
def test_bonuses_and_values_that_make_no_sense(options, says):
    with pytest.raises(ValueError, match=says):
        wg.Board("a./cd", **options)


def test_values_need_letter_values():
    with pytest.raises(ValueError, match="has values, which need rules with letter values"):
        wg.solve_board(wg.Board("abcd", values={(0, 0): 1}), ["ab"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["# ", "qu"], "./[qu]"),
        ("quit\ndog \nemu ", "[qu]it/dog/emu"),
        (["Quit", " dog"], "[Qu]it/dog"),
        ("[th]e\nat   ", "[th]e/at"),
        ("a b ing\nthe c d", "ab[ing]/[the]cd"),
    ],
)
def test_spaces_that_long_tiles_explain_are_not_holes(typed, meant):
    assert wg.Board(typed) == wg.Board(meant)
