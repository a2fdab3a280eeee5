"""A language's words: where they come from, which are common, and which are offensive."""

import pickle
import sys

import pytest
from common import needs_extras

import wordgrid as wg
from wordgrid._languages import folders, frequent

AFF = "SET UTF-8\nKEEPCASE K\nNOSUGGEST !\nSFX S Y 1\nSFX S 0 s .\n"


@pytest.fixture
def installed(saved, tmp_path, monkeypatch):
    """Put a dictionary of some entries where `for_language` looks, and return its path."""
    monkeypatch.setenv("DICPATH", str(tmp_path))

    def install(name, entries, aff=AFF):
        saved(aff, f"{name}.aff")
        return saved("\n".join(["1", *entries.split(), ""]), f"{name}.dic")

    return install


def test_a_language_has_its_forms_and_no_names():
    words = wg.Dictionary.for_language("ES-es")
    assert words.language == "es"
    assert [word in words for word in ("arboles", "Madrid", "ONU", "etc.")] == [True] + [False] * 3
    assert words is wg.Dictionary.for_language("es")


def test_english_is_built_in():
    assert wg.Dictionary.for_language("en-GB") is wg.Dictionary.english()
    assert wg.Dictionary.english().common() == wg.Dictionary.english("common")


def test_a_region_picks_among_dictionaries(installed):
    for name, word in ("nl_BE", "frit"), ("nl_NL", "patat"), ("nl_med", "aorta"), ("nlx", "x"):
        installed(name, word)
    assert list(wg.Dictionary.for_language("nl")) == ["patat"]
    assert list(wg.Dictionary.for_language("nl-be")) == ["frit"]
    with pytest.warns(UserWarning, match=r"nl_NL\.dic stands in"):
        assert list(wg.Dictionary.for_language("nl-SR")) == ["patat"]


@pytest.mark.parametrize(("code", "package"), [("de", "hunspell-de-de"), ("fy", "hunspell-fy")])
def test_a_missing_dictionary_is_asked_for(code, package):
    with pytest.raises(wg.WordListError, match=f"{package}; or put its {code}.dic.*DICPATH"):
        wg.Dictionary.for_language(code)


@pytest.mark.parametrize(
    ("name", "aff", "language"),
    [
        ("fr_FR", AFF, "fr"),
        ("index", f"LANG it_IT\n{AFF}", "it"),
        ("my_words", AFF, None),
        ("fr-classique", AFF, "fr"),
    ],
)
def test_a_hunspell_file_knows_its_language(installed, name, aff, language):
    path = installed(name, "élève Eve", aff)
    words = wg.Dictionary.from_file(path)
    assert (words.language, list(words)) == (language, ["élève"])
    assert wg.Dictionary.from_file(path, language="sv").language == "sv"
    assert "Eve" in wg.Dictionary.from_file(path, proper_nouns=True)


def test_names_and_abbreviations_in_lower_case_are_left_out_too(installed):
    assert list(wg.Dictionary.from_file(installed("es", "casa km juan"))) == ["casa"]


def test_an_empty_aff_does_not_lose_the_forms_in_silence(installed):
    with pytest.raises(wg.WordListError, match="forms need its"):
        wg.Dictionary.from_file(installed("es", "casa/S", aff=""))


def test_entries_of_fixed_case_are_symbols_in_french_alone(installed):
    assert list(wg.Dictionary.from_file(installed("fr", "mol/K mot"))) == ["mot"]
    assert list(wg.Dictionary.from_file(installed("nl", "juli/K"))) == ["juli"]


def test_german_keeps_its_nouns_and_loses_its_names(installed, saved):
    entries = "Haus laufen GmbH Weimar"
    plain = saved(entries.replace(" ", "\n"))
    assert list(wg.Dictionary.from_file(installed("de_DE", f"haus {entries}"))) == [
        "Haus",
        "laufen",
    ]
    assert len(wg.Dictionary.from_file(plain, language="de", proper_nouns=False)) == 2
    assert len(wg.Dictionary.from_file(plain, language="de")) == 4
    capitals = saved("HAUS\nLAUFEN\n")
    assert len(wg.Dictionary.from_file(capitals, language="de", proper_nouns=False)) == 2


@needs_extras
def test_common_words_are_frequent_and_fit():
    words = wg.Dictionary.for_language("es")
    common = words.common()
    assert common < words
    assert {"antes", "árbol", "cantando", "público"} <= set(common)
    assert [word for word in ("zahúrda", "puta") if word in common or word not in words] == []


@needs_extras
def test_what_hunspell_would_not_suggest_is_never_common(installed, tmp_path):
    words = wg.Dictionary.from_file(installed("es", "casa/S mesa/S! casá/!"))
    words.save(tmp_path / "saved")
    copies = [pickle.loads(pickle.dumps(words)), wg.Dictionary.from_file(tmp_path / "saved")]
    copies.append(wg.Dictionary.from_file(tmp_path / "saved", proper_nouns=False))
    for copy in words, words | ["x"], words - ["x"], words & words, *copies:
        assert "mesas" in copy
        assert [word for word in copy.common() if word != "x"] == ["casa", "casas"]


@needs_extras
def test_common_words_have_their_usual_accents():
    words = wg.Dictionary(["tète", "tête", "cœur", "déjà"], language="fr")
    assert list(words.common()) == ["cœur", "déjà", "tête"]
    assert list(wg.Dictionary(["género", "aguá"], language="pt").common()) == ["água", "género"]


@needs_extras
def test_common_says_what_it_lacks(monkeypatch):
    with pytest.raises(ValueError, match="language="):
        wg.Dictionary(["cat"]).common()
    with pytest.raises(ValueError, match="no counts for 'fy'"):
        wg.Dictionary(["kat"], language="fy").common()
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    frequent._shares.cache_clear()
    with pytest.raises(ImportError, match=r"wordgrid\[languages\]"):
        wg.Dictionary(["suns"], language="lv").common()


@pytest.mark.parametrize(
    ("language", "rude", "harmless"),
    [
        ("de", "Arsch Ärsche", "dick"),
        ("es", "cabron cabrones", "negro"),
        ("fr", "salopes encule", "retard"),
        ("it", "cazzo stronzi", "casa"),
        ("nl", "kut hoeren", "kat"),
        ("pl", "kurwa kurwami", "kura"),
        ("pt-BR", "caralho putas", "preto"),
        ("ru", "блядь бляди", "хлеб"),
        ("sv", "fitta fittan", "slut"),
        ("fi", "arses", "kissa"),
    ],
)
def test_offensive_lists_have_inflections(language, rude, harmless):
    words = wg.Dictionary.offensive(language)
    assert [word for word in rude.split() if word not in words] == []
    assert harmless not in words


@pytest.mark.parametrize("language", folders.those_with("everyday.txt"))
def test_no_everyday_word_is_also_left_out(language):
    left_out = folders.words(language, "unfit.txt") + folders.words(language, "names.txt")
    everyday = wg.Dictionary(folders.words(language, "everyday.txt"), language=language)
    assert list(everyday & [*left_out, *wg.Dictionary.offensive(language)]) == []


@pytest.mark.parametrize(
    ("language", "marked", "plain"),
    [
        ("he", "סֵפֶר", "ספר"),
        ("ar", "كِتَابٌ", "كتاب"),
        ("ru", "за́мо̀к", "замок"),
        ("ru", "сѐло", "село"),
    ],
)
def test_learners_marks_get_no_tile(language, marked, plain):
    assert plain in wg.Dictionary([marked], language=language)
    puzzle = wg.make_word_search([marked, plain[0] * 3], language=language, seed=1)
    assert len(puzzle.path(plain)) == len(plain)


def test_marks_that_make_a_letter_stay():
    assert "маи" not in wg.Dictionary(["май"], language="ru")
    assert "سال" not in wg.Dictionary(["سأل"], language="ar")
    assert len(wg.Dictionary(["за́мок", "замо́к"], language="ru-marks")) == 2
