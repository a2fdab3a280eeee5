"""Feeds boards, in any of the forms that people hold them, to the core a chunk at a time."""

import functools
import sys
from collections.abc import Iterable, Iterator, Sized
from itertools import chain
from typing import TYPE_CHECKING, Any

from .. import _native
from .._arguments import Shape, only_column
from .._errors import BoardError
from .._model.board import Board, BoardLike, core_board
from .._model.boards import Boards
from .._progress import Progress, reporter

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Entries of an array or a column that are turned into Python objects at a time.
OBJECTS_AT_ONCE = 1 << 16


def run_batch(
    batch: _native.Batch, boards: Iterable[BoardLike], shape: Shape | None, progress: Progress
) -> Iterator[list[bytes]]:
    """Score all the boards, and yield each chunk's columns."""
    if isinstance(boards, str | Board):
        raise TypeError("boards must be an iterable of boards; for one board, use solve_board")
    boards = only_column(boards, "boards")
    step = _chunk_scorer(batch, boards, shape)
    with reporter(progress, len(boards) if isinstance(boards, Sized) else None) as report:
        while columns := step():
            report(batch.done)
            yield columns


def decode_columns(columns: Iterable[bytes | bytearray]) -> tuple[memoryview, ...]:
    """Return a batch's scores, word counts and longest words' numbers, without copying them."""
    scores, counts, longest = (memoryview(column) for column in columns)
    return scores.cast("q"), counts.cast("q"), longest.cast("I")


def read_board(board: BoardLike, index: int, shape: Shape | None = None) -> _native.Board:
    """Return one board of a batch, or raise an error that names its index."""
    try:
        return board._core if type(board) is Board and not shape else core_board(board, shape)
    except (BoardError, TypeError) as error:
        raise type(error)(f"{_native.board_at(index)}: {error}") from None


def _chunk_scorer(
    batch: _native.Batch, boards: Any, shape: Shape | None
) -> "functools.partial[list[bytes] | None]":
    """Return a function that scores the next chunk of the boards, or gives `None` at their end."""
    if isinstance(boards, Boards):
        if boards:
            read_board(boards[0], 0, shape)  # All have the same shape.
        return functools.partial(batch.score_codes, boards._core)

    # Whoever holds an array has imported NumPy.
    if (numpy := sys.modules.get("numpy")) and isinstance(boards, numpy.ndarray):
        if boards.dtype.kind in "iu":
            raise TypeError("an array of integers has no tiles; use Boards(codes, tiles)")
        if boards.ndim == 0:
            raise TypeError("an array of boards needs an axis; for one board, use solve_board")
        is_text = boards.dtype.kind in "SU" and boards.ndim <= 3 and boards.nbytes > 0
        if is_text and not (hasattr(boards, "mask") and boards.mask.any()):
            return functools.partial(_score_texts, batch, numpy.asarray(boards))
        boards = chain.from_iterable(part.tolist() for part in _parts(boards, boards[:1].size))
    elif hasattr(boards, "to_numpy") and hasattr(boards, "to_list"):
        # A pandas or polars column. Its own iterator can take longer than scoring does.
        boards = chain.from_iterable(part.to_numpy().tolist() for part in _parts(boards, 1))
    read = functools.partial(read_board, shape=shape) if shape else read_board
    return functools.partial(batch.score, iter(boards), read)


def _parts(boards: Any, entries_per_board: int) -> Iterator[Any]:
    step = max(OBJECTS_AT_ONCE // max(entries_per_board, 1), 1)
    by_position = getattr(boards, "iloc", boards)
    return (by_position[start : start + step] for start in range(0, len(boards), step))


def _score_texts(batch: _native.Batch, boards: "NDArray[Any]") -> list[bytes] | None:
    """Score the next chunk of an array of `str` or `bytes`, of any strides and byte order."""
    import numpy as np

    is_ascii = boards.dtype.kind == "S"
    unit = np.dtype("u1" if is_ascii else "u4").newbyteorder(boards.dtype.byteorder)
    width = boards.itemsize // unit.itemsize
    chunk = boards[batch.done : batch.done + batch.chunk_length(width * boards[:1].size)]
    units = np.ascontiguousarray(chunk).reshape(-1).view(unit).astype("<u4", copy=False)
    return batch.score_array(units.tobytes(), width, boards.shape[1:], is_ascii)
