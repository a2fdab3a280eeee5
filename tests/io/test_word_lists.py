import bz2
import contextlib
import errno
import gzip
import io
import json
import lzma
import re
import sys
import tarfile
import warnings
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wordgrid as wg

WORDS = ["apple", "don't", "naïve", "null", "word"]


def each(line, header=""):
    return header + "".join(
        line.format(word, 1000 + at, word.upper()) + "\n" for at, word in enumerate(WORDS)
    )


def zipped(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "cat")
    return content.getvalue()


LAYOUTS = {
    "lines": each("{}"),
    "padded": each(" {}\t\u00a0\n"),
    "quoted": each('"{}",,'),
    "count first": each("{}", "5\n"),
    "title and comments": each("{} # seen", "My list, 2019 edition\n#checked\n\n"),
    "fenced": each("{}", "```text\n") + "```",
    "spaces": " ".join(WORDS),
    "semicolons": ";".join(WORDS) + ";",
    "title and one line": "My words\n" + ", ".join(WORDS),
    "one-word title and one line": "Words:\n" + ", ".join(WORDS),
    "full-width commas": "，".join(WORDS),
    "printed list": f"words = {WORDS}",
    "csv mostly empty": each("{},", "word,definition\n").replace("apple,", "apple,a fruit"),
    "csv ids": each("W{1},{0}"),
    "colon counts": each("{}:{}"),
    "json one list": json.dumps({"about": "x", "nouns": WORDS}),
    "json groups": json.dumps({"4": WORDS[3:], "5": WORDS[:3]}),
    "json column": json.dumps({"word": dict(enumerate(WORDS))}),
    "word and count": each("{} {}"),
    "count and word": each("   {1} {0}"),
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
    "csv long cells": each('{},"' + "a note " * 18_000 + '"', "word,note\n"),
    "csv cells of many lines": each(
        '{},"a # b\n\n# c\n""d""\t\n' + "e\n" * 30 + '"', "word,note\n"
    ),
    "csv hash in a cell": each("{1},item # 5,{0}", "n,note,word\n"),
    "tab cells of many lines": each('{}\t"a thing\nor\ntwo\n"'),
    "mixed separators": each("{}\t{}").replace("\t", " ", 1),
    "pronunciations": each("{} K AE1 T").replace("T\n", "T S\napple(2) AE1\n", 1),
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
    "line separator": lambda text: text.replace("\n", "\u2028").encode(),
    "other line ends": lambda text: text.replace("\n", "\x85\u2029\f\v").encode(),
    "utf-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_saving(layout, saved):
    for saving in SAVINGS.values():
        words = wg.Dictionary.from_file(saved(saving(LAYOUTS[layout])))
        assert [word.lower() for word in words] == WORDS


def test_a_line_far_down_a_long_list_is_named(saved):
    with pytest.warns(UserWarning, match="line 9002 .*ice cream"):
        words = wg.Dictionary.from_file(saved("# mine\n" + "cat\n" * 9000 + "ice cream\ndog"))
    assert list(words) == ["cat", "dog"]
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
        ("word,count\n", "no words"),
        ("1\n2\n3\n", "no words"),
        ("<html>\n<body>\nError\n</body>\n</html>", "no words"),
        ("My words\napple pear fig plum", "line 2.*column="),
        ('cat,"' + "a" * 140_000 + '"\ndog,b', "line 1.*limit"),
        ('{"answers": ["cat", "dog"], "guesses": ["emu", "gnu"]}', "column="),
        ("a" * 256, "255"),
        ("2\ncat/SM po:noun\ndog\n", r"\.aff.*inflections=False"),
        (b"cat\ncaf\xe9\n", "line 2 .*encoding="),
        ("cat\n".encode("utf-16-le"), "line 1 is not utf-8 text"),
        (b"\x89PNG\r\n\x1a\n\0", "line 1 is not utf-8 text"),
        (zipped("words.txt"), "unpack an archive"),
        (zipped("xl/workbook.xml"), "save a spreadsheet"),
        (lzma.compress(b"cat"), "unpack an archive"),
        (bz2.compress(b"cat"), "unpack an archive"),
        (gzip.compress(tarfile.TarInfo("words").tobuf(), mtime=0), "unpack an archive"),
        (gzip.compress(b"cat\n", mtime=0)[:-5], "gzip"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_unusable_files_name_the_cause(content, says, saved):
    with pytest.raises(wg.WordListError, match=rf"mine\.txt: .*{says}"):
        wg.Dictionary.from_file(saved(content, "mine.txt"))


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Clue,Solution\nA small pet,cat\nIt barks,dog", True),
        ("#,Clue,Answer\n1,A small pet,cat\n2,It barks,dog", True),
        ("Vocabulary,Definition\ncat,a pet\ndog,it barks", False),
        ("1.\tcat - a pet\n2.\tdog - it barks", True),
        ("•\tcat: a pet\n•\tdog: it barks", True),
        ("#\tword\n1\tcat\n2\tdog", False),
        ("a) cat\nb) dog", True),
        ("CAT PUSS, a pet\nDOG 4 legs and a bark", False),
        ("rank word pos freq\n1 cat noun 100\n2 dog verb 50", False),
        ("word pos\ncat noun\ndog verb", False),
        ("1:cat:50\n2:dog:20", False),
        ("#separator:Semicolon\n#columns:Question;Answer\nA small pet;cat\nIt barks;dog", True),
        ("#deck:Pets\n#separator:tab\n#notetype column:1\nBasic\tcat\tx\nBasic\tdog\ty", True),
    ],
)
def test_the_words_are_found_beside_other_cells(text, phrases, saved):
    words = wg.Dictionary.from_file(saved(text), phrases=phrases)
    assert [word.lower() for word in words] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("text", "phrases", "says"),
    [
        ("Key Term,Definition\ncat,a pet\ndog,it barks", True, "line 1 is taken for a header"),
        ("Word,Short definition\ncat,a pet\ndog,it barks", False, "line 1 is taken for a header"),
        ("My words\n1.\tcat\n2.\tdog", True, "line 1 is taken for a title"),
        ("Pets\n- cat\n- dog", False, "line 1 is taken for a title"),
        ("cat\ndog\nApollo 11", False, "line 3 gives no word"),
        ("cat\ndog\nDNA test", False, "line 3 gives no word"),
        ("ice cream,a dessert\ncat,a pet\ndog,it barks", False, "line 1 gives no word"),
        ("Cats:\ncat\n\nDogs:\ndog", True, "line 4 is taken for a heading"),
    ],
)
def test_an_odd_line_is_named_and_changes_no_other(text, phrases, says, saved):
    with pytest.warns(UserWarning, match=says):
        assert list(wg.Dictionary.from_file(saved(text), phrases=phrases)) == ["cat", "dog"]


@pytest.mark.parametrize("phrases", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "cat, dog, polar bear\ngnu, sea lion, hen",
        "cat, dog, emu,\nfox, gnu, hen,\nowl, pig",
        "1. cat    3. fox\n2. dog    4. gnu",
    ],
)
def test_several_entries_on_each_line_are_refused(text, phrases, saved):
    with pytest.raises(wg.WordListError, match=r"could each be the words|two numbered entries"):
        wg.Dictionary.from_file(saved(text), phrases=phrases)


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


@pytest.mark.parametrize(
    ("text", "words", "says"),
    [
        ("Title here\ncat\nice cream\ndog\nemu, fox\ngnu\n", "cat dog gnu", "line 3.*ice.* 1 more"),
        ("cat\n12\ndog\n", "cat dog", "line 2.*12"),
        ("cat×N\ndog×NV\n", "cat×N dog×NV", "line 1.*cat×N.* 1 more"),
        ("cat\ndog/S\nemu\n", "cat dog/S emu", "line 2.*dog/S"),
        ("cat, 12, dog", "cat dog", "line 1.*12"),
        ("5 cat\n7 ice cream\n6 dog\n", "cat dog", "line 2.*ice cream"),
        ("CAT 5\nICE CREAM 7\nDOG 6\n", "CAT DOG", "line 2.*ICE CREAM"),
        ("ice cream,4\ncat,5\n,6\ndog,7\nemu,1\n", "cat dog emu", "line 1.*ice cream.* 1 more"),
        ("cat\ta pet\ndog\nemu\n", "cat dog emu", "line 2 lacks a tab"),
        ("CAT a pet\nDOG\n", "CAT DOG", "line 2 lacks a definition"),
        ("cat,5\ndog\nemu,6\n", "cat dog emu", "line 2 lacks a comma"),
        ("Pets\ncat,5\ndog,6\n", "cat dog", "line 1 is taken for a title"),
        ("Details,Values\nword,count\ncat,5\ndog,6\n", "cat dog", "line 1 is taken for a title"),
        ("spelling,share\ncat,5\ndog,6\n", "cat dog", "line 1 is taken for a header"),
        ("word,count\ncat,100\ndog,23\nTotal,123\n", "cat dog", "line 4 is taken for a total"),
        ("cat;1.000\ndog;0,5\ntotal;1.000,5\n", "cat dog", "line 3 is taken for a total"),
        ('[{"word": "cat"}, {"word": null, "n": 1}, {"word": "dog"}]', "cat dog", "entry 2"),
        ('[["cat", 1], ["ice cream", 2], ["dog", 3]]', "cat dog", "entry 2.*ice cream"),
        ('{"words": ["cat", "dog"], "more": ["emu"]}', "cat dog", "'more' is not read"),
        ('{"cat": ["pet"], "dog": ["hound"]}', "cat dog", "its keys are read"),
        ('["cat/S", "dog"]', "cat/S dog", "entry 1.*cat/S"),
    ],
)
def test_one_warning_names_the_first_line_that_does_not_fit(text, words, says, saved):
    with pytest.warns(UserWarning, match=says) as warned:
        assert list(wg.Dictionary.from_file(saved(text))) == words.split()
    assert [warning.filename for warning in warned] == [__file__]


@pytest.mark.parametrize("text", ["the,900\ncat,50\ntotal,7\n", "cat,5\ndog,2\nTotal,900\n"])
def test_total_may_be_a_word(text, saved):
    assert "total" in wg.Dictionary.from_file(saved(text))


def test_an_object_keyed_by_word_may_have_the_word_words(saved):
    assert len(wg.Dictionary.from_file(saved('{"words": 5, "cat": 7}'))) == 2


@pytest.mark.parametrize("run", [" ", "\n", "1 ", '"', ',"', " #", "(", "' "])
@pytest.mark.parametrize("text", ["cat\ndog\nemu{}x#y\nfox", "a,1\nb,1{}x\n", "{}7\ncat", "[]{}[]"])
def test_long_runs_do_not_hang(text, run, saved):
    """A pattern that took quadratic time on one of these would run for hours."""
    path = saved(text.format(run * 100_000))
    try:
        with warnings.catch_warnings(action="ignore"):
            words = wg.Dictionary.from_file(path)
    except wg.WordListError as error:
        assert re.search(r"(line|index) \d|column|255 letters|no words|nested", str(error))  # noqa: PT017
    else:
        assert {"a", "cat"} & set(words)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports such a loop in another way")
def test_a_loop_of_links_is_an_os_error(tmp_path):
    (loop := tmp_path / "loop").symlink_to("loop")
    for use in wg.Dictionary.from_file, wg.Dictionary(WORDS).save:
        for path in loop, loop / "words":
            with pytest.raises(OSError, match="loop") as raised:
                use(path)
            assert raised.value.errno == errno.ELOOP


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
        assert all(re.search(".*".join(map(re.escape, word)), text, re.DOTALL) for word in words)
