"""Many boards of one shape, in one array."""

import operator
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

from .. import _native
from .._arguments import Shape, unpickling, word_list
from .._errors import BoardError
from .._public import public
from .board import Board, checked_shape

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

STATE_VERSION = 1
# The most tiles, and so the most faces that dice can have.
MAX_FACES = 1 << 24
MOST_IN_NOTEBOOK = 6


@public
class Boards(Sequence[Board]):
    """An immutable sequence of boards of one shape, with no Python object for each.

    `codes` is an integer array `(n, rows, columns)` of indices into `tiles`, and is copied.
    `board_options` are those of `Board`, for every board; with `shape=`, `codes` may be
    `(n, cells)`. An index gives a `Board`. A slice, a mask or an array of indices gives `Boards`.
    Two `Boards` are equal if their boards are.

    >>> boards = Boards([[[0, 1], [2, 3]], [[3, 3], [1, 0]]], ["a", "t", "qu", "."])
    >>> boards[0], boards[[False, True]].texts()
    (Board('at/[qu].'), ['../ta'])
    """

    __slots__ = ("_codes", "_core", "_frame", "_tiles")
    # Indices into `_tiles`, little-endian and as narrow as can be. `_core` and `codes` share them.
    _codes: bytes
    _core: _native.Boards
    # A board of any tiles, with the shape and the options of them all.
    _frame: Board
    _tiles: tuple[str, ...]

    def __init__(
        self,
        codes: "ArrayLike",
        tiles: Iterable[str] = "abcdefghijklmnopqrstuvwxyz",
        **board_options: Any,
    ) -> None:
        import numpy as np

        if hasattr(codes, "mask") and np.ma.is_masked(codes):
            raise BoardError("some codes are masked; fill them with the code of a hole")
        array, tiles = np.asarray(codes), _checked_tiles(tiles)
        if array.dtype.kind not in "iu" and array.size:
            raise TypeError(f"codes must be an array of integers, not of {array.dtype}")
        frame = frame_of(_board_shape(array.shape, board_options.pop("shape", None)), board_options)
        _check_range(array, len(tiles))
        self._set(array.astype(_code_type(tiles), copy=False).tobytes(), tiles, frame)

    def _set(self, codes: bytes, tiles: tuple[str, ...], frame: Board) -> None:
        self._core = _native.Boards(codes, tiles, frame._core)
        self._codes, self._tiles, self._frame = codes, tiles, frame

    @classmethod
    def _of(cls, codes: bytes, tiles: tuple[str, ...], frame: Board) -> Self:
        boards = object.__new__(cls)
        boards._set(codes, tiles, frame)
        return boards

    @property
    def codes(self) -> "NDArray[np.unsignedinteger[Any]]":
        """A read-only array `(n, rows, columns)` of indices into `tiles`; `uint8` if they fit."""
        import numpy as np

        return np.frombuffer(self._codes, _code_type(self._tiles)).reshape(-1, *self._frame.shape)

    @property
    def tiles(self) -> tuple[str, ...]:
        """The tile that each code stands for."""
        return self._tiles

    def texts(self) -> list[str]:
        """Return each board's tiles as one line that `Board` reads back. Options are left out."""
        return self._core.texts()

    def __len__(self) -> int:
        return len(self._core)

    def __iter__(self) -> Iterator[Board]:
        return map(Board._of, map(self._core.board, range(len(self))))

    @overload
    def __getitem__(self, key: "int | np.integer[Any]") -> Board: ...
    @overload
    def __getitem__(self, key: "slice | Sequence[int] | NDArray[Any]") -> Self: ...
    def __getitem__(self, key: Any) -> Board | Self:
        if isinstance(key, SupportsIndex) and not getattr(key, "ndim", 0):
            index = operator.index(key)
            if not -len(self) <= index < len(self):
                raise IndexError(f"index {index} is out of range for {len(self):,} boards")
            return Board._of(self._core.board(index % len(self)))
        chosen = self.codes[key if isinstance(key, slice) else _selection(key, len(self))]
        return self._of(chosen.tobytes(), self._tiles, self._frame)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Boards):
            return NotImplemented
        return self._core.has_same_boards(other._core)

    def __hash__(self) -> int:
        return hash((len(self), self[0], self[-1]) if self else ())

    def __repr__(self) -> str:
        rows, columns = self._frame.shape
        options = ", ".join(self._frame._options())
        ending = f", with options {options}" if options else ""
        return f"<Boards: {len(self):,} of {rows}x{columns} tiles{ending}>"

    def _repr_html_(self) -> str:
        from html import escape

        shown = min(len(self), MOST_IN_NOTEBOOK)
        pictures = " ".join(self[index]._repr_html_() for index in range(shown))
        note = f". The first {shown} are shown." if shown < len(self) else ""
        return f"<div><p>{escape(repr(self)[1:-1])}{note}</p><div>{pictures}</div></div>"

    # NumPy's own pickles do not open in its earlier releases, so the codes go as bytes.
    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": STATE_VERSION,
            "shape": (len(self), *self._frame.shape),
            "tiles": self._tiles,
            "code_type": _code_type(self._tiles),
            "codes": self._codes,
            "options": self._frame._options(),
        }

    def __setstate__(self, state: Any) -> None:
        import numpy as np

        with unpickling("boards", state, STATE_VERSION, BoardError):
            codes = np.frombuffer(state["codes"], state["code_type"]).reshape(state["shape"])
            Boards.__init__(self, codes, state["tiles"], **state["options"])


def frame_of(shape: Shape, options: dict[str, Any]) -> Board:
    """Return a board with this shape and these options. Its tiles mean nothing."""
    rows, columns = shape
    return Board(Board._of(_native.Board.unpack("a" * (rows * columns), shape)), **options)


def _code_type(tiles: Sequence[str]) -> str:
    return f"<u{_native.Boards.code_size(len(tiles))}"


def _checked_tiles(tiles: Iterable[str]) -> tuple[str, ...]:
    if isinstance(tiles, Set):
        raise TypeError("tiles must be in an order, so not a set")
    if not isinstance(tiles, str):
        return tuple(str(tile).replace("/", "|") for tile in word_list(tiles, "tiles", MAX_FACES))
    if any(map(str.isspace, tiles)):
        raise BoardError(
            'tiles has white space; give letters alone, or a list, with "." for a hole'
        )
    return tuple(_native.Boards.letters(tiles))


def _board_shape(axes: tuple[int, ...], wanted: Shape | None) -> Shape:
    """Return the shape of each board in an array of codes with these axes."""
    if wanted is not None:
        rows, columns = checked_shape(wanted)
        if axes[1:] not in ((rows, columns), (rows * columns,)):
            raise BoardError(f"the shape is {rows}x{columns}, but codes has the shape {axes}")
        return rows, columns
    if len(axes) != 3:
        raise BoardError(f"codes must be (n, rows, columns), or (n, cells) with shape=, not {axes}")
    return checked_shape(axes[1:])


def _check_range(codes: "NDArray[Any]", tile_count: int) -> None:
    if codes.size and not 0 <= int(codes.min()) <= int(codes.max()) < tile_count:
        first = int(((codes < 0) | (codes >= tile_count)).argmax())
        raise BoardError(
            f"{_native.board_at(first // codes[0].size)}: the code {codes.flat[first]} is out of "
            f"range for {tile_count} tiles"
        )


def _selection(key: Any, count: int) -> "NDArray[Any]":
    """Return a mask or indices that choose among `count` boards, as an array."""
    import numpy as np

    array = np.asarray(key)
    is_mask = array.dtype.kind == "b"
    if isinstance(key, tuple) or array.ndim != 1 or (array.size and array.dtype.kind not in "biu"):
        raise TypeError(
            f"boards are chosen by an index, a slice, a mask or a list of indices, not {key!r:.60}"
        )
    if is_mask and len(array) != count:
        raise IndexError(f"the mask has {len(array):,} entries, but there are {count:,} boards")
    return array if array.size else array.astype(int)
