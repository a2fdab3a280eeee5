"""Sheets as a PDF. Typst sets the text itself, since in an SVG it would garble many scripts."""

import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from .._arguments import FilePath
from .._draw.lettering import width
from .._progress import Progress, is_watched, reporter
from .._public import public
from . import sheet
from .labels import Labels
from .puzzle import Puzzle
from .sheet import parts
from .sheet.drawing import picture

PAPERS = {"a4": "a4", "letter": "us-letter"}
# These keep a book under 1 GiB of memory.
MOST_PUZZLES = 5000
MOST_PAGES = 12_000
MOST_TILES_IN_ONE = 40_000
MOST_TILES_IN_ALL = 2_000_000
# Typst takes a kilobyte for a tile, and cannot be interrupted. So it sets a book in parts of about
# so many tiles, where a line of text counts as ten.
TILES_IN_PART = 8000
# A book with fewer sheets is done before a bar could be read.
SHEETS_FOR_A_BAR = 20


@public
def save_pdf(
    puzzles: Puzzle | Iterable[Puzzle],
    path: FilePath,
    *,
    answers: bool = True,
    paper: str = "a4",
    labels: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> None:
    """Write a sheet for each puzzle, and then, with `answers`, their keys. The write is atomic.

    `paper` is `"a4"` or `"letter"`, and `labels` is as for `Puzzle.to_svg`. `progress` is as for
    `score_boards`; by default a long book shows a bar in a terminal or a notebook.

    This needs `pip install "wordgrid[pdf]"`, or raises `ImportError`. It uses the machine's fonts,
    and raises `ValueError` for a letter that none of them has. A book may have 5,000 puzzles of
    up to 20x20 tiles, or fewer larger ones.
    """
    from .._io.writing import write_atomically

    write_atomically(path, pdf(puzzles, answers, paper, labels, progress))


def pdf(
    puzzles: Puzzle | Iterable[Puzzle],
    answers: bool,
    paper: str,
    labels: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> bytes:
    """Return the file that `save_pdf` writes."""
    if (size := PAPERS.get(str(paper).lower())) is None:
        raise ValueError(f'paper must be "a4" or "letter", not {paper!r:.40}')
    try:
        import pypdf
        import typst
    except ImportError:
        raise ImportError('a PDF needs Typst and pypdf: pip install "wordgrid[pdf]"') from None
    listed = _listed(puzzles)
    sheets = [(puzzle, False) for puzzle in listed]
    if answers:
        sheets += [(puzzle, True) for puzzle in listed]
    if progress is None:
        progress = is_watched() and len(sheets) >= SHEETS_FOR_A_BAR
    source = Path(parts.__file__).with_name("book.typ").read_bytes()
    style = {"fonts": parts.FONTS, "units_per_mm": parts.UNITS_PER_MM, "drop": parts.DROP}
    compiler = typst.Compiler()
    book = pypdf.PdfWriter()
    with reporter(progress, len(sheets), "sheets") as report:
        for pages in _in_parts(_pages(sheets, labels, report), is_numbered=len(listed) > 1):
            data = json.dumps(style | {"paper": size, "pages": pages})
            # Typst's stubs do not know that it takes a dict of files.
            files: Any = {"main.typ": source, "book.json": data.encode()}
            try:
                # The standard for archives forbids a letter's empty box, so Typst reports it.
                part: Any = compiler.compile(files, pdf_standards=["a-2b"], pdf_tags=False)
            except typst.TypstError as error:
                raise ValueError(_cause(str(error))) from None
            for page in pypdf.PdfReader(io.BytesIO(part)).pages:
                book.add_page(page)
        content = io.BytesIO()
        book.write(content)
        report(len(sheets))
    return content.getvalue()


def _pages(
    sheets: list[tuple[Puzzle, bool]],
    given: Mapping[str, str] | None,
    report: Callable[[int], object],
) -> Iterator[tuple[parts.Page, str]]:
    """Yield each page with its language. A sheet is a puzzle, and whether this is its key."""
    for done, (puzzle, is_key) in enumerate(sheets):
        report(done)
        labels = Labels(puzzle._content, given)
        for page in sheet.pages(puzzle._content, is_key, labels):
            yield page, labels.words_language


def _in_parts(
    pages: Iterable[tuple[parts.Page, str]], is_numbered: bool
) -> Iterator[list[dict[str, Any]]]:
    """Yield a few pages at a time, as book.typ takes them."""
    part: list[dict[str, Any]] = []
    tiles = 0
    for number, (page, language) in enumerate(pages, 1):
        if number > MOST_PAGES:
            raise ValueError(f"a PDF can have at most {MOST_PAGES:,} pages")
        if tiles >= TILES_IN_PART:
            yield part
            part = []
            tiles = 0
        tiles += 10 * len(page.headings + page.texts)
        tiles += sum(map(len, page.tiles.rows)) if page.tiles else 0
        part.append(
            {
                "number": str(number) if is_numbered else "",
                "width": page.width,
                "language": language,
                "shapes": picture([parts.Page(page.width, page.height, page.shapes)], ""),
                "headings": list(map(_with_room, page.headings)),
                "tiles": page.tiles,
                "texts": list(map(_with_room, page.texts)),
            }
        )
    yield part


def _with_room(text: parts.Text) -> tuple[parts.Text, float]:
    """Return a line, and how wide it may be before it runs into another."""
    return text, (1.08 * width(text.line) + 0.8) * text.size


def _listed(puzzles: Puzzle | Iterable[Puzzle]) -> list[Puzzle]:
    listed: list[Puzzle] = []
    is_several = isinstance(puzzles, Iterable) and not isinstance(puzzles, Puzzle)
    for puzzle in puzzles if is_several else [puzzles]:
        if not isinstance(puzzle, Puzzle):
            raise TypeError(f"puzzles must be a Puzzle or several, not {type(puzzle).__name__}")
        if len(listed) == MOST_PUZZLES:
            raise ValueError(f"a PDF can have at most {MOST_PUZZLES:,} puzzles")
        listed.append(puzzle)
    if not listed:
        raise ValueError("there are no puzzles to save")
    tiles = [math.prod(puzzle.board.shape) for puzzle in listed]
    if max(tiles) > MOST_TILES_IN_ONE or sum(tiles) > MOST_TILES_IN_ALL:
        raise ValueError(
            f"in a PDF, a puzzle can have at most {MOST_TILES_IN_ONE:,} tiles, and all together "
            f"{MOST_TILES_IN_ALL:,}"
        )
    return listed


def _cause(message: str) -> str:
    if not (quoted := re.search(r'the text `"(.+?)"` could not be displayed', message)):
        return f"the PDF could not be set: {message}"
    letter = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), quoted[1])
    codes = " ".join(f"U+{ord(character):04X}" for character in letter)
    return f'no installed font has "{letter}" ({codes}); install one that does, such as a Noto font'
