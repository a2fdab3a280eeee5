"""Rebuild the built-in English lists from SCOWL 2020.12.07, as Debian's `scowl` installs it.

python scripts/make_english.py /usr/share/dict/scowl /usr/share/doc/scowl/copyright
"""

import gzip
import re
import shutil
import sys
import tempfile
from pathlib import Path

import wordgrid as wg

DATA = Path(__file__).parent.parent / "python" / "wordgrid" / "data"
LEVELS = {"small": 35, "medium": 60, "large": 80}
PLAYABLE = re.compile(rb"[a-z]{2,}|a|i")


def words_up_to(level, folder):
    lists = [*folder.glob("english-words.*"), *folder.glob("american-words.*")]
    chosen = [path for path in lists if int(path.suffix[1:]) <= level]
    entries = {entry for path in chosen for entry in path.read_bytes().splitlines()}
    return [entry.decode() for entry in entries if PLAYABLE.fullmatch(entry)]


def main(folder, notices):
    for size, level in LEVELS.items():
        words = wg.Dictionary(words_up_to(level, Path(folder)), language="en")
        # Compiled, since nearly every program waits for one of these to load.
        with tempfile.TemporaryDirectory() as scratch:
            words.save(compiled := Path(scratch, size))
            content = gzip.compress(compiled.read_bytes(), mtime=0)
        (DATA / f"english-{size}.wgd.gz").write_bytes(content)
        print(f"{size}: {len(words):,} words")
    shutil.copyfile(notices, DATA / "SCOWL-COPYRIGHT.txt")


if __name__ == "__main__":
    main(*sys.argv[1:])
