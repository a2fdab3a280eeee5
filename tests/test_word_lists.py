import contextlib
import gzip
import json
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid._io import files

WORDS = ["apple", "don't", "naïve", "null", "word"]


def each(line, header=""):
    return header + "".join(
        line.format(word, 1000 + at, word.upper()) + "\n" for at, word in enumerate(WORDS)
    )


LAYOUTS = {
    "lines": each("{}"),
    "padded": each(" {}\t\u00a0\n"),
    "quoted": each('"{}",,'),
    "count first": each("{}", "5\n"),
    "title and comments": each("{} # seen", "My list, 2019 edition\n#checked\n\n") + "ice cream\n",
    "a few definitions": each("{}").replace("apple", "apple\ta red fruit"),
    "fenced": each("{}", "```text\n") + "```",
    "spaces": " ".join(WORDS),
    "semicolons": ";".join(WORDS) + ";",
    "title and one line": "My words\n" + ", ".join(WORDS),
    "one-word title and one line": "Words:\n" + ", ".join(WORDS),
    "wrapped line": ", ".join(WORDS).replace(" word", "\nword"),
    "full-width commas": "，".join(WORDS),
    "printed list": f"words = {WORDS}",
    "printed pairs": "".join(f"{(word, 7)}\n" for word in WORDS),
    "a few capitals defined": each("{2}").replace("E\n", "E a thing\n"),
    "csv mostly empty": each("{},", "word,definition\n").replace("apple,", "apple,a fruit"),
    "csv ids": each("W{1},{0}"),
    "colon counts": each("{}:{}"),
    "json one list": json.dumps({"about": "x", "nouns": WORDS}),
    "json groups": json.dumps({"4": WORDS[3:], "5": WORDS[:3]}),
    "json column": json.dumps({"word": dict(enumerate(WORDS))}),
    "json synonyms": json.dumps({word: ["some", "thing"] for word in WORDS}),
    "word and count": each("{} {}"),
    "count and word": each("   {1} {0}") + "7 ice cream\n",
    "numbered": each("{1}. {0}"),
    "thousands": each("{} 1,234"),
    "csv": each("{},{}"),
    "csv header": each("{1},{0},0.5", "rank,spelling,share\n"),
    "csv title": each("{};1,5", "sep=;\nMy list;\n;\nMot;Fréquence\n"),
    "csv index": each("{1},{0}", ",word\n"),
    "csv odd first count": each("{},{}", "word,count\n").replace("1000", "NaN"),
    "csv no first count": each("{},{}").replace("1000", ""),
    "csv repeated header": each("{},{}", "term,count\n") + "term,count\n",
    "csv definitions": each('{},"a thing, or\ntwo"', "Word,Definition\n"),
    "csv named": each("{},x{}", "word,synonym\n"),
    "tab definitions": each('{}\t"a thing, or two; more'),
    "colon definitions": each("{}: a thing"),
    "capitals": each("{2} thing, small [n -S]"),
    "capitals and one word": each("{2}\tthing{1}"),
    "json": json.dumps(WORDS, indent=1),
    "json object": json.dumps(dict.fromkeys(WORDS, "a thing")),
    "json wrapped": json.dumps({"version": 2, "words": WORDS}),
    "json records": json.dumps([{"n": 1, "text": word} for word in WORDS]),
    "json pairs": json.dumps([[word, 1] for word in WORDS]),
    "json lines": each('{{"word": "{}", "n": {}}}'),
    "json fenced": f"```json\n// mine\n{json.dumps(WORDS)}\n```",
}
SAVINGS = {
    "utf-8": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.rstrip().replace("\n", "\r").encode(),
    "utf-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_saving(layout, saved):
    for saving in SAVINGS.values():
        words = wg.Dictionary.from_file(saved(saving(LAYOUTS[layout])))
        assert [word.lower() for word in words] == WORDS


@pytest.mark.parametrize("layout", ["lines", "csv header", "capitals", "json"])
def test_a_file_of_many_chunks(layout, saved, monkeypatch):
    monkeypatch.setattr(files, "CHUNK", 7)
    monkeypatch.setattr(files, "MAX_UNCHECKED_BYTES", 7)
    for saving in SAVINGS.values():
        assert wg.Dictionary.from_file(saved(saving(LAYOUTS[layout]))) == wg.Dictionary(WORDS)
    with pytest.raises(wg.WordListError, match="line 10 "):
        wg.Dictionary.from_file(saved(b"cat\r\n" * 9 + b"caf\xe9\r\n"))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("cat,chat\ndog,chien\n", "columns 0, 1 could each be the words.*column="),
        ("the quick fox\njumps over dogs\n", "column="),
        ("cat a small, furry\ndog a big, loud\n", "column="),
        ('cat,"a pet\ndog,5\nemu,6\n', "quote"),
        ('["cat",\n"dog",]', "line 2 is not valid JSON"),
        ('["cat", 7]', "index 1"),
        ("[" * 10**5, "nested"),
        ("# nothing\n\n", "no words"),
        ("[]", "no words"),
        ("1\n2\n3\n", "no words"),
        ("<html>\n<body>\nError\n</body>\n</html>", "no words"),
        ("My words\napple pear fig plum", "column="),
        ('{"answers": ["cat", "dog"], "guesses": ["emu", "gnu"]}', "column="),
        ("a" * 256, "255"),
        (b"cat\ncaf\xe9\n", "line 2 .*encoding="),
        ("cat\n".encode("utf-16-le"), "binary.*encoding="),
        (b"PK\x03\x04\xff", "binary"),
        (gzip.compress(b"cat\n")[:-5], "gzip"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_unusable_files_name_the_cause(content, says, saved):
    with pytest.raises(wg.WordListError, match=rf"mine\.txt: .*{says}"):
        wg.Dictionary.from_file(saved(content, "mine.txt"))


def test_column(saved):
    path = saved("English,French\ncat,chat\ndog,chien\n")
    assert list(wg.Dictionary.from_file(path, column="french")) == ["chat", "chien"]
    assert list(wg.Dictionary.from_file(saved("cat a pet\ndog a big pet", "b"), column=0)) == [
        "cat",
        "dog",
    ]
    for missing in 2, "german":
        with pytest.raises(wg.WordListError, match=f"column {missing!r}"):
            wg.Dictionary.from_file(path, column=missing)


def test_a_word_is_no_header_beside_a_definition(saved):
    assert "term" in wg.Dictionary.from_file(saved("term\ta period of time\ncat\ta small feline"))


def test_warnings(saved):
    with pytest.warns(UserWarning, match="inflections"):
        assert list(wg.Dictionary.from_file(saved("2\n\ta note\ncat/SM po:noun\ndog\n"))) == [
            "cat",
            "dog",
        ]
    with pytest.warns(UserWarning, match="left out"):
        assert len(wg.Dictionary.from_file(saved("cat\ndog\nemu, fox\ngnu\n"))) == 3


def test_proper_nouns(saved):
    def common(text):
        return list(wg.Dictionary.from_file(saved(text), proper_nouns=False))

    assert common("Rome\nNASA\nPolish\npolish\n") == ["polish"]
    assert common("CAT\nDOG\nRome\n") == ["CAT", "DOG", "Rome"]


def test_a_gzip_bomb_is_refused(saved):
    with pytest.raises(wg.WordListError, match="512 MiB"):
        wg.Dictionary.from_file(saved(gzip.compress(b"cat\n" * 2**18) * 513))


@settings(max_examples=500, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('ab A1\n\n\t,;:|"#[]{}/', max_size=30), st.sampled_from([None, 0, 1, "a"]))
def test_any_text_gives_its_own_words_or_the_right_error(saved, text, column):
    with contextlib.suppress(wg.WordListError), warnings.catch_warnings(action="ignore"):
        words = wg.Dictionary.from_file(saved(text), column=column)
        assert all(word.replace('"', "") in text.replace('"', "") for word in words)
