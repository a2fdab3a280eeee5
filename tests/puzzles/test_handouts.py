"""Puzzles that are handed out as they are: the one call, safety, clues, messages and books."""

import json
import re
import sys
import warnings

import pypdf
import pytest
from common import needs_typst

import wordgrid as wg

SEA = ["shark", "whale", "octopus", "squid", "seal", "crab", "oyster", "tuna", "stingray", "fish"]


def offensive_outside_answers(puzzle):
    answers = [set(puzzle.path(word)) for word in puzzle.words]
    return [
        word
        for word in wg.solve_board(puzzle.board, wg.Dictionary.offensive())
        for path in wg.find_paths(puzzle.board, word, reuse=False)
        if not any(cells.issuperset(path) for cells in answers)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_one_call_makes_a_fair_puzzle(seed):
    puzzle, common = wg.make_puzzle(seed=seed), wg.Dictionary.english("common")
    assert 30 <= len(puzzle.words) <= 60
    assert list(puzzle.words) == wg.solve_board(puzzle.board, common, rules="squaredle").words
    assert {*puzzle.words, *puzzle.bonus} == {*wg.solve_board(puzzle.board, rules="squaredle")}
    assert all(all(row) for row in puzzle.hints()["uses"])
    assert wg.solve_board(puzzle.board, wg.Dictionary.offensive()).words == []
    assert puzzle == wg.make_puzzle(seed=seed)


def test_words_of_your_own_have_no_bonus_unless_you_give_one():
    order = {"shape": ["ca?"], "rules": "plain", "word_count": (1, None), "seed": 1}
    assert wg.make_puzzle(["cat"], **order).bonus == ()
    assert wg.make_puzzle(["cat"], bonus=["at"], **order).bonus == ("at",)


def test_a_word_search_is_safe_unless_told_otherwise():
    def count(**avoid):
        made = (wg.make_word_search(SEA, seed=seed, **avoid) for seed in range(20))
        return sum(bool(offensive_outside_answers(puzzle)) for puzzle in made)

    assert count() == 0 < count(avoid=())


def test_an_answer_may_hold_an_offensive_word_with_no_warning():
    with warnings.catch_warnings(action="error"):
        assert wg.make_word_search(["scrap"], seed=1).words == ("scrap",)


def test_strands_keeps_offensive_words_out_of_its_bonus():
    order = {"shape": (3, 3), "bonus": ["crap", "parcs"], "seed": 1}
    assert wg.make_strands("scrap", ["book"], **order).bonus == ("parcs",)
    assert wg.make_strands("scrap", ["book"], avoid=(), **order).bonus == ("crap", "parcs")


@pytest.mark.parametrize("shape", [None, (12, 12)])
def test_the_cells_left_over_start_with_the_message(shape):
    puzzle = wg.make_word_search(SEA, shape=shape, message="Swim, don't sink!", seed=3)
    used = {cell for word in puzzle.words for cell in puzzle.path(word)}
    rows = enumerate(puzzle.board.tiles)
    left = "".join(t for r, row in rows for c, t in enumerate(row) if (r, c) not in used)
    assert left.startswith("SWIMDONTSINK")
    assert shape or len(left) < 12 + max(puzzle.board.shape)
    assert not offensive_outside_answers(puzzle)


def test_a_message_with_no_room_is_an_error():
    with pytest.raises(wg.GenerationError, match="message"):
        wg.make_word_search(["cat"], shape=(2, 3), message="too long")


def test_filler():
    puzzle = wg.make_word_search(["cat"], shape=(6, 6), filler="x, z", seed=1)
    assert {tile for row in puzzle.board.tiles for tile in row} == {*"CATXZ"}


def test_clues_and_the_message_are_in_the_json_only_where_there_are_some():
    puzzle = wg.make_word_search({"cat": "Purrs", "dog": ""}, message="Pets", seed=1)
    fields = json.loads(puzzle.to_json())
    assert [record.get("clue") for record in fields["words"]] == ["Purrs", None]
    read = wg.Puzzle.from_json(puzzle.to_json())
    assert (read, dict(read.clues), read.message) == (puzzle, {"cat": "Purrs"}, "Pets")
    assert "message" not in json.loads(wg.make_word_search(["cat"]).to_json())


def test_users_text_stays_text_in_a_page():
    nasty = "</script><img src=x onerror=alert(1)>{{script}}<!--"
    page = wg.make_word_search({"cat": nasty}, title=nasty, seed=1).to_html(labels={"hint": nasty})
    assert "<img" not in page
    assert "<!--" not in page
    assert page.count("</script>") == 2
    data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert data["words"][0]["clue"] == f"{nasty} (3)"


@needs_typst
def test_a_book_has_its_puzzles_and_then_their_keys(tmp_path):
    titles = ["#panic() $x$ *One*", "Two"]
    puzzles = (wg.make_word_search({"cat": "Purrs"}, title=title, seed=1) for title in titles)
    reports = []
    wg.save_pdf(
        puzzles, tmp_path / "a.pdf", paper="letter", progress=lambda *counts: reports.append(counts)
    )
    pages = pypdf.PdfReader(tmp_path / "a.pdf").pages
    pages_texts = [" ".join(page.extract_text().split()) for page in pages]
    assert all(title in text for text, title in zip(pages_texts, titles * 2, strict=True))
    assert [text[-1] for text in pages_texts] == [*"1234"]
    assert [text.startswith("Name") for text in pages_texts] == [True, True, False, False]
    assert ["1. cat" in text for text in pages_texts] == [False, False, True, True]
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (612, 792)
    assert reports[-1] == (4, 4)


@needs_typst
def test_clues_go_on_to_a_second_page(tmp_path):
    clues = {word: f"All about the {word}. " * 20 for word in SEA}
    wg.save_pdf(wg.make_word_search(clues, seed=1), tmp_path / "a.pdf", answers=False)
    first, second = pypdf.PdfReader(tmp_path / "a.pdf").pages
    assert "1. All about the shark." in first.extract_text()
    assert "10. All about the fish." in second.extract_text()


@pytest.mark.parametrize(
    ("side", "count", "limit"),
    [(3, 5001, "5,000 puzzles"), (201, 1, "40,000"), (200, 51, "2,000,000")],
)
@needs_typst
def test_a_book_that_would_not_fit_in_memory_is_refused(tmp_path, side, count, limit):
    with pytest.raises(ValueError, match=limit):
        wg.save_pdf([wg.Puzzle(["x" * side] * side, [])] * count, tmp_path / "a.pdf")


@needs_typst
def test_a_long_book_is_set_in_parts_and_numbered_throughout(tmp_path):
    puzzle = wg.make_word_search(SEA, shape=(50, 50), seed=1)
    wg.save_pdf([puzzle] * 5, tmp_path / "a.pdf", answers=False)
    pages = pypdf.PdfReader(tmp_path / "a.pdf").pages
    assert [page.extract_text().split()[-1] for page in pages] == [*"12345"]


@needs_typst
def test_a_letter_in_no_font_is_named_and_the_old_file_stays(saved):
    path = saved("old", "a.pdf")
    with pytest.raises(ValueError, match=r"U\+10FFFD"):
        wg.save_pdf(wg.Puzzle(["cat"], ["cat"], title="a\U0010fffd"), path)
    assert path.read_text() == "old"


def test_a_pdf_names_its_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(ImportError, match=r"wordgrid\[pdf\]"):
        wg.save_pdf(wg.Puzzle(["cat"], ["cat"]), tmp_path / "a.pdf")
