"""Rebuild the built-in offensive list from the npm package `cuss` 2.2.0 and Debian's `scowl`.

npm pack cuss@2.2.0
python scripts/make_offensive.py cuss-2.2.0.tgz /usr/share/dict/scowl
"""

import re
import sys
import tarfile
from pathlib import Path

from make_english import DATA, LEVELS, labelled, scowl_words, ship

import wordgrid as wg

# Phrases are left out, since many are two innocent words, and so are spellings with digits.
SURE = re.compile("^  ([a-z]+): 2,?$", re.M)
PREFACE = """\
The built-in offensive list of wordgrid is a modified selection of the words of cuss 2.2.0, under
the licence below. Its inflections are from SCOWL, whose notices are in SCOWL-COPYRIGHT.txt.

"""


def corrections(kind):
    return labelled("offensive_corrections.txt", kind)


def inflections(word):
    """Return the regular forms that `word` might have, whether they are real or not."""
    stem = re.sub("(?<=[^aeiou])y$", "i", word.removesuffix("e"))
    endings = ["ed", "ing", "ings", *(["er", "est"] if word.endswith("y") else [])]
    # After one vowel and one consonant, "titing" would be a form of "tite" and not of "tit".
    doubles = re.search("(?<![aeiou])[aeiou][^aeiouwxy]$", word)
    stems = [stem] if not doubles else [word + word[-1], *([word] if len(word) > 4 else [])]
    plural = stem + "es" if re.search("([sxzo]|[cs]h|[^aeiou]y)$", word) else word + "s"
    return {word + "s", plural, *(stem + ending for stem in stems for ending in endings)}


def main(package, scowl_folder):
    with tarfile.open(package) as archive:
        ratings = archive.extractfile("package/index.js").read().decode()
        licence = archive.extractfile("package/license").read().decode()
    dropped, real = corrections("drop"), set(scowl_words(LEVELS["large"], Path(scowl_folder)))
    words = (set(SURE.findall(ratings)) | corrections("add")) - dropped
    words |= {form for word in words for form in inflections(word) & real} - dropped
    ship("offensive", wg.Dictionary(words, language="en"))
    (DATA / "CUSS-LICENSE.txt").write_text(PREFACE + licence, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
