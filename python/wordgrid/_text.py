"""Small jobs on text that several modules share."""

import re

# Spaces, hyphens and apostrophes, as keyboards and word processors write them.
SEPARATORS = re.compile(r"[\s\-\u00ad\u2010-\u2015'`\u00b4\u2018\u2019\u02bc]")


def letters_of(phrase: str) -> str:
    """Return the part of a phrase that gets tiles: all but spaces, hyphens and apostrophes."""
    return SEPARATORS.sub("", phrase)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 word` or `1,200 words`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
