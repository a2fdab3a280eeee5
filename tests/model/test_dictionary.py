import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg

TEXT = st.text(
    st.characters(categories=["L", "M", "N", "P"], max_codepoint=0xFFFF)
    | st.sampled_from("aAbßςΣé"),
    min_size=1,
    max_size=6,
)


def fold(text):
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())


@given(st.lists(TEXT, max_size=40), TEXT)
def test_it_is_a_sorted_set_of_folded_words(entries, probe):
    best = {}
    for entry in sorted(entries, key=lambda entry: (sum(map(str.isupper, entry)), entry)):
        best.setdefault(fold(entry), entry)
    words = wg.Dictionary(entries)
    assert list(words) == [best[key] for key in sorted(best)]
    assert len(words) == len(best)
    assert all(entry in words for entry in entries)
    assert (probe in words) == (fold(probe) in best)
    longer = [best[key] for key in sorted(best) if key.startswith(fold(probe[0]))]
    assert (words.starting_with(probe[0]), words.has_prefix(probe[0])) == (longer, bool(longer))
    assert words == wg.Dictionary(entries[::-1] + entries[:3] * 9)


@pytest.mark.parametrize(
    ("language", "same", "other"),
    [
        (None, "Straße STRASSE", "strase"),
        (None, "é e\u0301 É", "e"),
        (None, "ΟΔΟΣ οδος οδοσ", "οδός"),
        ("en", "Æsop aesop ǽsop", "asop"),
        ("fr", "Œuf oeuf", "ouf"),
        ("it", "città citta", "citt"),
        ("nl", "Ĳs ijs", "ys"),
        ("pt", "ação açao", "acao"),
        ("es", "Ñandú ñandu", "nandu"),
        ("de", "Büßé buesse", "busse"),
        ("tr", "Iİ ıi II\u0307", "ii"),
        ("el", "προϊόν ΠΡΟΙΟΝ", "προον"),
        ("ru", "Ёжий ежий", "ежии"),
        ("he", "ךםןףץ כמנפצ", "כמנפ"),
        ("ja", "ガッコウ かつこう ｶﾞｯｺｳ", "かこう"),
        ("fa", "می\u200cکنم میکنم م\u064a\u0643نم", "مکنم"),
        ("fa", "رئیس ر\u064a\u0654\u064aس", "رییس"),
        ("br", "C'hoñ c’hoñ cʼhoñ", "c'hon"),
    ],
)
def test_languages(language, same, other):
    words = wg.Dictionary(same.split(), language=language)
    assert (len(words), words.language, other in words) == (1, language, False)


@pytest.mark.parametrize("tile", ["c'h", "c’h", "cʼh", "CʼH"])
@pytest.mark.parametrize("word", ["c'hi", "c’hi", "cʼhi"])
def test_any_breton_apostrophe_spells_any_other(tile, word):
    words = wg.Dictionary([word], language="br")
    for board in [[tile, "i"], ["a", "r"]], f"[{tile}]i/ar", f"{tile} i\na r":
        assert wg.solve_board(board, words).path(word) == [(0, 0), (0, 1)]
        assert wg.word_exists(board, word, language="br")
        assert wg.score_boards([board], words).longest == [word]


def test_persian_tiles():
    words = wg.Dictionary(["یک", "می\u200cکن", "ئک"], language="fa")
    for board in "یک/من", "\u064a\u0643/من", "ی\u200cک/من":
        assert wg.solve_board(board, words).words == ["می\u200cکن", "یک"]
    assert "ئک" in wg.solve_board([["?", "ک"]], words)


def test_set_operations_fold_in_the_left_language():
    words = wg.Dictionary(["Été", "chat"], language="fr")
    assert list(words | wg.Dictionary(["ete", "âne"])) == ["âne", "chat", "ete"]
    assert list(words & ["ETE"]) == list(words - iter(["chât"])) == ["Été"]
    assert words != wg.Dictionary(words)
    with pytest.raises(TypeError):
        words - "chat"


def test_entries_are_stripped_and_never_dropped():
    assert list(wg.Dictionary(["\ufeffdon't\r\n", "", " ice cream ", "42"])) == [
        "42",
        "don't",
        "ice cream",
    ]
    empty = wg.Dictionary([])
    assert (len(empty), empty.has_prefix(""), "" in empty, 7 in empty) == (0, False, False, False)


def test_bad_entries():
    assert len(wg.Dictionary(["é" * 255])) == 1
    for entry, says in ("a" * 256, "255"), ("a" + "\u0301" * 10**5, "255"), ("\ud800", "index 1"):
        with pytest.raises(wg.WordListError, match=says):
            wg.Dictionary(["cat", entry])
    for wrong in "cat", b"cat", None, ["cat", b"dog"]:
        with pytest.raises(TypeError):
            wg.Dictionary(wrong)


def test_built_in_lists():
    small, medium, large = map(wg.Dictionary.english, ["small", "medium", "large"])
    assert (len(small), len(medium), len(large)) == (40_109, 79_520, 254_138)
    assert large.isdisjoint(["bs", "ms", "xs", "kb", "lx", "ln", "csch"])
    assert not small - medium
    assert not medium - large
    assert large is wg.Dictionary.english()
    assert [word for word in large if len(word) == 1] == ["a", "i"]
    with pytest.raises(ValueError, match="medium"):
        wg.Dictionary.english("huge")


def test_built_in_lists_have_everyday_words_and_no_abbreviations(english):
    everyday = {"app", "axe", "bot", "cafe", "donut", "gray", "grey", "intro", "tech"}
    assert everyday <= set(english)
    large = wg.Dictionary.english()
    assert {"offline", "zeroes"} <= set(large)
    assert not large & ["approx", "dept", "etc", "hwy", "km", "mph", "tbsp"]
    assert all(word.isascii() and word.isalpha() and word.islower() for word in large)


def test_the_offensive_list_has_inflections_and_no_everyday_words():
    rude = wg.Dictionary.offensive()
    assert {"shit", "shits", "bitch", "bitches", "crappier", "whoring"} <= set(rude)
    assert {"nance", "nances", "octoroons", "faggy", "gobshite"} <= set(rude)
    assert not rude & ["kill", "hole", "screw", "spit", "welfare", "pansy", "assess", "jigging"]
    assert not rude & ["jew", "muslim", "hajji", "gay", "lesbian", "black", "chinese"]
    assert all(len(word) > 2 and word.isascii() and word.isalpha() for word in rude)


def test_the_notices_are_in_the_package():
    licence = (Path(wg.__file__).parent / "data" / "CUSS-LICENSE.txt").read_text("utf-8")
    assert "Titus Wormer" in licence
    notices = (Path(wg.__file__).parent / "data" / "SCOWL-COPYRIGHT.txt").read_text("utf-8")
    for owner in "Kevin Atkinson", "Princeton", "Ross Beresford", "Benjamin Titze", "Kuenning":
        assert owner in notices
