"""Sheets and keys: what they say, and that it stays on one page."""

import base64
import re
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from common import texts

import wordgrid as wg
from wordgrid._puzzles.content import Answer, Content, Setting
from wordgrid._puzzles.kinds import STRANDS
from wordgrid._puzzles.sheet import grid

NINE_POINTS = 9 * 25.4 / 72


def outlines(svg, paint):
    return [path.get("d") for path in xml.fromstring(svg).iterfind(f".//{{*}}path[@{paint}]")]


@pytest.fixture(scope="module")
def arial_width():
    """A line's width in units of the font size, by the metrics that Arial shares with Helvetica."""
    matplotlib = pytest.importorskip("matplotlib", reason="Matplotlib has no wheel here")
    metrics = Path(matplotlib.get_data_path(), "fonts/pdfcorefonts/Helvetica.afm").read_text()
    advances = {chr(int(c)): int(wide) for c, wide in re.findall(r"C (\d+) ; WX (\d+)", metrics)}
    return lambda line: sum(advances.get(character, 1000) for character in line) / 1000


def word_search(words, side, title=""):
    """Return a word search with the words end to end in its rows."""
    rows = [""]
    for word in words:
        letters = word.replace(" ", "")
        if len(rows[-1] + letters) > side:
            rows.append("")
        rows[-1] += letters
    rows += [""] * (side - len(rows))
    board = wg.Board([list(row.ljust(side, "x")) for row in rows], straight=True)
    return wg.Puzzle(board, words, title=title)


def test_a_daily_sheet_counts_words_and_its_key_lists_them():
    board = wg.Board("cat/.o[qu]", bonuses={(0, 0): "TW"}, values={(0, 1): 7}, diagonals=False)
    puzzle = wg.Puzzle(board, ["cat", "cao", "at"], rules="ruzzle", title="Monday")
    sheet, key = texts(puzzle.to_svg()), texts(puzzle.to_svg(answers=True))
    assert sheet[:3] == ["Name", "Date", "Monday"]
    assert key[0] == "Monday"
    assert "No diagonals" in " ".join(sheet)
    assert sheet[-9:-2] == key[-10:-3] == ["C", "A", "T", "O", "Qu", "7", "TW"]
    assert sheet[-2:] == ["2 letters: 1 word", "3 letters: 2 words"]
    assert key[-3:] == ["at", "cao", "cat"]


@pytest.mark.parametrize(
    ("board", "word", "language", "letters"),
    [
        ("कि ता/ब न", "किताब", None, 3),
        ("ét/éx", "e\u0301te\u0301", None, 3),
        ("ba/re", "Bär", "de", 4),
    ],
)
def test_a_sheet_counts_letters_as_the_rules_do(board, word, language, letters):
    puzzle = wg.Puzzle(board, wg.Dictionary([word], language=language))
    assert texts(puzzle.to_svg())[-1].split()[0] == str(letters)


def test_the_key_of_stored_strands_with_no_words():
    stored = wg.Puzzle("ab/cd", []).to_json().replace('"kind":"words"', '"kind":"strands"')
    assert texts(wg.Puzzle.from_json(stored).to_svg(answers=True))[-4:] == [*"ABCD"]


def test_a_word_search_lists_its_words_and_its_key_loops_them():
    puzzle = word_search(["ice age", "cat"], 6)
    sheet, key = puzzle.to_svg(), puzzle.to_svg(answers=True)
    assert texts(sheet)[-2:] == texts(key)[-2:] == ["cat", "ice age"]
    assert outlines(sheet, "fill-opacity") == []
    (loops,) = outlines(key, "fill-opacity")
    assert loops.count("M") == 2
    assert "M50 14L550 14" in loops


def test_a_loop_stops_at_a_joined_edge():
    puzzle = wg.Puzzle(wg.Board(["atxxc"], straight=True, wrap=True), ["cat"])
    assert outlines(puzzle.to_svg(answers=True), "fill-opacity")[0].count("M") == 2


def test_strands_keeps_its_words_for_the_key_and_marks_the_spangram():
    answers = [Answer(word, [(r, c) for c in range(4)]) for r, word in enumerate(["my pa", "dogs"])]
    puzzle = wg.Puzzle._of(
        Content(Setting(wg.Board("mypa/dogs"), wg.Rules(), STRANDS, None, ""), answers, [])
    )
    assert texts(puzzle.to_svg())[-1] == "4 letters: 2 words"
    assert "dogs" not in puzzle.to_svg() + puzzle._repr_html_()
    key = puzzle.to_svg(answers=True)
    assert texts(key)[-2:] == ["my pa (spangram)", "dogs"]
    assert outlines(key, f"stroke='{grid.DARK}'")[0] == "M50 50 150 50 250 50 350 50"


def test_a_title_stays_text():
    puzzle = wg.Puzzle(["cat"], ["cat"], title='<b> & "x"\0\n\ty\uffff')
    assert texts(puzzle.to_svg())[2] == '<b> & "x" y'
    image = xml.fromstring(puzzle._repr_html_())
    assert image.get("alt").endswith(". 1x3 board: c a t. 3 letters: 1 word")
    assert base64.b64decode(image.get("src").split(",")[1]).decode() == puzzle.to_svg()


def test_a_right_to_left_list_starts_at_the_right():
    page = xml.fromstring(word_search(["אב", "בג", "גד", "דה", "הו", "וז"], 6).to_svg())
    places = [float(text.get("x")) for text in page.findall("{*}g")[-1]]
    assert places[0] > places[-1]


@pytest.mark.parametrize(
    ("count", "side", "ending", "title"),
    [
        (1, 4, "", ""),
        (50, 20, "", "A long title " * 12),
        (12, 40, " wide mammoths from warm meadows", "W" * 2000),
        (60, 30, " words", "漢字" * 40),
    ],
    ids=["one", "fifty", "phrases", "sixty"],
)
def test_everything_is_on_one_page(arial_width, count, side, ending, title):
    words = ["".join("abcdefghij"[int(d)] for d in f"{n:04}") + ending for n in range(count)]
    page = xml.fromstring(word_search(words, side, title).to_svg(answers=True))
    paper = [float(page.get(name).removesuffix("mm")) for name in ("width", "height")]
    assert paper[0] <= 210 - 25.4
    assert paper[1] <= 279.4 - 25.4
    _, _, width, height = map(float, page.get("viewBox").split())
    heading, *_, listed = page.findall("{*}g[@font-size]")
    assert all(arial_width(t.text) * float(heading.get("font-size")) <= width for t in heading)
    assert " ".join(listed.itertext()).split() == " ".join(words).split()
    size = float(listed.get("font-size"))
    assert size * paper[0] / width >= NINE_POINTS
    for line in listed:
        assert 0 <= float(line.get("x")) <= width - size * arial_width(line.text)
        assert float(line.get("y")) < height


@pytest.mark.parametrize("answers", [False, True])
@pytest.mark.parametrize("length", [30, 3000], ids=["many", "each longer than a page"])
def test_clues_go_on_to_more_pages_and_stay_legible(length, answers):
    words = ["ant", "bee", "cow", "dog", "elk", "fox", "gnu", "hen"]
    clues = {a + b: f"{a} " * length + b for a in words[: 8 if length < 99 else 1] for b in words}
    svg = wg.make_word_search(clues, seed=1).to_svg(answers=answers)
    page = xml.fromstring(svg)
    assert float(page.get("height").removesuffix("mm")) > 246
    assert (
        min(map(float, re.findall(r'font-size="([^"]+)" text-anchor="start"', svg))) / 4
        >= NINE_POINTS
    )
    shown = " ".join(texts(svg))
    assert all(clue in shown for clue in clues.values())


def test_a_huge_puzzle_is_a_line_in_a_notebook_and_has_no_sheet():
    puzzle = wg.Puzzle(["x" * 501] * 500, [])
    assert "500x501" in xml.fromstring(puzzle._repr_html_()).text
    with pytest.raises(ValueError, match="at most 250,000 tiles"):
        puzzle.to_svg()


def test_a_title_of_invisible_characters_is_cut():
    assert len(wg.Puzzle("cat/dog", ["cat"], title="\u200b" * 10**6).to_svg()) < 20_000


def test_a_sheet_has_numbered_clues_and_its_key_the_answers_too():
    clues = {"Mars": "The red one", "Halley's comet": "Back in 2061", "Io": ""}
    puzzle = wg.make_word_search(clues, seed=1)
    assert texts(puzzle.to_svg())[-3:] == [
        "1. The red one (4)",
        "2. Back in 2061 (7,5)",
        "3. Io",
    ]
    assert texts(puzzle.to_svg(answers=True))[-3:] == [
        "1. Mars – The red one",
        "2. Halley's comet – Back in 2061",
        "3. Io",
    ]


def test_a_long_answer_stays_on_one_line_among_many_short_ones():
    short = ["".join("abcdefghij"[int(d)] for d in f"{n:03}") for n in range(60)]
    puzzle = wg.make_word_search(["Halley's comet", *short], shape=(20, 20), avoid=(), seed=1)
    assert "Halley's comet" in texts(puzzle.to_svg())


def test_a_sheet_has_a_blank_for_each_letter_of_the_message_and_its_key_the_message():
    puzzle = wg.make_word_search(["cat", "dog"], message="Good pets!", seed=1)
    assert "Good pets" not in puzzle.to_svg()
    assert outlines(puzzle.to_svg(), "stroke='#000'")[-1].count("M") == 8
    assert texts(puzzle.to_svg(answers=True))[-3:] == ["Good pets!", "cat", "dog"]


def test_arrows_show_the_directions_that_are_used():
    words = ["apple", "mango", "lemon", "peach", "grape", "melon"]
    puzzle = wg.make_word_search(words, directions=["E", "S"], seed=1)
    assert re.findall(r"rotate\((\d+)\)", puzzle.to_svg()) == ["0", "90"]


def test_labels_replace_every_english_text():
    puzzle = wg.Puzzle("ch/at", ["chat"], title="Lundi")
    labels = {"instructions": "Trouvez {words} <vite>", "word": "{n} mot", "letters": "{n} lettres"}
    assert texts(puzzle.to_svg(labels=labels | {"name": "Nom", "date": ""})) == [
        "Nom",
        "Lundi",
        "Trouvez 1 mot <vite>",
        *"CHAT",
        "4 lettres: 1 mot",
    ]
    with pytest.raises(ValueError, match=r"unknown label 'instruction'.*instructions, key"):
        puzzle.to_html(labels={"instruction": ""})
