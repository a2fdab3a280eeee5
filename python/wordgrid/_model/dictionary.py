"""The words of a game."""

import functools
import os
from collections.abc import Iterable, Iterator, Set
from typing import Any, Self, TypeAlias

from .. import _native
from .._arguments import FilePath, text, whole_number, word_iterable
from .._languages import folders
from .._public import public
from .._text import counted

ENGLISH_SIZES = ("common", "small", "medium", "large")


@public
class Dictionary(Set[str]):
    """An immutable set of words, safe to share between threads.

    Case never matters, and `language` adds the folding that a language's word games use.
    Entries are stripped, and blank ones are ignored. Words come out as they were spelled.
    With `phrases=True` an entry loses its spaces and punctuation, so `Red fox` is `Redfox`.

    It has the operators of a set. The other side may be any words, folded in this language.

    >>> words = Dictionary(["Été", "forêt", "chat"], language="fr")
    >>> "ETE" in words, list(words - ["chat"])
    (True, ['Été', 'forêt'])
    """

    __slots__ = ("__weakref__", "_common", "_core", "_refolded")
    _core: _native.Dictionary
    _common: "Dictionary"
    # See `in_language`.
    _refolded: "Dictionary"

    def __init__(
        self, words: Iterable[str], *, language: str | None = None, phrases: bool = False
    ) -> None:
        builder = _native.Builder(language, bool(phrases))
        builder.add_words(word_iterable(words, "a dictionary (see also Dictionary.from_file)"))
        self._core = builder.finish()

    @classmethod
    def _of(cls, core: _native.Dictionary) -> Self:
        dictionary = object.__new__(cls)
        dictionary._core = core
        return dictionary

    @staticmethod
    def english(size: str = "large") -> "Dictionary":
        """Return a built-in English list, made from SCOWL. Each is loaded once.

        `"common"` has the words that a player may fairly be asked to find, fit for a family.
        `"small"` has about 40,000 words, `"medium"` 80,000 and `"large"` 254,000.
        `"large"` has words from The UK Advanced Cryptics Dictionary, Copyright (c) J Ross Beresford
        1993-1999. All Rights Reserved. The notices are in the package's `data/SCOWL-COPYRIGHT.txt`.

        >>> "planets" in Dictionary.english("small")
        True
        """
        if size not in ENGLISH_SIZES:
            raise ValueError(f"size must be one of {', '.join(ENGLISH_SIZES)}, not {size!r}")
        return _compiled(os.path.join(folders.FOLDERS, "en", f"{size}.wgd"))

    @staticmethod
    def for_language(code: str) -> "Dictionary":
        """Return the words for a game in a language, such as `"es"` or `"pt-BR"`, without names.

        English is built in. Another language comes from the Hunspell dictionary on this machine,
        which is read once: in `DICPATH`, in the system's folders, or in LibreOffice's. If there is
        none, a `WordListError` says how to get one.

        >>> Dictionary.for_language("en") == Dictionary.english()
        True
        """
        from .._languages import installed

        tag = _native.tag_of(text(code, "code"))
        if built_in := folders.path_of(tag, "large.wgd"):
            return _compiled(built_in)
        path = installed.find(code)
        return _installed(path, path.stat().st_mtime_ns, tag)

    @staticmethod
    def offensive(language: str | None = "en") -> "Dictionary":
        """Return a built-in list of a language's obscenities and slurs, the default of `avoid=`.

        A language that has no list gets the English one. The lists leave out everyday words that
        can also be rude, and none is complete. They are made from `cuss` and `naughty-words`,
        whose notices are in the package's `data` folder.

        >>> "screw" in Dictionary.offensive(), "mierda" in Dictionary.offensive("es")
        (False, True)
        """
        return _offensive(folders.owner(_native.tag_of(language), "offensive.txt"))

    @classmethod
    def from_file(
        cls,
        path: FilePath,
        *,
        language: str | None = None,
        encoding: str | None = None,
        column: int | str | None = None,
        proper_nouns: bool | None = None,
        phrases: bool = False,
        inflections: bool = True,
    ) -> Self:
        """Read a word list (text, CSV, JSON or Hunspell; gzipped or not) or a compiled file.

        `encoding` is needed only for a file that is neither UTF-8 nor marked as UTF-16.
        `column`, an index from 0 or a header's name, picks the words where several columns could
        be them. A compiled file and Hunspell's know their language, but `language` overrides it.

        `proper_nouns=False` leaves out names and abbreviations, which are told by their capitals,
        unless most of the list is in capitals. That is the default for Hunspell's files alone.

        `phrases=True` reads each line as one entry, without its spaces and punctuation. A Hunspell
        `.dic` with its `.aff` gives all its forms, or with `inflections=False` its stems.

        One `UserWarning` names the first line that does not fit. Raises `WordListError`, which
        names the file and the cause.
        """
        from . import word_sources

        if column is not None and not isinstance(column, str):
            column = whole_number(column, "column")
        options = word_sources.Options(
            language=_native.tag_of(language),
            encoding=encoding,
            column=column,
            proper_nouns=None if proper_nouns is None else bool(proper_nouns),
            phrases=bool(phrases),
            inflections=bool(inflections),
        )
        return cls._of(word_sources.read(os.fspath(path), options))

    def save(self, path: FilePath) -> None:
        """Write the compiled form, which `from_file` loads fastest. The write is atomic."""
        from .._io.writing import write_atomically

        write_atomically(path, self._core.to_bytes())

    @property
    def language(self) -> str | None:
        """The two-letter code of the language, or `None`."""
        return self._core.language

    def common(self) -> "Dictionary":
        """Return those of the words that a player may fairly be asked to find.

        They are frequent in the dictionary's language, and none is offensive or unfit for a family.
        For English they are those of `english("common")`. Any other language needs
        `pip install "wordgrid[languages]"`, or raises `ImportError`.

        >>> list(Dictionary(["cat", "qat"], language="en").common())
        ['cat']
        """
        if (tag := self._core.tag) is None:
            raise ValueError('common words need a language; give one, as in `language="en"`')
        if not hasattr(self, "_common"):
            built_in = folders.path_of(tag, "common.wgd")
            self._common = self & _compiled(built_in) if built_in else self._frequent_and_fit(tag)
        return self._common

    def _frequent_and_fit(self, tag: str) -> "Dictionary":
        from .._languages.frequent import frequent_words, usual_spelling

        unfit = folders.words(tag, "unfit.txt") + folders.words(tag, "names.txt")
        unfit += [*Dictionary.offensive(tag), *self._core.unsuggested()]
        fair = (self & frequent_words(tag)) - unfit
        return Dictionary((usual_spelling(word, tag) for word in fair), language=tag)

    def has_prefix(self, prefix: str) -> bool:
        """Tell whether some word starts with `prefix`."""
        return self._core.has_prefix(text(prefix, "prefix"))

    def starting_with(self, prefix: str) -> list[str]:
        """Return the words that start with `prefix`, alphabetically."""
        return list(self._core.words(text(prefix, "prefix")))

    def next_letters(self, prefix: str) -> list[str]:
        """Return the folded letters that can follow `prefix` in some word, alphabetically.

        >>> Dictionary(["cat", "Cab", "cot"]).next_letters("CA")
        ['b', 't']
        """
        return self._core.next_letters(text(prefix, "prefix"))

    def matching(self, pattern: str) -> list[str]:
        """Return the words that fit, alphabetically. `?` is one letter, and `*` any number.

        >>> Dictionary(["cat", "coat", "cut", "dog"]).matching("c*at")
        ['cat', 'coat']
        """
        return self._core.matching(text(pattern, "pattern"))

    def anagrams(self, letters: str, *, partial: bool = False) -> list[str]:
        """Return the words that use all of `letters`, or with `partial` some, alphabetically.

        No letter is used more often than it is given. `?` is a blank, and spaces do not count.

        >>> words = Dictionary(["at", "eat", "tea", "teat", "tee"])
        >>> words.anagrams("ate"), words.anagrams("et?", partial=True)
        (['eat', 'tea'], ['at', 'eat', 'tea', 'tee'])
        """
        return self._core.anagrams(text(letters, "letters"), bool(partial))

    def __len__(self) -> int:
        return len(self._core)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._core.contains(word)

    def __iter__(self) -> Iterator[str]:
        return self._core.words("")

    def _joined(self) -> Self:
        """Return the entries without their spaces and punctuation."""
        return self._of(self._core.joined())

    def _like(self, other: Iterable[str]) -> _native.Dictionary:
        """Return other words in this language."""
        if isinstance(other, Dictionary) and other._core.tag == self._core.tag:
            return other._core
        return Dictionary(other, language=self._core.tag)._core

    def isdisjoint(self, other: Iterable[str]) -> bool:
        """Tell whether none of `other` is among the words."""
        return self._core.count_shared(self._like(other)) == 0

    # Unlike a plain set's, these operators take any iterable of words, and no other members.
    def __or__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        return self._of(self._core.union(self._like(other)))

    def __and__(self, other: Iterable[str]) -> Self:
        return self._of(self._core.intersection(self._like(other)))

    def __sub__(self, other: Iterable[str]) -> Self:
        return self._of(self._core.difference(self._like(other)))

    def __xor__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        words = self._of(self._like(other))
        return (self - words) | (words - self)

    __ror__, __rxor__ = __or__, __xor__  # type: ignore[assignment]

    def __rand__(self, other: Iterable[str]) -> Self:
        return self._of(self._like(other).intersection(self._core))

    def __rsub__(self, other: Iterable[str]) -> Self:
        return self._of(self._like(other).difference(self._core))

    def __le__(self, other: Set[Any]) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return self._core.count_shared(self._like(other)) == len(self)

    def __ge__(self, other: Set[Any]) -> bool:
        return self._of(self._like(other)) <= self if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Set[Any]) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Set[Any]) -> bool:
        return self >= other and not self <= other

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


@functools.cache
def _compiled(path: str) -> Dictionary:
    # Importing what `from_file` needs would take longer than loading the list.
    with open(path, "rb") as file:
        return Dictionary._of(_native.Dictionary.from_bytes(file.read()))


@functools.lru_cache(maxsize=16)
def _installed(path: FilePath, _changed: int, language: str | None) -> Dictionary:
    return Dictionary.from_file(path, language=language)


@functools.cache
def _offensive(code: str) -> Dictionary:
    return Dictionary(folders.words(code, "offensive.txt"), language=code)


def as_dictionary(words: DictionaryLike) -> Dictionary:
    """Return the dictionary that a `dictionary=` argument stands for."""
    if isinstance(words, Dictionary):
        return words
    return Dictionary.english() if words is None else Dictionary(words)


def in_language(words: Iterable[str], language: str | None, name: str) -> Dictionary:
    """Return the argument `name` as a dictionary that folds as a game in `language` does."""
    language = _native.tag_of(language)
    if not isinstance(words, Dictionary):
        return Dictionary(word_iterable(words, name), language=language)
    if words._core.tag == language:
        return words
    # A loop makes many puzzles from one list, and folding a large one takes longer than each.
    refolded = getattr(words, "_refolded", None)
    if refolded is None or refolded._core.tag != language:
        refolded = words._refolded = Dictionary(words, language=language)
    return refolded


def avoided_words(avoid: Iterable[str] | None, language: str | None) -> Dictionary:
    """Return the dictionary that an `avoid=` argument stands for, in a game's language.

    A phrase is avoided without its spaces and punctuation, as it would stand on a board.
    It is also avoided as written, since a tile such as `c'h` can spell that.
    """
    if avoid is None:
        avoid = Dictionary.offensive(language)
    words = in_language(avoid, language, "avoid")
    return words if words._core.alphabet().isalpha() else words | words._joined()


@functools.cache
def offensive_anywhere() -> Dictionary:
    """Return what a grid in an unknown language avoids, with accents and without.

    Other languages' words of up to three letters are left out, as no grid could avoid them all.
    """
    default, *others = folders.those_with("offensive.txt")
    words = folders.words(default, "offensive.txt")
    for code in others:
        longer = [word for word in folders.words(code, "offensive.txt") if len(word) >= 4]
        words += longer + _native.fold(" ".join(longer), code).split()
    return Dictionary(words)
