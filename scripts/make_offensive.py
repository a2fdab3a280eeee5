"""Rebuild the offensive lists from the npm packages `cuss` and `naughty-words`, and from `scowl`.

npm pack cuss@2.2.0 naughty-words@1.2.0
python scripts/make_offensive.py cuss-2.2.0.tgz naughty-words-1.2.0.tgz /usr/share/dict/scowl

Each language has its corrections in scripts/offensive. A line there is "add" or "drop", and then
words. "cat/,s,ty" is short for "cat cats catty". Codes after the paths name the only lists to make.
"""

import json
import re
import sys
import tarfile
import textwrap
from pathlib import Path

from make_english import DATA, HERE, LEVELS, labelled, scowl_words

# Phrases are left out, since many are two innocent words, and so are spellings with digits.
SURE = re.compile(r"^  '?([^\W\d_]+)'?: 2,?$", re.M)
IN_CUSS = {"en": ["index"], "es": ["es"], "fr": ["fr"], "it": ["it"], "pt": ["pt", "pt-pt"]}
HEADING = (
    "# Made by scripts/make_offensive.py. The notices of its sources are in the data folder.\n"
)
CUSS_PREFACE = """\
The built-in offensive lists of wordgrid for English, French, Italian, Portuguese and Spanish have a
modified selection of the words of cuss 2.2.0, under the licence below. The English inflections are
from SCOWL, whose notices are in SCOWL-COPYRIGHT.txt.

"""
NAUGHTY_PREFACE = """\
The built-in offensive lists of wordgrid, but for the English one, have a modified selection of the
words of naughty-words 1.2.0, the "List of Dirty, Naughty, Obscene, and Otherwise Bad Words",
(c) Shutterstock, Inc., under the licence below. Words were left out, and others were added.
https://github.com/LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words

"""


def packed(package, name):
    with tarfile.open(package) as archive:
        return archive.extractfile(f"package/{name}").read().decode()


def corrections(code, kind):
    entries = (entry.partition("/") for entry in labelled(f"offensive/{code}.txt", kind))
    return {stem + ending for stem, _, endings in entries for ending in endings.split(",")}


def inflections(word):
    """Return the regular English forms that `word` might have, whether they are real or not."""
    stem = re.sub("(?<=[^aeiou])y$", "i", word.removesuffix("e"))
    endings = ["ed", "ing", "ings", *(["er", "est"] if word.endswith("y") else [])]
    # After one vowel and one consonant, "titing" would be a form of "tite" and not of "tit".
    doubles = re.search("(?<![aeiou])[aeiou][^aeiouwxy]$", word)
    stems = [stem] if not doubles else [word + word[-1], *([word] if len(word) > 4 else [])]
    plural = stem + "es" if re.search("([sxzo]|[cs]h|[^aeiou]y)$", word) else word + "s"
    return {word + "s", plural, *(stem + ending for stem in stems for ending in endings)}


def offensive_words(code, cuss, naughty, scowl_folder):
    rated = "".join(packed(cuss, f"{name}.js") for name in IN_CUSS.get(code, []))
    words = set(SURE.findall(rated)) | corrections(code, "add")
    dropped = corrections(code, "drop")
    if code == "en":
        real = set(scowl_words(LEVELS["large"], Path(scowl_folder)))
        words |= {form for word in words - dropped for form in inflections(word) & real}
    else:
        words |= set(json.loads(packed(naughty, f"{code}.json")))
    return {word.lower() for word in words if word.isalpha()} - dropped


def main(cuss, naughty, scowl_folder, *codes):
    for code in codes or sorted(path.stem for path in HERE.glob("offensive/*.txt")):
        words = sorted(offensive_words(code, cuss, naughty, scowl_folder))
        text = HEADING + textwrap.fill(" ".join(words), 100) + "\n"
        (DATA / "languages" / code / "offensive.txt").write_text(text, encoding="utf-8")
        print(f"{code}: {len(words):,} words")
    notices = {
        "CUSS-LICENSE.txt": CUSS_PREFACE + packed(cuss, "license"),
        "NAUGHTY-WORDS-LICENSE.txt": NAUGHTY_PREFACE + packed(naughty, "LICENSE"),
    }
    for name, text in notices.items():
        (DATA / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
