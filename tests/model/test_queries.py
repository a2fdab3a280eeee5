"""Queries and set operations, against plain Python."""

import collections.abc
import operator
import pickle
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg

IDEOGRAPHS = [chr(0x4E00 + n) for n in range(40)]
# Each has a walk of its own: plain symbols, letters of several characters, and escapes.
ALPHABETS = [[*"ab'"], ["क", "कि", "ते", "a"], [*"aя", *IDEOGRAPHS[:2], IDEOGRAPHS[-1]]]


@st.composite
def cases(draw, wildcards):
    letters = draw(st.sampled_from(ALPHABETS))
    word = st.lists(st.sampled_from(letters), min_size=1, max_size=5).map(tuple)
    words = draw(st.sets(word, max_size=40)) | {tuple(IDEOGRAPHS * ("я" in letters)) or ("a",)}
    asked = draw(st.lists(st.sampled_from([*letters, *wildcards]), max_size=5))
    return words, wg.Dictionary(map("".join, words)), asked


def joined(words):
    return sorted(map("".join, words))


@given(cases(""))
def test_next_letters(case):
    words, dictionary, prefix = case
    size = len(prefix)
    following = {word[size] for word in words if len(word) > size and list(word[:size]) == prefix}
    assert dictionary.next_letters("".join(prefix).upper()) == sorted(following)


@given(cases("?*"))
def test_matching(case):
    words, dictionary, pattern = case
    parts = ({"?": r"\S+ ", "*": r"(\S+ )*"}.get(letter, letter + " ") for letter in pattern)
    fits = re.compile("".join(parts)).fullmatch
    expected = joined(word for word in words if fits(" ".join(word) + " "))
    assert dictionary.matching("".join(pattern).upper()) == expected


@given(cases("?"))
def test_anagrams(case):
    words, dictionary, rack = case
    lacking = {word: Counter(word) - Counter(rack) for word in words}
    fitting = [w for w in words if lacking[w].total() <= rack.count("?") and "'" not in lacking[w]]
    assert dictionary.anagrams(" ".join(rack), partial=True) == joined(fitting)
    assert dictionary.anagrams("".join(rack)) == joined(w for w in fitting if len(w) == len(rack))


def test_long_patterns():
    words = wg.Dictionary(["a" * 255, "a" * 70 + "b"])
    assert words.matching("*a" * 70 + "*b") == ["a" * 70 + "b"]
    assert (words.matching("?" * 255), words.matching("?" * 256)) == (["a" * 255], [])
    assert words.matching("*" * 10**5) == list(words)


SOME_WORDS = st.lists(st.text("abAé'", min_size=1, max_size=4) | st.just("".join(IDEOGRAPHS)))


@given(SOME_WORDS, SOME_WORDS)
def test_set_operations(left, right):
    ours, theirs = (wg.Dictionary(words) for words in (left, right))
    folded = [{word.lower() for word in words} for words in (left, right)]
    spellings = {operator.or_: left + right, operator.xor: left + right}
    for operation in operator.or_, operator.and_, operator.sub, operator.xor:
        kept = operation(*folded)
        expected = wg.Dictionary(w for w in spellings.get(operation, left) if w.lower() in kept)
        for result in operation(ours, theirs), operation(ours, right), operation(set(left), theirs):
            assert list(pickle.loads(pickle.dumps(result))) == list(expected)
            assert sorted(result._core.alphabet()) == sorted(expected._core.alphabet())
            assert wg.solve_board("ab/é?", result) == wg.solve_board("ab/é?", expected)
    for relation in operator.le, operator.lt, operator.ge, operator.gt:
        assert relation(ours, theirs) == relation(set(left), theirs) == relation(*folded)
    assert ours.isdisjoint(right) == folded[0].isdisjoint(folded[1])


def test_a_dictionary_is_a_set_but_equals_only_its_own_kind():
    words = wg.Dictionary(["cat"])
    assert isinstance(words, collections.abc.Set)
    assert words != {"cat"}
    with pytest.raises(TypeError):
        assert words <= ["cat"]


def test_language_codes():
    codes = ["sv", "pt-BR", "DE_de", "zh-Hant-TW"]
    assert [wg.Dictionary([], language=code).language for code in codes] == ["sv", "pt", "de", "zh"]
    assert "manga" not in wg.make_word_search(["många"], language="SV-se", seed=1)
    for code in "swedish", "xx", "", "en-":
        with pytest.raises(ValueError, match="ISO 639-1"):
            wg.Dictionary([], language=code)


def test_common_words():
    common = wg.Dictionary.english("common")
    assert common >= {"oats", "online", "labor", "color", "otters", "cola"}
    assert common.isdisjoint(["hims", "torsi", "deers", "tom", "suicide", "racists", "colour"])
    assert common <= wg.Dictionary.english("medium") - wg.Dictionary.offensive()
    assert wg.Dictionary.english() & ["colour", "organise", "goldenfleece"] <= {
        "colour",
        "organise",
    }
    assert "colour" in wg.Dictionary.english()


def test_dice_for_words(english):
    dice = wg.Dice.for_words(english)
    assert dice == wg.Dice.for_words(list(english))
    assert [len(die) for die in dice.faces] == [6] * 16
    assert "Qu" in sum(wg.Dice.for_words(["quiet", "squad"], side=2).faces, ())
    letters = np.frombuffer("".join(english).encode(), np.uint8) - ord("a")
    drawn = wg.Boards(np.random.default_rng(1).choice(letters, (2000, 4, 4)))
    free, dealt = (wg.score_boards(b, english).word_count for b in (drawn, dice.roll(2000, seed=1)))
    assert np.percentile(dealt, 10) > 1.1 * np.percentile(free, 10)
    assert wg.Dice.for_words(["я"], side=1).faces == (("Я",) * 6,)
    with pytest.raises(ValueError, match="no letters"):
        wg.Dice.for_words(["12"])


def test_only_named_rules_refuse_one_letter_with_no_value():
    with pytest.raises(ValueError, match="'ż' has none"):
        wg.solve_board("żó/łw", ["żółw"], rules="ruzzle")
    assert wg.solve_board("żó/łw", ["żółw"], rules=wg.Rules(letter_values={"w": 4})).score == 4
