"""The ways to cut a list's lines into cells, and which of them a file has.

The table `LAYOUTS` is also the manual's, in docs/word-lists.md.
"""

import csv
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..files import UnreadableError, csv_row
from .columns import role_of
from .entries import NOTE, Row, entry_of

# So many rows settle the layout. A later one that does not fit is named in a warning.
SAMPLED_ROWS = 500
# Comments (which a spreadsheet may quote), Excel's `sep=;`, and lines of separators alone.
# A "#" that is a whole cell heads a column of numbers.
SKIPPED = re.compile(r'\s*+(?:"?#(?!"?[,;\t|]"?\w)|// |sep=.?$)|[\s,;|"]*+$')
BULLET_SIGN = r"(?:\d++ ?[-.):]|[a-zA-Z]\)|[-*•–])"
BULLET = re.compile(rf"^\s*+{BULLET_SIGN}[ \xa0]++")
TABBED_BULLET = re.compile(rf"(?m)^ *+{BULLET_SIGN}\t")
TWO_NUMBERED = re.compile(r"(?m)^ *+\d++[.)]\s[^\d\n]+(?:\t|  )\d++[.)]\s")
TRAILING_COMMENT = re.compile(r"^(\s*+[^\s,;|:]++) ++#\s.*")
# No separator counts within quotes at the start of a line, or within a note.
BEFORE = re.compile(rf'"[^"]*+"|{NOTE}')
DASHES = "[-‐‑‒–—―−]"
COUNT = r"[-+]?\d[\d.,]*+(?:[eE][-+]?\d++)?%?"
# Where a comma is no delimiter: within a note, and within a number before another separator.
FALSE_COMMA = re.compile(r"[^,()]*+\([^,()]*+,[^()]*+\)|\d++,\d++[\s;]")


# By line: its cells, or none if it lacks the separator.
Cuts: TypeAlias = dict[int, list[str]]
# Stands for the line whose quote is not closed, which counts as having the separator.
BROKEN_LINE = 0


class Layout(NamedTuple):
    """One way to cut lines into cells."""

    name: str
    # The delimiter of CSV, or else a pattern.
    separator: str
    # Whether a line has any number of cells, and not just an entry and what is said of it.
    is_table: bool = True
    suits_phrases: bool = True

    def rows(self, lines: Sequence[str], skipped: re.Pattern[str] = SKIPPED) -> Iterator[Row]:
        """Yield the row of each line that has one. A line that does not fit is one cell."""
        at = 0
        while at < len(lines):
            number = at + 1
            if lines[at].isalpha():
                cells = [lines[at]]
                height = 1
            elif skipped.match(lines[at]):
                cells = []
                height = 1
            else:
                cells, height = self._cut(lines, at)
            at += height
            if cells:
                yield Row(number, [cell.strip() for cell in cells])

    def _cut(self, lines: Sequence[str], at: int) -> tuple[list[str], int]:
        """Return the cells of the row that starts at a line, and how many lines it has."""
        line = lines[at] if self is SPACES else BULLET.sub("", lines[at])
        line = TRAILING_COMMENT.sub(r"\1", line) if "#" in line else line
        if self.separator == "," and FALSE_COMMA.match(line):
            return [line], 1
        if len(self.separator) == 1:
            return _csv_row(line, lines, at, self.separator)
        line = line.strip()
        masked = BEFORE.sub(lambda text: "X" * len(text[0]), line)
        cells = []
        start = 0
        for separator in re.finditer(self.separator, masked):
            cells.append(line[start : separator.start()])
            start = separator.end()
            if not self.is_table:
                break
        return [*cells, line[start:]], 1


TAB = Layout("a tab", "\t")
DASH = Layout("a dash", rf"(?<!\s)\s++{DASHES}++\s++|—", is_table=False)
COLON = Layout("a colon", r"(?<![\s\d])\s*+:\s*+(?=\S)|(?<=\d) ?:\s++", is_table=False)
BEFORE_NUMBER = rf"(?<!\s)\s++(?={COUNT}(?:\s|$))|(?<=\D):(?=\d)"
NUMBERS = Layout("a number", rf"{BEFORE_NUMBER}|(?<=[\d%])\s++|(?<=\d):(?=\D)")
# What starts a definition or a pronunciation, after a word and a space.
LOWER = "a-zß-ÿα-ωа-я"
LEAD_IN = r"(?:[AI] |[A-Z]++, |\d++ )"
DEFINITION = rf"(?<=[^\s{LOWER}][^\W\d_{LOWER}])\s++(?={LEAD_IN}?[^\s\w]*+\w?[{LOWER}])"
SOUNDS = r"(?<!\s)\s++(?=(?:[A-Z]{1,2} )*+[A-Z]{2}\d\b)"
DEFINED = Layout("a definition", f"{DEFINITION}|{SOUNDS}", is_table=False, suits_phrases=False)
LAYOUTS = (
    TAB,
    Layout("a semicolon", ";"),
    Layout("a comma", ","),
    Layout("a bar", "|"),
    DASH,
    Layout("a dash with one space", rf"(?<=\w)(?:{DASHES} | {DASHES})(?=\w)", is_table=False),
    COLON,
    Layout("an equals sign", r"(?<!\s)\s*+=\s*+", is_table=False),
    NUMBERS,
    DEFINED,
)
TYPED = TAB, DASH, COLON
SPACES = Layout("spaces", r"\s++")
PLAIN = Layout("no separator", "(?!)")


def with_plain_bullets(text: str) -> str:
    """Return a list with spaces after its bullets, if a word processor put its only tabs there."""
    if numbered := TWO_NUMBERED.search(text[:4096]):
        number = text.count("\n", 0, numbered.start()) + 1
        raise UnreadableError(f"line {number} has two numbered entries; give each its own line")
    has_tabbed_bullets = TABBED_BULLET.search(text[:4096])
    if has_tabbed_bullets and "\t" not in TABBED_BULLET.sub("", text):
        return text.replace("\t", " ")
    return text


def title_above_bullets(lines: Sequence[str]) -> Row | None:
    """Return the first row of a plain list, if it alone has no bullet."""
    rows = list(itertools.islice(PLAIN.rows(lines), SAMPLED_ROWS))
    bare = [row for row in rows if not BULLET.match(lines[row.number - 1])]
    return rows[0] if len(rows) > 2 and bare == rows[:1] else None


def split(line: str, delimiter: str) -> list[str]:
    """Return the cells of a line of CSV that stands alone."""
    return _csv_row(line, [line], 0, delimiter)[0]


def _csv_row(line: str, lines: Sequence[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """Return `csv_row`, unless the line's quotes are just quotes, as a definition's may be."""
    try:
        cells, height = csv_row(line, map(lines.__getitem__, range(at + 1, len(lines))), delimiter)
        if delimiter != "\t" or height == 1 or "\t" not in "".join(cells):
            return cells, height
    except csv.Error as error:
        if "limit" in str(error) or (delimiter != "\t" and line.count('"') % 2):
            raise UnreadableError(f"line {at + 1}: a quote is not closed ({error})") from None
    return [line] if line.startswith('"') else line.split(delimiter), 1


def choose(lines: Sequence[str], phrases: bool, has_column: bool) -> Layout:
    """Return the layout whose separator every line has, but perhaps a title.

    Failing that, lines with no separator at all may stand among those that have one.
    """
    cuts = {each: _cuts(each, lines) for each in LAYOUTS if each.suits_phrases or not phrases}
    if not phrases and _is_headed(spaced := _cuts(SPACES, lines)):
        cuts[SPACES] = spaced
    # Below a title, one line alone shows no layout.
    for titles, fewest in (0, 1), (1, 2):
        bodies = {each: list(cut.values())[titles:] for each, cut in cuts.items()}
        if fitting := [each for each, body in bodies.items() if len(body) >= fewest and all(body)]:
            return _first(fitting, cuts)
    if has_column and not phrases and all(list(_cuts(SPACES, lines).values())[1:]):
        return SPACES

    # A line counts as separated if an entry stands before its separator.
    separated = {
        each: {number for number, cells in cut.items() if _has_clue(cells, each, phrases)}
        for each, cut in cuts.items()
    }
    # In a plain list, "Apollo 11" and "DNA test" are phrases, and not a word with its data.
    for each in NUMBERS, DEFINED:
        if 2 * len(separated.get(each, ())) < len(cuts[TAB]):
            separated[each] = set()
    if not (numbers := set().union(*separated.values())):
        return PLAIN
    if fitting := [each for each in cuts if separated[each] == numbers]:
        return _first(fitting, cuts)
    if not phrases:
        return PLAIN
    likeliest = max(cuts, key=lambda each: (len(separated[each]), each in TYPED))
    raise _lacks(min(numbers - separated[likeliest]), likeliest)


def _cuts(layout: Layout, lines: Sequence[str]) -> Cuts:
    cuts: Cuts = {}
    try:
        for number, cells in itertools.islice(layout.rows(lines), SAMPLED_ROWS):
            cuts[number] = cells if len(cells) > 1 else []
    except UnreadableError:
        # If this layout is chosen, the broken quote will be met again and named.
        cuts[BROKEN_LINE] = ["", ""]
    return cuts


def _is_headed(cuts: Cuts) -> bool:
    """Tell whether the first line is known names, and every line has a cell for each."""
    header = next(iter(cuts.values()), [])
    is_even = all(len(cells) == len(header) for cells in cuts.values())
    return is_even and "word" in map(role_of, header) and all(map(role_of, header))


def _has_clue(cells: list[str], layout: Layout, phrases: bool) -> bool:
    """Tell whether a line is an entry and more. `emu, fox` is not, nor the phrase `Apollo 11`."""
    if not cells or not entry_of(cells[0], phrases):
        return False
    if phrases:
        return layout is not NUMBERS
    return layout.separator not in ",;|" or not entry_of(cells[1], phrases)


def _first(fitting: list[Layout], cuts: dict[Layout, Cuts]) -> Layout:
    """Return the layout whose separator comes first on every line."""

    def later_lines(layout: Layout, other: Layout) -> list[int]:
        pairs = ((n, cells, cuts[other].get(n)) for n, cells in cuts[layout].items())
        return [n for n, own, others in pairs if own and others and len(own[0]) > len(others[0])]

    chosen = min(fitting, key=lambda each: sum(len(later_lines(each, other)) for other in fitting))
    for other in cuts:
        later = later_lines(chosen, other)
        lacking = [number for number, cells in cuts[other].items() if not cells]
        if later and other in fitting:
            raise UnreadableError(
                f"line {later[0]} has {other.name} before {chosen.name}, unlike other lines; "
                "put a tab after each answer"
            )
        # One line that lacks its dash must not make all the others be cut somewhere else.
        if other in TYPED and len(lacking) == 1 and len(later) == len(cuts[other]) - 1 > 1:
            raise _lacks(lacking[0], other)
    return chosen


def _lacks(number: int, layout: Layout) -> UnreadableError:
    return UnreadableError(
        f"line {number} lacks {layout.name}, which others have; give all lines one separator"
    )
