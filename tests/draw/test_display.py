import base64
import re
import xml.etree.ElementTree as xml

from common import texts

import wordgrid as wg
from wordgrid._draw import svg as drawing
from wordgrid._draw.paths import Move


def unpacked(html):
    """Return the pictures that the HTML holds as data URIs."""
    return [base64.b64decode(data).decode() for data in re.findall(r';base64,([^"]*)', html)]


def sanitised(html):
    """Return the text that is left in a notebook that is not trusted."""
    page = xml.fromstring(f"<page>{html}</page>")
    for element in page.findall(".//style"):
        element.text = ""
    return " ".join("".join(page.itertext()).split())


def arrows(svg):
    (path,) = xml.fromstring(svg).findall(f".//{{*}}path[@fill='{drawing.ARROW}']")
    return path.attrib["d"].count("M")


def test_a_picture_has_tiles_bonuses_and_steps():
    solution = wg.solve_board(
        wg.Board("ca./t[qu]é", bonuses={(0, 1): "TW"}),
        ["cat"],
        rules=wg.Rules(letter_values={"a": 1}),
    )
    assert texts(solution.to_svg()) == ["C", "A", "T", "Qu", "É", "TW"]
    assert texts(wg.Board("iı/ab").to_svg()) == ["i", "ı", "a", "b"]
    assert texts(solution.to_svg("cat"))[7:] == ["1", "2", "3"]
    assert solution.board.to_svg() == solution.to_svg()
    assert texts(*unpacked(solution.board._repr_html_())) == texts(solution.to_svg())


def test_a_picture_has_special_tiles_values_and_double_bonuses():
    board = wg.Board("re- a|e/-ing t", values={(0, 1): 20}, bonuses={(1, 1): "DL+TW"})
    assert texts(board.to_svg()) == ["Re-", "A/E", "-ing", "T", "20", "TW", "DL"]


def chosen(markup):
    page = xml.fromstring(f"<page>{markup}</page>")
    return [text.text for text in page.findall(f".//{{*}}g[@fill='{drawing.CHOSEN}']/{{*}}text")]


def test_a_path_shows_what_its_tiles_became():
    solution = wg.solve_board("? a|o x t", ["coat"], swaps=1)
    assert chosen(solution.to_svg()) == []
    for markup in solution.to_svg("coat"), unpacked(solution._repr_html_())[1]:
        assert (chosen(markup), markup.count("line-through")) == (["C", "O", "A"], 1)
    assert chosen(wg.solve_board(["?a"], ["bad"], reuse=True).to_svg("bad")) == ["B,D"]


def test_revisits_and_wraps_are_drawn():
    svg = wg.solve_board(["ab"], ["abab"], reuse=True).to_svg("abab")
    assert (texts(svg)[2:], arrows(svg)) == (["1,3", "2,4"], 2)
    assert arrows(wg.solve_board(wg.Board(["axb"], wrap=True), ["ab"]).to_svg("ab")) == 2


def test_users_text_stays_text():
    label = xml.fromstring(drawing.picture(wg.Board("a")._core, Move("<'&\">", 0, [], []))).get(
        "aria-label"
    )
    assert label == "1x1 board with the path of <'&\">"
    solution = wg.solve_board([["l'a", "b"]], ["l'ab"])
    assert "L'a" in texts(solution.to_svg("l'ab"))
    assert "l'a" not in solution._repr_html_().lower()


def test_html_stands_alone():
    html = wg.solve_board("pers latg sine ters")._repr_html_()
    assert not re.search(r"<script|\bid=|(href|src)=(?!.data:)|url\(", html)
    page = xml.fromstring(f"<page>{html}</page>")
    words = page.findall(".//*[@tabindex]")
    assert len(words) == 24
    assert all(word.find("{*}svg") is not None for word in words)


def test_displays_read_without_styles_and_inline_pictures():
    solution = wg.solve_board("pers latg sine ters", ["plan", "replastering"], rules="boggle")
    summary = "2 words, 12 points, longest: replastering"
    assert sanitised(solution._repr_html_()) == summary + "replastering 11, plan 1"
    assert repr(solution) == f"<Solution of 'pers/latg/sine/ters': {summary}>"
    board = xml.fromstring(wg.Board("c[qu]/.t")._repr_html_())
    assert (board.tag, board.get("alt")) == ("img", "2x2 board: c qu / . t")
    boards = wg.Dice.named("boggle").roll(2, seed=1)._repr_html_()
    assert (sanitised(boards), len(unpacked(boards))) == ("Boards: 2 of 4x4 tiles", 2)


def test_a_huge_board_is_shown_around_the_word():
    rows = ["x" * 500] * 499 + ["at" + "x" * 497 + "c"]
    solution = wg.solve_board(wg.Board(rows, wrap=True), ["cat"])
    assert {"C", "A", "T", "3"} <= set(texts(solution.to_svg("cat")))
    assert len(solution._repr_html_()) < 40_000
    assert repr(solution) == "<Solution of a 500x500 board: 1 word, 1 point, longest: cat>"
    assert repr(solution.board) == "<Board of 500x500 tiles>"


def test_characters_that_xml_forbids_are_left_out():
    picture = drawing.picture(wg.Board("cat/dog")._core, Move("c\0a\ud800t\uffff<", 0, [], []))
    assert xml.fromstring(picture).get("aria-label").endswith("cat<")
    assert "C" in texts(wg.solve_board("cat/dog", ["cat"]).to_svg("cat\f"))
