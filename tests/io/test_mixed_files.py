"""Files with more than one board or one plain list: both at once, fields, phrases and clues."""

import json

import pytest

import wordgrid as wg
from wordgrid._io import word_list

GRID = wg.Board("cat/dog/emu")


@pytest.mark.parametrize(
    "text",
    [
        "c a t\nd o g\ne m u\n\ncat\ngoat\n",
        "cat\ngoat\nc,a,t\nd,o,g\ne,m,u\n",
        "cat,goat\nc,a,t\nd,o,g\ne,m,u",
        "c\ta\tt\nd\to\tg\ne\tm\tu\nWords:\ncat\ngoat",
        "Pets and more\n\nc a t\nd o g\ne m u\n\ncat\ngoat",
        "3 3\ncat\ndog\nemu\n2\ncat\ngoat",
        "3\n3\ncat\ndog\nemu\ncat goat",
        "2\ncat\ngoat\n3x3\ncat\ndog\nemu",
        "  0 1 2\n0 c a t\n1 d o g\n2 e m u\n\ncat, goat",
    ],
)
def test_a_grid_and_its_words(text, saved):
    assert wg.Board.from_file(saved(text)) == GRID
    assert list(wg.Dictionary.from_file(saved(text))) == ["cat", "goat"]


def test_a_grid_of_bare_rows_says_that_it_also_holds_words(saved):
    path = saved("cat\ndog\nemu\n\ngoat\ntoga\n")
    with pytest.raises(wg.BoardError, match="also to hold words"):
        wg.Board.from_file(path)
    assert len(wg.Dictionary.from_file(path)) == 5


@pytest.mark.parametrize(
    "text",
    [
        "+---+---+\n| c | a |\n+---+---+\n| qu |   |\n+---+---+",
        "# Monday\n|c|a|\n|---|---|\n|qu|.|",
        "┌────┬───┐\n│ c  │ a │\n├────┼───┤\n│ qu │   │\n└────┴───┘",
        "+------+\n| c  a |\n| qu . |\n+------+",
    ],
)
def test_a_board_in_boxes(text):
    assert wg.Board(text) == wg.Board("ca/[qu].")


def test_a_tile_may_start_with_a_middle_dot():
    board = wg.Board([["c", "e", "l"], ["x", "a", "·l"]])
    assert wg.Board(str(board)) == board
    assert wg.word_exists(board, "cel·la")


def test_words_as_wide_as_the_grid_need_a_blank_line(saved):
    assert wg.Board.from_file(saved("c a t\nd o g\ne m u\n\ncat\ndog")) == GRID
    assert wg.Board.from_file(saved("c a t\nd o g\nemu")) == GRID


@pytest.mark.parametrize(
    "text",
    ["2 3\ncat\ndog\nemu", "c a t\nd o g\ne m", "c a t\nd o g\nemus\nf o x", "cat\ndog\ngoat"],
)
def test_a_mistyped_row_is_no_word(text, saved):
    with pytest.raises(wg.BoardError):
        wg.Board.from_file(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "  1 2 3\n1 c a t\n2 d o g\n3 e m u",
        "0 1 2\nc a t\nd o g\ne m u",
        ",0,1,2\n0,c,a,t\n1,d,o,g\n2,e,m,u",
        '"","1","2","3"\n"1","c","a","t"\n"2","d","o","g"\n"3","e","m","u"',
        "1. cat\n2. dog\n3. emu",
        "    A B C\n1 | c a t\n2 | d o g\n3 | e m u",
        "3x3\n0: c a t\n1: d o g\n2: e m u",
    ],
)
def test_numbered_rows_and_columns(text):
    assert wg.Board(text) == GRID


def test_numbers_that_could_be_a_shape_or_that_do_not_count_up():
    assert wg.Board("1 2\na b") == wg.Board("ab/")
    assert wg.Board("  1 2\n1 a b\n2 c d") == wg.Board("abcd")
    assert wg.Board(",0,1\n0,,b\n1,c,d") == wg.Board(".bcd")
    for text, says in ("0 a b\n2 c d", "digit"), ("0 1 2 3\nc a t\nd o g", "4 columns"):
        with pytest.raises(wg.BoardError, match=says):
            wg.Board(text)


@pytest.mark.parametrize(
    "data",
    [
        {"title": "Pets", "count": 2, "Words": ["cat", "dog"], "tags": ["easy"]},
        {"name": "pets", "version": 2, "author": "me", "animals": ["cat", "dog"]},
        {"puzzle": {"grid": ["ca", "to"], "words": ["cat", "dog"]}, "id": 1},
        [{"board": ["ca"], "longest": "emu", "words": [word]} for word in ("cat", "dog")],
        {"cat": 1, "dog": None},
        json.loads(wg.Puzzle("cat/dog", ["cat", "dog"]).to_json()),
    ],
)
def test_fields_are_not_words(data, saved):
    assert list(wg.Dictionary.from_file(saved(json.dumps(data)))) == ["cat", "dog"]


@pytest.mark.parametrize(
    "text",
    ['{"name": "pets", "version": 2}', '{"title": "a", "author": "b"}', "word;definition;ipa\n;;"],
)
def test_names_alone_are_refused(text, saved):
    with pytest.raises(wg.WordListError, match=r"no .?words"):
        wg.Dictionary.from_file(saved(text))


def test_words_is_a_word_in_a_long_object(saved):
    data = {word: ["some", "thing"] for word in ["words", *("a" * n for n in range(2, 60))]}
    assert len(wg.Dictionary.from_file(saved(json.dumps(data)))) == 59


@pytest.mark.parametrize("read", [wg.Board.from_file, wg.Dictionary.from_file])
def test_the_depth_of_json(read, saved):
    def nested(depth):
        deep = "[" * (depth - 1) + "]" * (depth - 1)
        return saved(f'{{"grid": ["ab"], "words": ["ab"], "tags": {deep}, "a": "\\"{"[" * 200}"}}')

    assert read(nested(127))
    for path in nested(128), saved("[" * 10**6, "open"):
        with pytest.raises(ValueError, match="nested"):
            read(path)


PHRASES = ["Red fox", "wren", "St. Louis"]
CLUES = ["It digs, and hunts", "small", "A city"]


def each(line):
    return "".join(line.format(*row) + "\n" for row in zip(PHRASES, CLUES, (1, 2, 3), strict=True))


@pytest.mark.parametrize(
    ("text", "has_clues"),
    [
        (each("{}"), False),
        ("Words:\n" + each("- {}"), False),
        (each("{2}. {0}"), False),
        (each("{0} {2}00"), False),
        (each('"{}",,'), False),
        ("word,count\n" + each("{0},{2}"), False),
        (", ".join(PHRASES), False),
        (json.dumps(PHRASES), False),
        (each("{} - {}"), True),
        (each("{}: {}"), True),
        (each("{}\t{}"), True),
        (each("{},{}"), True),
        ("id;clue;answer\n" + each('{2};"{1}";{0}'), True),
        (json.dumps(dict(zip(PHRASES, CLUES, strict=True))), True),
        (json.dumps([{"clue": c, "word": p} for p, c in zip(PHRASES, CLUES, strict=True)]), True),
    ],
)
def test_phrases_and_clues(text, has_clues, saved):
    words = wg.Dictionary.from_file(saved(text), phrases=True)
    assert list(words) == ["Redfox", "StLouis", "wren"]
    expected = list(zip(PHRASES, CLUES if has_clues else [""] * 3, strict=True))
    assert list(word_list.entries(text, "", None, True, False)) == expected
