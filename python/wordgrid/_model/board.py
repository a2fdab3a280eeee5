"""Tiles on a grid."""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Self, TypeAlias, cast

from .. import _native
from .._arguments import (
    TOO_MANY_POINTS,
    Cell,
    FilePath,
    Shape,
    is_frame,
    text,
    unpickling,
    whole_number,
)
from .._errors import BoardError
from .._public import public

BoardLike: TypeAlias = "Board | str | Iterable[str | Iterable[str]]"

# Of the pickled state. Version 1 was the tuple `(text, diagonals, wrap, bonuses)`.
STATE_VERSION = 2
DEFAULT_OPTIONS = {"diagonals": True, "wrap": False, "straight": False, "bonuses": {}, "values": {}}

LISTS = list, tuple


@public
class Board:
    """An immutable grid of tiles.

    `tiles` is text, JSON, or rows, each text or a list of tiles. `.` is a hole, `?` a blank,
    and `[th]` a tile of several letters. `[a|e]` is either text, `[re-]` only starts a word, and
    `[-ing]` only ends one. Letters with no rows make a square, or else `shape`.

    `diagonals=False` leaves four neighbours, `wrap=True` joins opposite edges, and with
    `straight=True` a path keeps the direction of its first step. `bonuses` maps `(row, column)`,
    from 0, to `"DL"`, `"TL"`, `"DW"`, `"TW"`, or one of each kind, as `"DL+DW"`. `values` maps
    cells to what their tiles are worth, in place of their letters' values. A copy of another
    `Board` keeps those of its options that are not given. `board[row, column]` is one tile.

    >>> Board("ca[th]/d.g").tiles
    (('c', 'a', 'th'), ('d', '.', 'g'))
    >>> Board("perslatgsineters") == Board(["pers", "latg", "sine", "ters"])
    True
    """

    __slots__ = ("_core", "_tiles")
    _core: _native.Board
    _tiles: tuple[tuple[str, ...], ...]

    def __init__(
        self,
        tiles: BoardLike,
        *,
        shape: Shape | None = None,
        diagonals: bool | None = None,
        wrap: bool | None = None,
        straight: bool | None = None,
        bonuses: Mapping[Cell, str] | None = None,
        values: Mapping[Cell, int] | None = None,
    ) -> None:
        core = core_board(tiles, None if shape is None else checked_shape(shape))
        if (diagonals, wrap, straight, bonuses, values) != (None, None, None, None, None):
            core = core.with_options(
                core.diagonals if diagonals is None else bool(diagonals),
                core.wrap if wrap is None else bool(wrap),
                core.straight if straight is None else bool(straight),
                core.bonuses() if bonuses is None else _checked_bonuses(bonuses),
                core.values() if values is None else _checked_values(values),
            )
        self._core = core

    @classmethod
    def _of(cls, core: _native.Board) -> Self:
        board = object.__new__(cls)
        board._core = core
        return board

    @classmethod
    def from_file(
        cls,
        path: FilePath,
        *,
        shape: Shape | None = None,
        diagonals: bool | None = None,
        wrap: bool | None = None,
        straight: bool | None = None,
        bonuses: Mapping[Cell, str] | None = None,
        values: Mapping[Cell, int] | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read a board from a text file, a spreadsheet's CSV, or JSON.

        The JSON is an array of rows, a puzzle, or what `wordgrid solve --json` prints. The last
        two have options, which the board keeps unless they are given here. Of a file that has a
        grid and its words, this takes the grid.
        """
        from .._io import files
        from . import json_forms

        with files.reading(path, BoardError) as file:
            text = files.read_text(file, encoding)
            saved = json_forms.object_in(text)
            tiles = board_of_file(text, shape) if saved is None else board_from_json(saved, shape)
            return cls(
                tiles,
                diagonals=diagonals,
                wrap=wrap,
                straight=straight,
                bonuses=bonuses,
                values=values,
            )

    @property
    def shape(self) -> Shape:
        """`(rows, columns)`."""
        return self._core.shape

    @property
    def tiles(self) -> tuple[tuple[str, ...], ...]:
        """The rows of tiles, as they were typed. A hole is `"."`."""
        if not hasattr(self, "_tiles"):
            rows, columns = self.shape
            self._tiles = tuple(self._core.tiles(row, 0, columns) for row in range(rows))
        return self._tiles

    @property
    def diagonals(self) -> bool:
        """Whether a tile has eight neighbours, not four."""
        return self._core.diagonals

    @property
    def wrap(self) -> bool:
        """Whether opposite edges are joined."""
        return self._core.wrap

    @property
    def straight(self) -> bool:
        """Whether a path keeps the direction of its first step, as in a word search."""
        return self._core.straight

    @property
    def values(self) -> dict[Cell, int]:
        """A new dict of what the tile is worth, for each cell that was given a value."""
        return dict(self._core.values())

    @property
    def bonuses(self) -> dict[Cell, str]:
        """A new dict of the bonus on each cell that has one."""
        return dict(self._core.bonuses())

    def replace(self, tiles: Mapping[Cell, str]) -> "Board":
        """Return the board with other tiles on some cells. Its options, bonuses and values stay.

        >>> board = Board("cat/dog").replace({(0, 0): "qu"})
        >>> board, board[0, 0]
        (Board('[qu]at/dog'), 'qu')
        """
        if not isinstance(tiles, Mapping):
            raise TypeError(f"tiles must be a dict from (row, column) to a tile, not {tiles!r:.60}")
        rows = list(map(list, self.tiles))
        for cell, tile in tiles.items():
            row, column = self._place(cell)
            rows[row][column] = text(tile, "a tile")
        return Board(rows, **self._options())

    def __getitem__(self, cell: Cell) -> str:
        row, column = self._place(cell)
        return self._core.tiles(row, column, column + 1)[0]

    # Python would otherwise take a board for a sequence, and ask it for `board[0]`.
    __iter__ = None

    def _place(self, cell: Cell) -> Cell:
        """Return a cell of the board, where a negative number counts from the end."""
        row, column = checked_cell(cell)
        rows, columns = self.shape
        if not (-rows <= row < rows and -columns <= column < columns):
            raise IndexError(f"{row, column} is off the {rows}x{columns} board")
        return row % rows, column % columns

    def drop(self, cells: Iterable[Sequence[int]]) -> "Board":
        """Return the board without those tiles, once each column has settled at the bottom.

        Tiles keep their bonuses and values. What is left above is holes.

        >>> Board("abc/def").drop([(1, 0), (0, 2)])
        Board('.b./aef')
        """
        (rows, columns) = self.shape
        gone = set(map(checked_cell, cells))
        for row, column in gone:
            if not (0 <= row < rows and 0 <= column < columns):
                raise ValueError(f"{row, column} is off the {rows}x{columns} board")
        tiles = [["."] * columns for _ in range(rows)]
        moved = {}
        for column, stack in enumerate(zip(*self.tiles, strict=True)):
            kept = [r for r, tile in enumerate(stack) if tile != "." and (r, column) not in gone]
            for to, row in enumerate(kept, rows - len(kept)):
                tiles[to][column], moved[row, column] = stack[row], (to, column)
        options = self._options()
        for name in options.keys() & {"bonuses", "values"}:
            options[name] = {moved[at]: item for at, item in options[name].items() if at in moved}
        return Board(tiles, **options)

    def to_svg(self) -> str:
        """Return a picture of the board. Of a huge one, it shows a corner."""
        from .._draw import svg

        return svg.picture(self._core)

    def _repr_html_(self) -> str:
        from .._draw import html

        return html.board(self._core)

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        rows, columns = self.shape
        if rows * columns > 100:
            return f"<Board of {rows}x{columns} tiles>"
        options = "".join(f", {name}={value}" for name, value in self._options().items())
        return f"Board({one_line(self)!r}{options})"

    def __eq__(self, other: object) -> bool:
        return self._core == other._core if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core)

    def _options(self) -> dict[str, Any]:
        """Return the options that differ from their defaults, as keyword arguments."""
        options = {name: getattr(self, name) for name in DEFAULT_OPTIONS}
        return {name: value for name, value in options.items() if value != DEFAULT_OPTIONS[name]}

    def __getstate__(self) -> dict[str, Any]:
        tiles = self._core.pack()
        options = self._options()
        return {"version": STATE_VERSION, "shape": self.shape, "tiles": tiles, "options": options}

    def __setstate__(self, state: Any) -> None:
        is_version_1 = isinstance(state, tuple)
        versioned = {"version": STATE_VERSION} if is_version_1 else state
        with unpickling("board", versioned, STATE_VERSION, BoardError):
            if is_version_1:
                text, diagonals, wrap, bonuses = state
                self._core = Board(text, diagonals=diagonals, wrap=wrap, bonuses=bonuses)._core
            else:
                core = _native.Board.unpack(state["tiles"], checked_shape(state["shape"]))
                self._core = Board(Board._of(core), **state["options"])._core


def board_of_file(text: str, shape: Shape | None) -> Board:
    """Return the board in a file's text, which may have a list of words too."""
    from .._io import grid_and_words

    parts = grid_and_words.split(text)
    try:
        return Board(parts.grid if parts else text, shape=shape)
    except BoardError:
        if parts or not grid_and_words.seems_to_hold_words(text):
            raise
    raise BoardError(
        "it seems also to hold words, which cannot be told from rows; put spaces between the "
        "tiles, or the grid's shape on a line above it"
    )


def board_from_json(obj: object, shape: Shape | None = None) -> Board:
    """Return the board of a JSON object."""
    from . import json_forms

    try:
        return Board(**json_forms.board_arguments(obj), shape=shape)
    except BoardError:
        raise
    except (TypeError, ValueError) as error:
        raise BoardError(str(error)) from None


def one_line(board: Board) -> str:
    """Return the tiles as one line that reads back the same, such as `"ca[th]/d.g"`."""
    return board._core.line()


def core_board(tiles: BoardLike, shape: Shape | None = None) -> _native.Board:
    """Return the board that a `board` argument stands for."""
    if type(tiles) in LISTS and (core := _native.Board.from_lists(tiles, shape)):
        return core
    if isinstance(tiles, str):
        return _native.Board.from_text(tiles, shape)
    if isinstance(tiles, Board):
        if shape not in (None, tiles.shape):
            raise BoardError(f"the shape is {shape}, but the board's is {tiles.shape}")
        return tiles._core
    return _board_of_rows(tiles, shape)


def _board_of_rows(tiles: Any, shape: Shape | None) -> _native.Board:
    if isinstance(tiles, bytes | bytearray | Mapping | Set) or not isinstance(tiles, Iterable):
        hint = "; see Board.from_file" if isinstance(tiles, os.PathLike) else ""
        raise TypeError(f"a board must be text or rows, not {type(tiles).__name__}{hint}")
    if is_frame(tiles):
        # Iterating over a data frame would give its column names.
        tiles = cast(Any, tiles).to_numpy()

    return _native.Board.from_rows(tiles, shape, _check_row)


def _check_row(row: object, number: int) -> None:
    if isinstance(row, Mapping | Set) or not isinstance(row, Iterable):
        raise TypeError(f"row {number} must be text or tiles, not {type(row).__name__}")


def _pair(value: Any, name: str, meaning: str) -> tuple[int, int]:
    try:
        first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be {meaning}, not {value!r:.60}") from None
    return first, second


def checked_shape(shape: object) -> Shape:
    """Return `(rows, columns)`, if a board can have that shape."""
    rows, columns = _pair(shape, "shape", "(rows, columns)")
    if min(rows, columns) < 0:
        raise BoardError(f"the shape {rows}x{columns} is negative")
    _native.Board.check_shape((min(rows, 2**31), min(columns, 2**31)))
    return rows, columns


def checked_cell(cell: object) -> Cell:
    """Return `(row, column)`, clamped so that the core can take them."""
    row, column = (max(-(2**62), min(at, 2**62)) for at in _pair(cell, "a cell", "(row, column)"))
    return row, column


def _checked_bonuses(bonuses: Mapping[Cell, str]) -> list[tuple[Cell, str]]:
    if not isinstance(bonuses, Mapping):
        raise TypeError(f'bonuses must be a dict such as {{(0, 0): "TW"}}, not {bonuses!r:.60}')
    return [(checked_cell(cell), str(name)) for cell, name in bonuses.items()]


def _checked_values(values: Mapping[Cell, int]) -> list[tuple[Cell, int]]:
    if not isinstance(values, Mapping):
        raise TypeError(f"values must be a dict such as {{(0, 0): 20}}, not {values!r:.60}")
    checked = []
    for key, given in values.items():
        cell = checked_cell(key)
        value = whole_number(given, f"the value at {cell}")
        if value > TOO_MANY_POINTS:
            raise BoardError(f"the value at {cell} is more than 2**63, past any score")
        checked.append((cell, value))
    return checked
