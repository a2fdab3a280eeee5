"""What several files of tests share, apart from fixtures."""

import platform
import sys
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from hypothesis import strategies as st

STORED = Path(__file__).parent / "stored"

IS_PYODIDE = sys.platform == "emscripten"
needs_threads = pytest.mark.skipif(IS_PYODIDE, reason="Pyodide has no threads")
needs_processes = pytest.mark.skipif(IS_PYODIDE, reason="Pyodide has no processes")
# Pyodide has no wheels for what the extras `languages` and `notebook` depend on.
needs_extras = pytest.mark.skipif(IS_PYODIDE, reason="Pyodide lacks this extra")
HAS_TYPST = (sys.platform, platform.machine()) != ("win32", "ARM64")
needs_typst = pytest.mark.skipif(not HAS_TYPST, reason="Typst has no wheel for Windows on Arm")

# Two rooms with one door between them, and a word that must pass it twice: a search without end.
ROOMS = [
    "baaaaa.aaaaaa",
    "aaaaaa.aaaaaa",
    "aaaaaaaaaaaaa",
    "aaaaaa.aaaaaa",
    "aaaaaa.aaaaaa",
    "caaaaa.aaaaaa",
]
HOPELESS = "b" + "a" * 50 + "c"


def grids(tiles, heights, widths):
    """A strategy for rows of `tiles`. Each size is a pair, the least and the most."""

    def rows(width):
        row = st.lists(st.sampled_from(tiles), min_size=width, max_size=width)
        return st.lists(row, min_size=heights[0], max_size=heights[1])

    return st.integers(*widths).flatmap(rows)


def texts(svg):
    return [element.text for element in xml.fromstring(svg).iterfind(".//{*}text")]
