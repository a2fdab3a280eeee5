"""Hunspell dictionaries: a `.dic`'s `.aff`, language and encoding. The core makes the forms."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ... import _native
from ..._languages import folders
from .. import files
from ..files import UnreadableError
from .entries import Row

DIC = re.compile(r"(?i)\.dic(\.gz)?$")
TAGGED = re.compile(r"\w\w(\.|[-_]([A-Za-z]{2}|[A-Z]{3}|[A-Z][a-z]{3}|\d{3})[-_.])")
FLAGS = re.compile(r"(?m)^[^\t/#\n]++(?<!\\)/")
# A stem ends at its flags, or at fields such as `po:noun`.
STEM_END = re.compile(r"(?<!\\)/|\t| \w\w:")
LINE_START = rb"(?:^|[\r\n]|^\xef\xbb\xbf)[ \t]*+"
SET = re.compile(LINE_START + rb"SET[ \t]++(\S+)")
LANG = re.compile(LINE_START + rb"LANG[ \t]++([A-Za-z]+)")


def aff_beside(name: str) -> Path | None:
    """Return the `.aff` that belongs to a `.dic`, if there is one that is not empty."""
    paths = (Path(DIC.sub(ending, name)) for ending in (".aff", ".AFF", ".aff.gz"))
    filled = (path for path in paths if path.is_file() and path.stat().st_size)
    return next(filled, None) if DIC.search(name) else None


def language_of(name: str, aff: bytes = b"") -> str | None:
    """Return the language that an `.aff` names, or else that a name such as `fr_FR.dic` does."""
    codes = [code.decode() for code in LANG.findall(_narrowed(aff, "utf-8"))]
    start = re.split("[-_.]", Path(name).name)[0]
    # So `my_words.dic` is not Burmese, but `fr-classique.dic` is French.
    if TAGGED.match(Path(name).name) or (len(start) == 2 and folders.path_of(start, "labels.toml")):
        codes.append(start)
    for code in codes:
        with suppress(ValueError):
            return _native.tag_of(code)
    return None


def for_core(dic: bytes, aff: bytes, encoding: str | None) -> tuple[bytes, bytes, list[str] | None]:
    """Return both files, and the character of each byte unless they are in UTF-8."""
    codec = codecs.lookup(encoding or _encoding(_narrowed(aff, "utf-8"))).name
    # A file that was saved as UTF-16 comes to the core as UTF-8.
    codec = "utf-8" if codec.startswith("utf") else codec
    table = None if codec == "utf-8" else list(bytes(range(256)).decode(codec, "replace"))
    if table and len(table) != 256:
        raise UnreadableError(f"Hunspell's files are in UTF-8 or in single bytes, not {codec}")
    return _narrowed(dic, codec), _narrowed(aff, codec), table


def _narrowed(content: bytes, codec: str) -> bytes:
    """Return a file as it is, since its flags may be any bytes, unless it is marked as UTF-16."""
    is_wide = files.marked_encoding(content) != "utf-8"
    return files.decoded(content).encode(codec) if is_wide else content


def _encoding(aff: bytes) -> str:
    setting = SET.search(aff)
    name = setting[1].decode("latin-1") if setting else "utf-8"
    encoding = re.sub(r"(?i)^microsoft-|-2533$", "", name)
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        line = len(aff[: setting.end() if setting else 0].splitlines())
        raise UnreadableError(
            f"line {line} of its .aff: the encoding {name!r:.40} is unknown"
        ) from None
    return encoding


def stems(text: str, inflections: bool) -> Iterator[Row]:
    """Yield the stems of a `.dic` with no `.aff`. A tab, a slash or `#` starts a comment."""
    if inflections and FLAGS.search(text):
        raise UnreadableError(
            "it is a Hunspell dictionary, whose forms need its .aff beside it; "
            "`inflections=False` reads its stems"
        )
    for number, line in enumerate(text.split("\n"), 1):
        if (stem := STEM_END.split(line, maxsplit=1)[0].strip()) and not stem.startswith("#"):
            yield Row(number, [stem.replace("\\/", "/")])
