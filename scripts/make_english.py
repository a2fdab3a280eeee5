"""Rebuild the built-in English lists from SCOWL 2020.12.07, as Debian's `scowl` installs it.

python scripts/make_english.py /usr/share/dict/scowl /usr/share/doc/scowl/README.gz
"""

import gzip
import re
import sys
import unicodedata
from pathlib import Path

import wordgrid as wg

HERE = Path(__file__).parent
DATA = HERE.parent / "python" / "wordgrid" / "data"
LEVELS = {"small": 35, "medium": 60, "large": 80}
SPELLINGS = "english", "american", "variant_1", "variant_2"
# Only the large list has these.
MORE_SPELLINGS = "british", "british_z", "canadian", "british_variant_1", "canadian_variant_1"
PLAYABLE = re.compile("[a-z]{2,}|a|i")
ACCENT = re.compile("[\u0300-\u036f]")
NOTICES = re.compile("^COPYRIGHT, SOURCES, and CREDITS:.*?(?=\n^FUTURE PLANS:)", re.S | re.M)
PREFACE = """\
The built-in English lists of wordgrid are modified versions of SCOWL 2020.12.07: a selection of its
words, without their accents, in a compiled form. These notices are from SCOWL's README.

"""


def scowl_words(level, folder, spellings=SPELLINGS):
    lists = [path for spelling in spellings for path in folder.glob(f"{spelling}-words.*")]
    texts = [path.read_text(encoding="utf-8") for path in lists if int(path.suffix[1:]) <= level]
    entries = ACCENT.sub("", unicodedata.normalize("NFD", "\n".join(texts))).splitlines()
    return [entry for entry in entries if PLAYABLE.fullmatch(entry)]


def labelled(name, *labels):
    """Return the words of a file in which each line is a label and then some words."""
    rows = map(str.split, (HERE / name).read_text(encoding="utf-8").splitlines())
    return {word for row in rows if row and row[0] in labels for word in row[1:]}


def ship(name, words):
    # Compiled and not compressed, since nearly every program waits for one of these to load.
    words.save(DATA / "languages" / "en" / f"{name}.wgd")
    print(f"{name}: {len(words):,} words")


def main(folder, readme):
    for size, level in LEVELS.items():
        spellings = SPELLINGS + MORE_SPELLINGS * (size == "large")
        smaller = [other for other in LEVELS if LEVELS[other] <= level]
        words = {
            *scowl_words(level, Path(folder), spellings),
            *labelled("clipped_words.txt", *smaller),
        }
        words -= labelled("run_together.txt", "drop") | labelled("symbols.txt", "drop")
        ship(size, wg.Dictionary(words, language="en"))
    notices = NOTICES.search(gzip.decompress(Path(readme).read_bytes()).decode())[0]
    (DATA / "SCOWL-COPYRIGHT.txt").write_text(PREFACE + notices, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
