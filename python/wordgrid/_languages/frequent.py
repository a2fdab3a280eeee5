"""The words that a language's speakers all know, by the counts of the package `wordfreq`."""

from .. import _native
from . import folders

# English words stray into all texts. One that is so many times more frequent there may be known
# only from English, as "pie" is, though it also is a rare word of the language.
STRAY = 10
# A language's list also serves a tag that is this close to it, as "sh" serves "hr".
CLOSE = 10


def frequent_words(tag: str) -> list[str]:
    """Return the words that make up one in a million or more, each in its most usual spelling."""
    try:
        import langcodes
        import wordfreq
    except ImportError:
        raise ImportError(
            f'the common words of {tag!r} need word counts: pip install "wordgrid[languages]"'
        ) from None
    known = list(wordfreq.available_languages("small"))
    counted = langcodes.closest_supported_match(folders.code_of(tag), known, CLOSE)
    if counted is None:
        raise ValueError(f"wordfreq has no counts for {tag!r}, so its common words are not known")
    elsewhere = wordfreq.get_frequency_dict(folders.DEFAULT, "small")
    spellings: dict[str, str] = {}
    # The small lists stop at one in a million, and start with the most frequent word.
    for word, share in wordfreq.get_frequency_dict(counted, "small").items():
        if STRAY * share > elsewhere.get(word, 0):
            spellings.setdefault(_native.fold(word, tag), word)
    return list(spellings.values())
