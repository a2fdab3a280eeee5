"""Hunspell dictionaries: finding a `.dic`'s `.aff` and their encoding. The core makes the forms."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path

from ... import _native
from ..files import UnreadableError, read_chunks
from .entries import Layout
from .lines import only_word

DIC = re.compile(r"(?i)\.dic(\.gz)?$")
# A stem ends at its flags, or at fields such as `po:noun`.
STEM_END = re.compile(r"(?<!\\)/|\t| \w\w:")
FLAGS = re.compile(r"[^\t/]+(?<!\\)/")
SET = re.compile(rb"(?:^|[\r\n]|^\xef\xbb\xbf)[ \t]*+SET[ \t]++(\S+)")


def aff_beside(name: str) -> bytes | None:
    """Return the content of the `.aff` that belongs to a `.dic`, if there is one."""
    for path in (Path(DIC.sub(ending, name)) for ending in (".aff", ".AFF", ".aff.gz")):
        if DIC.search(name) and path.is_file():
            with path.open("rb") as file:
                return b"".join(read_chunks(file))
    return None


def add(
    builder: _native.Builder,
    dic: bytes,
    aff: bytes,
    encoding: str | None,
    inflections: bool,
) -> None:
    """Fill a builder with the forms of a dictionary, or with its stems."""
    codec = codecs.lookup(encoding or _encoding(dic, aff)).name
    table = None if codec.startswith("utf-8") else list(bytes(range(256)).decode(codec, "replace"))
    if table and len(table) != 256:
        raise UnreadableError(
            f"Hunspell's files are in UTF-8 or a code of single bytes, not {codec}"
        )
    builder.add_hunspell(dic, aff, table, inflections)


def _encoding(dic: bytes, aff: bytes) -> str:
    if not (setting := SET.search(aff)):
        # Hunspell's default is ISO8859-1, but people leave `SET` out of files in UTF-8 too.
        return "utf-8" if dic.decode(errors="ignore").encode() == dic else "iso8859-1"
    name = setting[1].decode("latin-1")
    encoding = re.sub(r"(?i)^microsoft-|-2533$", "", name)
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        line = len(aff[: setting.end()].splitlines())
        raise UnreadableError(
            f"line {line} of its .aff: the encoding {name!r:.40} is unknown"
        ) from None
    return encoding


def layout(lines: Iterable[str], inflections: bool) -> Layout:
    """Return the layout of a `.dic` with no `.aff`. A tab or a slash starts a comment."""

    def stem_of(line: str) -> str | None:
        if inflections and FLAGS.match(line):
            raise UnreadableError(
                "it is a Hunspell dictionary, whose forms need its .aff beside it; "
                "`inflections=False` reads its stems"
            )
        stem = STEM_END.split(line, maxsplit=1)[0]
        return only_word(stem.replace("\\/", "/")) if stem else None

    return Layout(lines, stem_of)
