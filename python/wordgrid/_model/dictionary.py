"""The words of a game."""

import functools
import os
import warnings
import zlib
from collections.abc import Iterable, Iterator
from typing import Self, TypeAlias

from .. import _native
from .._arguments import FilePath, text, whole_number, word_iterable
from .._errors import WordListError
from .._text import counted, letters_of

GZIP = 16 + zlib.MAX_WBITS
ENGLISH_SIZES = ("small", "medium", "large")


class Dictionary:
    """An immutable set of words, safe to share between threads.

    Case never matters, and `language` adds the folding that a language's word games use.
    Entries are stripped, and blank ones are ignored. Words come out as they were spelled.

    >>> words = Dictionary(["Été", "forêt", "chat"], language="fr")
    >>> "ETE" in words, list(words - ["chat"])
    (True, ['Été', 'forêt'])
    """

    __slots__ = ("__weakref__", "_core")
    _core: _native.Dictionary

    def __init__(
        self, words: Iterable[str], *, language: str | None = None, phrases: bool = False
    ) -> None:
        builder = _native.Builder(language)
        words = word_iterable(words, "a dictionary (see also Dictionary.from_file)")
        builder.add_words(map(_without_punctuation, words) if phrases else words)
        self._core = builder.finish()

    @classmethod
    def _of(cls, core: _native.Dictionary) -> Self:
        dictionary = object.__new__(cls)
        dictionary._core = core
        return dictionary

    @staticmethod
    def english(size: str = "large") -> "Dictionary":
        """Return a built-in English list, made from SCOWL. Each is loaded once.

        `"small"` has about 40,000 everyday words, `"medium"` 80,000 and `"large"` 247,000.
        `"large"` has words from The UK Advanced Cryptics Dictionary, Copyright (c) J Ross Beresford
        1993-1999. All Rights Reserved. The notices are in the package's `data/SCOWL-COPYRIGHT.txt`.

        >>> "planets" in Dictionary.english("small")
        True
        """
        if size not in ENGLISH_SIZES:
            raise ValueError(f"size must be one of {', '.join(ENGLISH_SIZES)}, not {size!r}")
        return _built_in(f"english-{size}")

    @staticmethod
    def offensive() -> "Dictionary":
        """Return a built-in list of English obscenities and slurs, for `avoid=`.

        It leaves out everyday words that can also be rude, and no such list is complete.
        It is made from `cuss`, whose notice is in the package's `data/CUSS-LICENSE.txt`.

        >>> "screw" in Dictionary.offensive()
        False
        """
        return _built_in("offensive")

    @classmethod
    def from_file(
        cls,
        path: FilePath,
        *,
        language: str | None = None,
        encoding: str | None = None,
        column: int | str | None = None,
        proper_nouns: bool = True,
        phrases: bool = False,
    ) -> Self:
        """Read a word list (text, CSV, JSON or Hunspell; gzipped or not) or a compiled file.

        `encoding` is needed only for a file that is neither UTF-8 nor marked as UTF-16.
        `column`, an index from 0 or a header's name, picks the words where several columns could
        be them. `proper_nouns=False` leaves out entries with a capital, unless most of the list is
        in capitals. A compiled file keeps its own language, unless `language` names another.

        One `UserWarning` counts the entries that give no word. Raises `WordListError`, which names
        the file and the cause.
        """
        from .._io import files, word_list

        name = os.fspath(path)
        builder = _native.Builder(language)
        if column is not None and not isinstance(column, str):
            column = whole_number(column, "column")
        with files.reading(path, WordListError) as file:
            chunks = files.read_chunks(file)
            if chunks and chunks[0].startswith(_native.COMPILED_MAGIC[:4]):
                compiled = cls._of(_native.Dictionary.from_bytes(b"".join(chunks)))
                letters = compiled._core.alphabet()
                has_phrases = phrases and letters_of(letters) != letters
                if proper_nouns and language in (None, compiled.language) and not has_phrases:
                    return compiled
                language = language or compiled.language
                builder = _native.Builder(language)
                builder.add_words(map(letters_of, compiled) if phrases else compiled)
                loses_nouns = _loses_nouns(compiled, language, proper_nouns)
            else:
                aff = word_list.hunspell.aff_beside(name)
                blocks = list(
                    files.text_blocks(chunks, encoding or (aff.encoding if aff else None))
                )
                chunks.clear()
                loses_nouns = False
                for block in word_list.words(blocks, name, column, phrases, aff):
                    builder.add_lines(block)
                    loses_nouns = loses_nouns or _loses_nouns([block], language, proper_nouns)
                blocks.clear()
            if loses_nouns:
                cause = (
                    "German nouns all have a capital, so they are left out with the proper nouns"
                )
                warnings.warn(f"{name}: {cause}", stacklevel=2)
            if not proper_nouns:
                builder.drop_proper_nouns()
            dictionary = cls._of(builder.finish())
            if not dictionary:
                ending = "" if proper_nouns else " but proper nouns"
                raise WordListError(f"it has no words{ending}")
            return dictionary

    def save(self, path: FilePath) -> None:
        """Write the compiled form, which `from_file` loads fastest. The write is atomic."""
        from .._io import files

        files.write_atomically(path, self._core.to_bytes())

    @property
    def language(self) -> str | None:
        """The code of the language whose folding applies, or `None` for case alone."""
        return self._core.language

    def has_prefix(self, prefix: str) -> bool:
        """Tell whether some word starts with `prefix`."""
        return self._core.has_prefix(text(prefix, "prefix"))

    def starting_with(self, prefix: str) -> list[str]:
        """Return the words that start with `prefix`, alphabetically."""
        return list(self._core.words(text(prefix, "prefix")))

    def __len__(self) -> int:
        return len(self._core)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._core.contains(word)

    def __iter__(self) -> Iterator[str]:
        return self._core.words("")

    def _in_same_language(self, other: Iterable[str]) -> _native.Dictionary:
        if isinstance(other, Dictionary) and other.language == self.language:
            return other._core
        return Dictionary(other, language=self.language)._core

    def __or__(self, other: Iterable[str]) -> Self:
        return self._of(self._core.union(self._in_same_language(other)))

    def __sub__(self, other: Iterable[str]) -> Self:
        return self._of(self._core.select(self._in_same_language(other), in_other=False))

    def __and__(self, other: Iterable[str]) -> Self:
        return self._of(self._core.select(self._in_same_language(other), in_other=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dictionary):
            return NotImplemented
        return self is other or self._core.has_same_words(other._core)

    def __hash__(self) -> int:
        return hash((len(self), self.language))

    def __repr__(self) -> str:
        language = f", language {self.language!r}" if self.language else ""
        return f"<Dictionary of {counted(len(self), 'word')}{language}>"

    def __getstate__(self) -> bytes:
        return self._core.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self._core = _native.Dictionary.from_bytes(state)


DictionaryLike: TypeAlias = Dictionary | Iterable[str] | None


def _without_punctuation(entry: str) -> str:
    # The builder names the place of an entry that is not text.
    return letters_of(entry) if isinstance(entry, str) else entry


def _loses_nouns(texts: Iterable[str], language: str | None, proper_nouns: bool) -> bool:
    """Tell whether leaving out proper nouns also leaves out ordinary nouns in these texts."""
    if proper_nouns or language != "de":
        return False
    return any(word.istitle() for lines in texts for word in lines.split())


@functools.cache
def _built_in(name: str) -> Dictionary:
    # Importing what `from_file` needs would take longer than loading the list.
    path = os.path.join(os.path.dirname(__file__), os.pardir, "data", f"{name}.wgd.gz")
    with open(path, "rb") as file:
        return Dictionary._of(_native.Dictionary.from_bytes(zlib.decompress(file.read(), GZIP)))


def as_dictionary(words: DictionaryLike, language: str | None = None) -> Dictionary:
    """Return the dictionary that a `dictionary=` argument stands for. A list gets `language`."""
    if isinstance(words, Dictionary):
        return words
    return Dictionary.english() if words is None else Dictionary(words, language=language)


def avoided_words(avoid: Iterable[str], language: str | None) -> Dictionary:
    """Return the dictionary that an `avoid=` argument stands for, in a game's language.

    A phrase is avoided without its spaces and punctuation, as it would stand on a board.
    It is also avoided as written, since a tile such as `c'h` can spell that.
    """
    words = (text(word, "each word of avoid") for word in word_iterable(avoid, "avoid"))
    forms = (form for word in words for form in {word, letters_of(word)})
    return Dictionary(forms, language=language)
