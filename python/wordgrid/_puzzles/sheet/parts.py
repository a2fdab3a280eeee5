"""A page of a sheet, once it is laid out. It can be drawn as SVG, or set by Typst."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

UNITS_PER_MM = 4
# The first of these that a machine has is used. All have Arial's widths, or nearly.
FONTS = "Arial", "Helvetica", "Liberation Sans", "Arimo", "Noto Sans"
# How far a tile's baseline is below its centre, as a share of its font size.
DROP = 0.36


class Text(NamedTuple):
    """One line, with its baseline at `y`."""

    line: str
    x: float
    y: float
    size: float
    # The side of the line that is at `x`, whichever way its script runs.
    anchor: Literal["left", "center", "right"] = "center"
    is_bold: bool = False
    is_rtl: bool = False


class Tiles(NamedTuple):
    """The letters of a grid. A hole's are `""`."""

    rows: list[list[str]]
    # By text: its font size.
    sizes: dict[str, float]
    left: float
    top: float
    cell: float


@dataclass
class Page:
    """What is on one page. It is filled from the top, and `height` says how far."""

    width: float
    height: float = 0
    # SVG elements with no text, which lie under all that.
    shapes: list[str] = field(default_factory=list)
    # In the order of reading.
    headings: list[Text] = field(default_factory=list)
    tiles: Tiles | None = None
    texts: list[Text] = field(default_factory=list)
