"""Checks on the arguments that several functions share."""

import itertools
import operator
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from . import _native

Item = TypeVar("Item")
Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
FilePath: TypeAlias = str | os.PathLike[str]
Seed: TypeAlias = int | str | None

# One more than the largest score. The core treats it, and all above it, as an overflow.
TOO_MANY_POINTS = 2**63
# In a list of words or tiles that is not a dictionary.
MOST_LISTED = 1 << 22
THREADS_PER_CORE = 4


def whole_number(value: Any, name: str, least: int = 0) -> int:
    """Return an integer of any type as an `int`, or raise an error that names the argument."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {number}")
    return number


def is_frame(value: object) -> bool:
    """Tell whether `value` is a data frame, without importing pandas or polars."""
    return hasattr(value, "to_numpy") and hasattr(type(value), "columns")


def only_column(value: Any, name: str) -> Any:
    """Return the one column of a data frame, or anything else as it is."""
    if not is_frame(value):
        return value
    if (count := len(value.columns)) != 1:
        raise TypeError(f"{name} needs one column, but the frame has {count}; pass frame[name]")
    return value[value.columns[0]]


def word_iterable(words: Iterable[Item], name: str) -> Iterable[Item]:
    """Return `words`, but refuse a single string, which would be read as its letters."""
    if isinstance(words, str | bytes | os.PathLike) or not hasattr(words, "__iter__"):
        raise TypeError(f"{name} must be an iterable of words, such as a list, not {words!r:.60}")
    column: Iterable[Item] = only_column(words, name)
    return column


def listed(items: Iterable[Item], name: str, most: int = MOST_LISTED) -> list[Item]:
    """Return items that may be endless as a list, or raise an error if they are too many."""
    first = list(itertools.islice(items, most + 1))
    if len(first) > most:
        raise ValueError(f"{name} can have at most {most:,} entries")
    return first


def word_list(words: Iterable[str], name: str, most: int = MOST_LISTED) -> list[str]:
    """Return the words as a list, with every one checked to be a string."""
    each = f"each word of {name}"
    return listed((text(word, each) for word in word_iterable(words, name)), name, most)


def text(value: object, name: str) -> str:
    """Return `value`, if it is a string."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value


def thread_count(threads: int | None) -> int:
    """Return `threads`, or for `None` the cores that this process may use.

    Far more threads than cores would gain nothing, and starve the one that listens for Ctrl-C.
    """
    if threads is None:
        return _native.cores()
    wanted = whole_number(threads, "threads", 1)
    # Asking for the cores reads a container's files, which takes longer than a small batch.
    return wanted if wanted <= THREADS_PER_CORE else min(wanted, THREADS_PER_CORE * _native.cores())


def seed_number(seed: Seed) -> int:
    """Return 64 bits for a seed. Stored seeds rely on this, so it must never change."""
    import hashlib

    if seed is None:
        return int.from_bytes(os.urandom(8))
    if not isinstance(seed, str) and not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be an int or a str, not {type(seed).__name__}")
    written = seed if isinstance(seed, str) else str(operator.index(seed))
    return int.from_bytes(hashlib.sha256(written.encode(errors="surrogatepass")).digest()[:8])


@contextmanager
def unpickling(what: str, state: Any, version: int, kind: type[ValueError]) -> Iterator[None]:
    """Check the version of a pickled state, and report any fault in reading it as a `kind`."""
    try:
        if state["version"] != version:
            raise ValueError(f"it has format version {state['version']}; upgrade wordgrid")
        yield
    except (KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise kind(f"the pickled {what} cannot be read: {cause}") from None
