"""Entries that are written in any layout, and saved in any usual way, read back as they were."""

import csv
import gzip
import io
import json
import random
import re
import warnings
from pathlib import Path

import pytest

import wordgrid as wg
from wordgrid._io import files, word_list
from wordgrid._io.word_list.layouts import LAYOUTS

# Many are as short as a tile, or look like a total or the name of a column.
WORDS = [
    "a",
    "I",
    "ox",
    "up",
    "cat",
    "owl",
    "sum",
    "ice",
    "total",
    "cream",
    "river",
    "note",
    "word",
    "été",
    "żuk",
    "кот",
    "don't",
]
FILES_OF_EACH = 150
SAVINGS = [
    str.encode,
    lambda text: text.rstrip("\n").encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r").encode(),
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("utf-32"),
    lambda text: gzip.compress(text.encode()),
    lambda text: f"```\n{text}```\n".encode(),
    lambda text: f"\n\n{text}\n\n".encode(),
]


def sentence(rng):
    words = rng.choices(WORDS, k=rng.randint(2, 6))
    if len(words) > 2:
        words[1] += rng.choice(["", "", ",", ";", ":", " -", " 7", " (pl)"])
    return rng.choice([str.lower, str.capitalize])(" ".join(words)) + rng.choice(["", ".", "?"])


def typed(*separators):
    def write(rng, clues):
        start = rng.choice(["", "", "{}. ", "{}) ", "- ", "• "])
        separator = rng.choice(separators)
        top = rng.choice(["", "", "# Week 3\n", "Words:\n"])
        lines = (start.format(n) + separator.join(pair) for n, pair in enumerate(clues.items(), 1))
        return top + rng.choice(["\n", "\n\n"]).join(lines) + "\n", clues

    return write


def table(delimiter):
    def write(rng, clues):
        header, row = rng.choice(
            [
                ([], lambda n, word: [word, clues[word]]),
                ([], lambda n, word: [n, word, clues[word], ""]),
                ([["word", "clue"]], lambda n, word: [word, clues[word]]),
                ([["Question", "Answer"]], lambda n, word: [clues[word], word]),
                ([["Englisch", "Deutsch"]], lambda n, word: [word, clues[word]]),
                ([["id", "hint", "term", "count"]], lambda n, word: [n, clues[word], word, 9 * n]),
            ]
        )
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting)
        writer.writerows([*header, *(row(n, word) for n, word in enumerate(clues, 1))])
        return text.getvalue().replace("\r\n", "\n"), clues

    return write


def without_clues(*lines):
    def write(rng, clues):
        line = rng.choice(lines)
        text = "".join(line.format(word, rng.randint(1, 999)) + "\n" for word in clues)
        return text, dict.fromkeys(clues, "")

    return write


def defined(rng, clues):
    clues = {word.upper() + "S": "a " + clue for word, clue in clues.items()}
    return "".join(f"{word} {clue}\n" for word, clue in clues.items()), clues


def anki(rng, clues):
    rows = (
        f"x{n}#\tBasic\t<b>{word}</b>&nbsp;\t{clues[word]}<br>\t\n" for n, word in enumerate(clues)
    )
    top = "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#tags column:5\n"
    return top + "".join(rows), clues


def as_json(rng, clues):
    records = [{"id": 1, "clue": clue, "word": word} for word, clue in clues.items()]
    data = rng.choice([clues, records, list(clues.items()), {"title": "Pets", "words": records}])
    return json.dumps(data, indent=rng.choice([None, 1])) + "\n", clues


WRITERS = {
    "a tab": table("\t"),
    "a semicolon": table(";"),
    "a comma": table(","),
    "a bar": table("|"),
    "a dash": typed(" - ", " – ", "\xa0-\xa0", " — ", "—", "  --  "),
    "a dash with one space": typed("- ", " -"),
    "a colon": typed(": ", " : "),
    "an equals sign": typed(" = ", "="),
    "a number": without_clues("{} {}", "{1} {0}", "{1} {0} 0.5"),
    "a definition": defined,
    "no separator": without_clues("{}", "{1}. {0}", "{} (pl)"),
    "Anki": anki,
    "JSON": as_json,
}


def read(content, phrases):
    entries = word_list.entries(files.decoded(content), "list", None, phrases, True)
    return {word: clue for words, clue in entries for word in words.split("\n") if word}


def test_every_layout_is_written_here_and_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "word-lists.md").read_text("utf-8")
    table = manual.partition("| separator |")[2].partition("\n\n")[0]
    names = [layout.name for layout in LAYOUTS]
    assert re.findall(r"(?m)^\| (a[^|]*) \|", table) == names == list(WRITERS)[: len(names)]


@pytest.mark.parametrize("phrases", [False, True], ids=["words", "phrases"])
@pytest.mark.parametrize("layout", WRITERS)
def test_entries_read_back(layout, phrases, saved):
    rng = random.Random(layout)
    refused = 0
    for _ in range(0 if phrases and layout == "a definition" else FILES_OF_EACH):
        case = rng.choice([str.lower, str.title, str.upper])
        lengths = rng.choices([1, 1, 2] if phrases else [1], k=rng.choice([3, 5, 12]))
        answers = ["river", *(" ".join(rng.sample(WORDS, length)) for length in lengths)]
        clues = {case(answer): sentence(rng) for answer in rng.sample(answers, len(answers))}
        text, expected = WRITERS[layout](rng, clues)
        content = rng.choice(SAVINGS)(text)
        try:
            with warnings.catch_warnings(action="ignore"):
                got = read(gzip.decompress(content) if content[0] == 0x1F else content, phrases)
                words = wg.Dictionary.from_file(saved(content), phrases=phrases)
        except (wg.WordListError, files.UnreadableError):
            refused += 1
            continue
        assert list(got.items()) == list(expected.items()), text
        assert words == wg.Dictionary(expected, phrases=phrases)
    assert refused <= 0.02 * FILES_OF_EACH


def with_odd_line(line):
    return f"cat - small, furry\nowl - wise, old\n{line}\nemu - tall, fast\n".encode()


def test_a_line_with_no_clue_is_named_and_changes_no_other():
    with pytest.warns(UserWarning, match="line 3 lacks a dash"):
        entries = read(with_odd_line("dog"), True)
    assert (entries["cat"], entries["dog"], entries["emu"]) == ("small, furry", "", "tall, fast")


@pytest.mark.parametrize("line", ["dog: big, loud", "dog,big", "dog\tbig"])
def test_a_line_with_another_separator_is_refused(line):
    with pytest.raises(files.UnreadableError, match="line 3 lacks a dash"):
        read(with_odd_line(line), True)


def test_notes_and_variants_get_no_tile():
    lines = "scissors (pl, f)\tx\n[to] go, went, gone\ty\ncansado/a\tz\n"
    assert list(read(lines.encode(), True)) == ["scissors", "go", "cansado"]
