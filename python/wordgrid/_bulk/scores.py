"""Scoring many boards at once, and counting their words."""

import functools
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from .. import _native
from .._arguments import Shape, thread_count
from .._model.board import BoardLike, checked_shape
from .._model.dictionary import DictionaryLike, as_dictionary
from .._model.rules import Rules, as_rules
from .._progress import Progress
from .._public import public
from .._text import counted
from .batch import decode_columns, run_batch

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Integers: TypeAlias = "NDArray[np.int64]"


@public
class Scores:
    """The totals of many boards, in the order of the boards, from `score_boards`."""

    __slots__ = ("_longest", "_numbered", "_score", "_word_count")
    _score: Integers
    _word_count: Integers
    _longest: list[str | None]
    # The longest words stay word numbers until they are asked for.
    _numbered: tuple[_native.Dictionary, memoryview]

    def __init__(self) -> None:
        raise TypeError("Scores come from score_boards")

    @classmethod
    def _of(cls, dictionary: _native.Dictionary, columns: list[bytearray]) -> Self:
        import numpy as np

        scores = object.__new__(cls)
        *totals, longest = decode_columns(columns)
        scores._score, scores._word_count = (np.frombuffer(total, np.int64) for total in totals)
        scores._numbered = dictionary, longest
        return scores

    @property
    def score(self) -> Integers:
        """Each board's score, as a NumPy array."""
        return self._score

    @property
    def word_count(self) -> Integers:
        """Each board's number of words, as a NumPy array."""
        return self._word_count

    @property
    def longest(self) -> list[str | None]:
        """Each board's longest word, or `None` for a board with no word."""
        if not hasattr(self, "_longest"):
            dictionary, numbers = self._numbered
            self._longest = list(map(functools.cache(dictionary.spelling), numbers))
        return self._longest

    def to_dict(self) -> dict[str, Any]:
        """Return `score`, `word_count` and `longest` by name, ready for a data frame."""
        return {"score": self.score, "word_count": self.word_count, "longest": self.longest}

    def __len__(self) -> int:
        return len(self._score)

    def __repr__(self) -> str:
        best = f": best {self._score.max():,}, mean {self._score.mean():,.1f}" if len(self) else ""
        return f"<Scores of {counted(len(self), 'board')}{best}>"

    # NumPy's own pickles do not open in its earlier releases, so the arrays go as bytes.
    def __getstate__(self) -> tuple[bytes, bytes, list[str | None]]:
        score, word_count = (a.astype("<i8").tobytes() for a in (self.score, self.word_count))
        return score, word_count, self.longest

    def __setstate__(self, state: tuple[bytes, bytes, list[str | None]]) -> None:
        import numpy as np

        self._score, self._word_count = (
            np.frombuffer(b, "<i8").astype(np.int64) for b in state[:2]
        )
        self._longest = state[2]


@public
def score_boards(
    boards: Iterable[BoardLike],
    dictionary: DictionaryLike = None,
    *,
    rules: Rules | str = "plain",
    reuse: bool = False,
    shape: Shape | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Scores:
    """Return the score, word count and longest word of each of many boards.

    `boards` is `Boards`, a NumPy array of text, a column of a data frame, or any iterable of
    boards. It is read a chunk at a time, so it may be a generator of millions. `shape` is as for
    `Board`. A bad board's error names its index. `threads=None` uses the cores that the process may
    use. `progress=True` shows a bar, and a function is called with `(done, total)`; `total` is
    `None` for a generator.

    >>> scores = score_boards(["cat/dog", "to/ga"], ["cat", "toga", "goat"])
    >>> scores.score.tolist(), scores.longest
    ([3, 2], ['goat', 'goat'])
    """
    words, shape = as_dictionary(dictionary)._core, None if shape is None else checked_shape(shape)
    batch = _native.Batch(words, as_rules(rules)._core, bool(reuse), thread_count(threads), shape)
    columns = [bytearray(), bytearray(), bytearray()]
    for chunk in run_batch(batch, boards, shape, progress):
        for column, part in zip(columns, chunk, strict=True):
            column += part
    return Scores._of(words, columns)


@public
def count_words(
    boards: Iterable[BoardLike],
    dictionary: DictionaryLike = None,
    *,
    rules: Rules | str = "plain",
    reuse: bool = False,
    shape: Shape | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Counter[str]:
    """Return, for each word that is on any of the boards, the number of boards that have it.

    The arguments are those of `score_boards`.

    >>> count_words(["cat/dog", "to/ga"], ["cat", "goat", "emu"]).most_common()
    [('goat', 2), ('cat', 1)]
    """
    words, shape = as_dictionary(dictionary)._core, None if shape is None else checked_shape(shape)
    batch = _native.Batch(
        words, as_rules(rules)._core, bool(reuse), thread_count(threads), shape, counts_words=True
    )
    for _ in run_batch(batch, boards, shape, progress):
        pass
    return Counter(batch.word_counts())
