"""Sheets as a PDF, set by Typst. Users' text stays inside the SVG, and is never Typst's code."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from .._arguments import FilePath
from .._progress import Progress, is_watched, reporter
from .._public import public
from .puzzle import Puzzle

PAPERS = {"a4": "a4", "letter": "us-letter"}
MOST_PUZZLES = 10_000
# A book with fewer pages is done before a bar could be read.
PAGES_FOR_A_BAR = 20
SOURCE = """
#set page(paper: sys.inputs.paper, margin: (x: 12.7mm, y: 14mm))
#for number in range(int(sys.inputs.pages)) { page(align(center, image(str(number) + ".svg"))) }
"""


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
    """Write a page for each puzzle, and then, with `answers`, their keys. The write is atomic.

    `paper` is `"a4"` or `"letter"`, and `labels` is as for `Puzzle.to_svg`. `progress` is as for
    `score_boards`; by default a long book shows a bar in a terminal or a notebook.

    This needs `pip install "wordgrid[pdf]"`, or raises `ImportError`. It uses the machine's fonts,
    and raises `ValueError` for a letter that none of them has.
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
        import typst
    except ImportError:
        raise ImportError('a PDF needs Typst: pip install "wordgrid[pdf]"') from None
    listed = _listed(puzzles)
    pages = [(puzzle, is_key) for is_key in (False, True)[: 1 + bool(answers)] for puzzle in listed]
    if progress is None:
        progress = is_watched() and len(pages) >= PAGES_FOR_A_BAR
    # Typst's stubs do not know that it takes a dict of files.
    files: Any = {"main.typ": SOURCE.encode()}
    with reporter(progress, len(pages), "pages") as report:
        for number, (puzzle, is_key) in enumerate(pages):
            files[f"{number}.svg"] = puzzle.to_svg(answers=is_key, labels=labels).encode()
            report(number)
        try:
            # The standard for archives forbids a letter's empty box, so Typst reports it.
            inputs = {"paper": size, "pages": str(len(pages))}
            content: bytes = typst.compile(files, sys_inputs=inputs, pdf_standards=["a-2b"])
        except typst.TypstError as error:
            raise ValueError(_cause(str(error))) from None
        report(len(pages))
    return content


def _listed(puzzles: Puzzle | Iterable[Puzzle]) -> list[Puzzle]:
    listed: list[Puzzle] = []
    for puzzle in puzzles if isinstance(puzzles, Iterable) else [puzzles]:
        if not isinstance(puzzle, Puzzle):
            raise TypeError(f"puzzles must be a Puzzle or several, not {type(puzzle).__name__}")
        if len(listed) == MOST_PUZZLES:
            raise ValueError(f"a PDF can have at most {MOST_PUZZLES:,} puzzles")
        listed.append(puzzle)
    if not listed:
        raise ValueError("there are no puzzles to save")
    return listed


def _cause(message: str) -> str:
    if not (quoted := re.search(r'the text `"(.+?)"` could not be displayed', message)):
        return f"the PDF could not be set: {message}"
    letter = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), quoted[1])
    codes = " ".join(f"U+{ord(character):04X}" for character in letter)
    return f'no installed font has "{letter}" ({codes}); install one that does, such as a Noto font'
