"""The words that a language's speakers all know, by the counts of the package `wordfreq`."""

import functools
import unicodedata

from .. import _native
from . import folders

# English words stray into all texts. One that is so many times as frequent there may be known only
# from English, as "mine" is, though it also is a rare word of the language.
STRAY = 10
# A spelling with accents gives way to one that is so many times as frequent. Less than that may be
# just another country's, as "gênero" is to "género".
RARE = 20
# A language's counts also serve a tag that is this close to it, as those of "sh" serve "hr".
CLOSE = 10


@functools.cache
def frequent_words(tag: str) -> dict[str, str]:
    """Return the usual spelling of each word that is one in a million or more, by folded text."""
    elsewhere = _shares(folders.DEFAULT)
    spellings: dict[str, str] = {}
    for word, share in _shares(tag).items():
        if STRAY * share > elsewhere.get(word, 0) and _native.letters_of(word) == word:
            spellings.setdefault(_native.fold(word, tag), word)
    return spellings | {_native.fold(w, tag): w for w in folders.words(tag, "everyday.txt")}


def usual_spelling(listed: str, tag: str) -> str:
    """Return a frequent word as a player expects it.

    Of "publico" and "público", a dictionary shows the first. But many texts leave out accents, so
    the more frequent spelling never wins by having none.
    """
    usual = frequent_words(tag)[_native.fold(listed, tag)]
    if usual.casefold() == listed.casefold() or _accents(usual) < max(_accents(listed), 1):
        return listed
    shares = _shares(tag)
    if _accents(listed) and RARE * shares.get(listed.casefold(), 0) > shares.get(usual, 0):
        return listed
    return usual.capitalize() if listed.istitle() else usual


@functools.cache
def _shares(tag: str) -> dict[str, float]:
    """Return each word's share of all text, the largest first, down to one in a million."""
    try:
        import langcodes
        import wordfreq
    except ImportError:
        raise ImportError(
            'common words in other languages than English need: pip install "wordgrid[languages]"'
        ) from None
    known = list(wordfreq.available_languages("small"))
    counted = langcodes.closest_supported_match(folders.code_of(tag), known, CLOSE)
    if counted is None:
        raise ValueError(f"wordfreq has no counts for {tag!r}, so its common words are not known")
    return wordfreq.get_frequency_dict(counted, "small")


def _accents(word: str) -> int:
    return len(unicodedata.normalize("NFD", word)) - len(unicodedata.normalize("NFC", word))
