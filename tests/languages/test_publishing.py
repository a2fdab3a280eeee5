"""Puzzles in other languages than English, and lively ones."""

import json
import re

import pytest
from common import needs_extras, texts

import wordgrid as wg
from wordgrid._languages import folders
from wordgrid._puzzles.labels import Labels


@needs_extras
def test_one_call_makes_a_fair_puzzle():
    words = wg.Dictionary.for_language("es")
    puzzle = wg.make_puzzle(language="es", seed=1)
    assert (
        list(puzzle.words) == wg.solve_board(puzzle.board, words.common(), rules="squaredle").words
    )
    assert len(puzzle.words + puzzle.bonus) == len(
        wg.solve_board(puzzle.board, words, rules="squaredle")
    )
    assert not wg.solve_board(puzzle.board, wg.Dictionary.offensive("es"))
    assert texts(puzzle.to_svg())[2].startswith(f"Encuentra {len(puzzle.words)} palabras")


@needs_extras
def test_a_language_with_no_folder_has_common_and_bonus_words_too(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("DICPATH", str(tmp_path))
    saved("SET UTF-8\n", "fi.aff")
    saved("2\ntalo\ntloa\n", "fi.dic")
    puzzle = wg.make_puzzle(language="fi", shape=(2, 2), word_count=None, seed=1)
    assert (puzzle.words, puzzle.bonus) == (("talo",), ("tloa",))


@needs_extras
def test_the_command_line_takes_a_languages_words(run, tmp_path):
    assert run("solve cas/xsa --language es")[1].endswith("casas\t2\ncasa\t1\n")
    assert run("puzzle --language es --label hint=Socorro --output a.html")[0] == 0
    assert ">Socorro<" in (tmp_path / "a.html").read_text("utf-8")
    assert "unknown label 'hnit'" in run("word-search cat --label hnit=x")[2]
    assert run("words --language es --proper-nouns --no-inflections --matching ma??*")[
        1
    ].split() == ["Madrid", "mandar", "mano", "mapa"]
    assert "leave it out" in run("solve ab/cd --language es --english small")[2]


def test_strands_has_the_bonus_words_of_its_language_if_they_are_at_hand():
    order = {"shape": (3, 3), "seed": 1}
    assert "casa" in wg.make_strands("casas", ["mono"], language="es", **order).bonus
    assert wg.make_strands("chats", ["rose"], language="fr", **order).bonus == ()
    assert wg.make_strands("chats", ["rose"], **order).bonus


@pytest.mark.parametrize("language", ["es", None])
def test_a_word_search_avoids_its_languages_words(language):
    def count(**avoid):
        order = {"shape": (9, 9), "filler": "puta", "language": language, **avoid}
        made = (wg.make_word_search(["sol"], seed=seed, **order) for seed in range(5))
        return sum(len(wg.solve_board(puzzle.board, ["puta"])) for puzzle in made)

    assert count() == 0 < count(avoid=())


def test_a_language_with_no_folding_is_kept():
    puzzle = wg.make_word_search(["björn", "älg"], language="sv-SE", seed=1)
    assert json.loads(puzzle.to_json())["language"] == "sv"
    assert '<html lang="sv"' in wg.Puzzle.from_json(puzzle.to_json()).to_html()


def test_a_language_with_no_labels_has_the_english_ones():
    puzzle = wg.make_word_search(["kissa"], language="fi", seed=1)
    assert "Find 1 word" in puzzle.to_svg()
    assert '<html lang="en"' in puzzle.to_html()


@pytest.mark.parametrize("language", folders.those_with("labels.toml")[1:])
def test_a_language_has_every_label_with_its_blanks(language):
    own = folders.table(language, "labels.toml")
    for group in "labels", "words", "word-search", "strands":
        for name, english in folders.table("en", "labels.toml")[group].items():
            blanks = [set(re.findall(r"\{\w+\}", text)) for text in (own[group][name], english)]
            # The number one may be written out.
            assert blanks[0] == blanks[1] or name in ("word", "letter", "point")


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "0 words|1 word|2 words|12 words|21 words|1,022 words"),
        ("fr", "0 mot|1 mot|2 mots|12 mots|21 mots|1\xa0022 mots"),
        ("pl", "0 słów|1 słowo|2 słowa|12 słów|21 słów|1\xa0022 słowa"),
        ("ru", "0 слов|1 слово|2 слова|12 слов|21 слово|1\xa0022 слова"),
    ],
)
def test_plural_forms(language, expected):
    labels = Labels(wg.Puzzle("a", wg.Dictionary([], language=language))._content, None)
    assert [labels.counted(n, "word") for n in (0, 1, 2, 12, 21, 1022)] == expected.split("|")


def test_a_new_plural_replaces_all_its_forms():
    puzzle = wg.make_word_search(["kot", "pies"], language="pl", seed=1)
    assert "2 haseł" in puzzle.to_svg(labels={"words": "{n} haseł"})


def test_a_hebrew_message_runs_from_the_right():
    puzzle = wg.make_word_search(["ספר"], shape=["ספר", "???"], message="אבג", seed=1)
    assert puzzle.board.tiles[1] == tuple("גבא")


def test_puzzles_are_lively():
    puzzles = [wg.make_puzzle(seed=seed) for seed in range(12)]
    words = [word for puzzle in puzzles for word in puzzle.words]
    longest = {max(puzzle.words, key=len) for puzzle in puzzles}
    common = wg.Dictionary.english("common")
    assert (len(longest), min(map(len, longest))) == (12, 8)
    assert sum(len(word) == 4 for word in words) < 0.55 * len(words)
    assert sum(word[-1] == "s" and word[:-1] in common for word in words) < 0.14 * len(words)


def test_the_longest_word_may_be_asked_for():
    assert max(map(len, wg.make_puzzle(longest=13, seed=1).words)) >= 13
    for order in {"longest": 17}, {"longest": 99}, {"longest": 8, "shape": (2, 3)}:
        with pytest.raises(wg.GenerationError, match=r"`longest`.*fits"):
            wg.make_puzzle(**order)


@pytest.mark.parametrize(
    "order",
    [
        {"shape": (2, 3), "word_count": (3, 9)},
        {"shape": (3, 3), "word_count": (2, 60), "include": ["jump", "waltz"]},
        {"words": ["tea", "seat", "east"], "shape": (2, 2), "word_count": None},
    ],
)
def test_a_long_word_is_left_out_where_there_is_no_room(order):
    assert wg.make_puzzle(seed=1, **order).words


def test_the_long_word_excuses_no_offensive_one():
    words = ["classroom", "homeroom", "room", "home"]
    for seed in range(5):
        puzzle = wg.make_puzzle(words, shape=(2, 4), word_count=None, avoid=["ass"], seed=seed)
        assert "homeroom" in puzzle.words
    with pytest.raises(wg.GenerationError, match="ass"):
        wg.make_puzzle(words, shape=(3, 3), word_count=None, longest=9, avoid=["ass"], timeout=0.2)
