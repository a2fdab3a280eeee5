"""Hunspell dictionaries: the stems of a `.dic`, and what its `.aff` says about them."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..files import UnreadableError, read_chunks
from .entries import Layout
from .lines import only_word

DIC = re.compile(r"(?i)\.dic(\.gz)?$")
# A stem ends at its flags, or at fields such as `po:noun`.
STEM_END = re.compile(r"(?<!\\)/(\S*)|\t| \w\w:|$")
# PSEUDOROOT is the older name of NEEDAFFIX.
NO_WORD = (b"FORBIDDENWORD", b"NEEDAFFIX", b"PSEUDOROOT", b"ONLYINCOMPOUND")
# One flag in each `FLAG` style. With no style, a flag is a byte.
FLAG = {b"long": rb"..", b"num": rb"[1-9]\d*", b"utf-8": rb".[\x80-\xbf]*"}


class Aff:
    """The encoding that an `.aff` file sets, and the flags that make a stem no word."""

    def __init__(self, content: bytes) -> None:
        lines = map(bytes.split, content.removeprefix(b"\xef\xbb\xbf").splitlines())
        pairs = [(line[0], line[1]) for line in lines if len(line) > 1]
        settings = dict(pairs)
        name = settings.get(b"SET", b"utf-8").decode("latin-1")
        self.encoding = re.sub(r"(?i)^microsoft-|-2533$", "", name)
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError):
            raise UnreadableError(f"its .aff sets the unknown encoding {name!r:.40}") from None
        self._flags = re.compile(FLAG.get(settings.get(b"FLAG", b"").lower(), b".")).findall
        self._no_word = {flag for key in NO_WORD for flag in self._flags(settings.get(key, b""))}
        # The first AF line is a count, so the aliases are numbered from 1.
        aliases = (flags for key, flags in pairs if key == b"AF")
        self._aliases = {str(at): self._has_no_word_flag(flags) for at, flags in enumerate(aliases)}

    def _has_no_word_flag(self, flags: bytes) -> bool:
        return not self._no_word.isdisjoint(self._flags(flags))

    def rules_out(self, flags: str) -> bool:
        """Tell whether a stem with these flags, or this alias, is no word by itself."""
        if self._aliases:
            return self._aliases.get(flags, False)
        return self._has_no_word_flag(flags.encode(self.encoding, "replace"))


def aff_beside(name: str) -> Aff | None:
    """Return the `.aff` that belongs to a `.dic`, if there is one."""
    for path in (Path(DIC.sub(ending, name)) for ending in (".aff", ".AFF", ".aff.gz")):
        if DIC.search(name) and path.is_file():
            with path.open("rb") as file:
                return Aff(b"".join(read_chunks(file)))
    return None


def layout(lines: Iterable[str], aff: Aff | None) -> Layout:
    """Return the layout of the lines after the count. A tab or a slash starts a comment."""

    def stem_of(line: str) -> str | None:
        stem, flags, _ = STEM_END.split(line, maxsplit=1)
        if not stem or (aff and flags and aff.rules_out(flags)):
            return None
        return only_word(stem.replace("\\/", "/"))

    note = "it is a Hunspell dictionary of stems, so inflections are missing"
    return Layout(lines, stem_of, note=note)
