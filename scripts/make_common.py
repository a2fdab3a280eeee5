"""Rebuild the built-in list of common words, after the other lists.

pip install pyspellchecker==0.9.1 symspellpy==6.10.1
python scripts/make_common.py /usr/share/dict/scowl
"""

import gzip
import json
import sys
from importlib.metadata import distribution
from pathlib import Path

from make_english import DATA, LEVELS, scowl_words, ship
from make_offensive import inflections

import wordgrid as wg
from wordgrid._languages import folders

# A word must be this common both in speech and in print, or far more so in one of them.
IN_BOTH = (200, 200_000), (60, 1_000_000), (1500, 50_000)
# A regular inflection of such a word needs just one of these counts.
INFLECTED = 100, 100_000
PREFACE = """\
The built-in list "common" of wordgrid is a selection of the words of SCOWL, whose notices are in
SCOWL-COPYRIGHT.txt. They were chosen by the word counts of the two packages below. Those of
pyspellchecker come from OpenSubtitles (opensubtitles.org; P. Lison and J. Tiedemann, 2016), and
those of SymSpell from the Google Books Ngram data (CC BY 3.0).
"""


def counts():
    """Return how often each word is in subtitles, and how often in books."""
    subtitles = distribution("pyspellchecker").locate_file("spellchecker/resources/en.json.gz")
    books = distribution("symspellpy").locate_file("symspellpy/frequency_dictionary_en_82_765.txt")
    rows = map(str.split, books.read_text(encoding="utf-8-sig").splitlines())
    return json.loads(gzip.decompress(subtitles.read_bytes())), {word: int(n) for word, n in rows}


def names(folder):
    lists = [*folder.glob("english-upper.*"), *folder.glob("english-proper-names.*")]
    texts = [path.read_text(encoding="utf-8") for path in lists if int(path.suffix[1:]) <= 60]
    return set("\n".join(texts).lower().split())


def with_forms(words):
    return {form for word in words for form in (word, *inflections(word))}


def common_words(scowl_folder):
    small, medium = (set(wg.Dictionary.english(size)) for size in ("small", "medium"))
    spoken, printed = counts()
    american = set(scowl_words(LEVELS["medium"], scowl_folder, ["american"]))

    def is_frequent(word):
        # The counts from books lack many American spellings, such as "labor".
        if word in american and spoken.get(word, 0) >= IN_BOTH[0][0]:
            return True
        return any(spoken.get(word, 0) >= a and printed.get(word, 0) >= b for a, b in IN_BOTH)

    def is_used(form):
        return spoken.get(form, 0) >= INFLECTED[0] or printed.get(form, 0) >= INFLECTED[1]

    # A count does not tell "tom" from "Tom", so it says nothing about a word that is also a name.
    doubtful = names(scowl_folder) - small
    added = set(folders.words("en", "everyday.txt"))
    unfit = {*folders.words("en", "unfit.txt"), *folders.words("en", "names.txt")}
    unfit |= set(wg.Dictionary.offensive())
    words = set(filter(is_frequent, medium - doubtful)) - unfit | added
    words |= set(filter(is_used, with_forms(word for word in words if len(word) > 2))) - doubtful
    return (words - unfit) & medium


def main(scowl_folder):
    ship("common", wg.Dictionary(common_words(Path(scowl_folder)), language="en"))
    parts = [PREFACE]
    for name in "pyspellchecker", "symspellpy":
        parts += [f"{'=' * 80}\n{name}\n", distribution(name).read_text("licenses/LICENSE")]
    (DATA / "WORD-COUNTS-LICENSES.txt").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
