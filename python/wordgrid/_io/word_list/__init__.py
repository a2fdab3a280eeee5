"""Finds the entries of a word list's text. docs/word-lists.md states the rules for users.

A file has one layout, which cuts each line into a row of cells. All rows then go through one
`Report`, which names each line that does not fit.
"""

import itertools
import re
from collections.abc import Iterator

from .. import grid_and_words
from ..files import UnreadableError
from . import anki, hunspell, json_list, layouts
from .columns import Column, find_columns, header_of, is_total, role_of
from .entries import BREAK, GLUE, Row, unquoted
from .layouts import DASH, PLAIN, SAMPLED_ROWS, TAB, Layout
from .report import TYPED_SEPARATOR, Entries, Report

# Text with none of these has one word on each line.
NOT_PLAIN = " \t\xa0\u3000" + GLUE
BLOCK = re.compile(r"(?s).{1,16384}[^\n]*+\n?")
# So many characters have the rows that settle the layout.
SAMPLE = 1 << 21
COUNT_LINE = re.compile(r"((?:[^\S\n]*+(?:#.*+)?\n)*+)[^\S\n]*+\d++[^\S\n]*+(?=\n|\Z)")
DELIMITER = re.compile(r"[\t,;|，、]")
# The variable of a printed list, as in `words = ["cat", "dog"]`.
ASSIGNMENT = re.compile(r"^\w++\s*+=\s*+(?=[\[({])")


def entries(text: str, name: str, column: Column, phrases: bool, inflections: bool) -> Entries:
    """Yield each entry with its clue, in order. Plain words may come many at once, as lines."""
    if column is None and _is_plain(text):
        yield text, ""
        return
    report = Report(phrases)
    if json_list.JSON_START.match(text):
        report.unit = "entry"
        report.may_have_title = False
        header, rows, column = json_list.table(text, column, report.notes)
        yield from _table(rows, TAB, header, column, report)
    elif anki.is_export(text):
        header, rows = anki.table(text)
        yield from _table(rows, TAB._replace(is_table=False), header, column, report)
    else:
        yield from _lines(text, name, column, inflections, report)
    report.finish(name)


def _is_plain(text: str) -> bool:
    return not any(character in text for character in NOT_PLAIN)


def _lines(text: str, name: str, column: Column, inflections: bool, report: Report) -> Entries:
    if column is None and (parts := grid_and_words.split(text)):
        text = parts.words
    if count := COUNT_LINE.match(text):
        text = count[1] + text[count.end() :]
        if hunspell.DIC.search(name) or hunspell.FLAGS.search(text[:1000]):
            return report.entries(hunspell.stems(text, inflections))
    if column is None:
        text = layouts.with_plain_bullets(text)
    sample = text[:SAMPLE].split("\n")
    is_short = len(list(itertools.islice(PLAIN.rows(sample), 3))) < 3
    if column is None and is_short and (pieces := _one_line(text, report)):
        return report.entries(pieces)
    layout = layouts.choose(sample, report.phrases, column is not None)
    if column is None and layout is PLAIN:
        if title := layouts.title_above_bullets(sample):
            report.title(title)
            text = "\n" * title.number + text.split("\n", title.number)[-1]
        return _entry_a_line(text, report)
    lines = text.split("\n")
    if number := _line_of_totals(layout, lines):
        report.notes.append(f"line {number} is taken for a total")
        del lines[number - 1 :]
    return _table(layout.rows(lines), layout, None, column, report)


def _entry_a_line(text: str, report: Report) -> Entries:
    """Read a plain list that has a few other lines. Most of its blocks need no reading."""
    lines_before = 0
    for block in BLOCK.findall(text):
        if lines_before and _is_plain(block):
            report.found += block.count("\n")
            yield block, ""
        else:
            rows = (Row(lines_before + n, cells) for n, cells in PLAIN.rows(block.split("\n")))
            yield from report.entries(rows)
        lines_before += block.count("\n")


def _one_line(text: str, report: Report) -> list[Row]:
    """Return the pieces of a list that is all on one line, perhaps below a title."""
    *titles, (number, (line,)) = list(PLAIN.rows(text.split("\n"))) or [Row(1, [""])]
    clues = len(TYPED_SEPARATOR.findall(line))
    is_entry = clues == 1 and (report.phrases or "\t" in line)
    has_title = len(titles) == 1 and not DELIMITER.search(titles[0].cells[0]) and not clues
    if is_entry or (titles and not (has_title and len(DELIMITER.findall(line)) > 1)):
        return []
    for title in titles:
        report.title(title)
    line = DELIMITER.sub(",", ASSIGNMENT.sub("", line))
    # "Isle of Man" is a phrase, but three or more words in one case are a list.
    is_spaced = "," not in line and line.count(" ") > 1 and (line.islower() or line.isupper())
    line = re.sub(r"\s", ",", line) if is_spaced or not report.phrases else line
    pieces = [unquoted(piece).strip('[]"') for piece in layouts.split(line, ",")]
    pieces = list(filter(None, pieces))
    if len(pieces) < 20 and 2 * sum(map(bool, map(role_of, pieces))) >= max(len(pieces), 4):
        raise UnreadableError(f"it has no words, but only the header {pieces!r:.80}")
    return [Row(number, [piece]) for piece in pieces]


def _line_of_totals(layout: Layout, lines: list[str]) -> int | None:
    """Return the number of the last row's line, if that row adds up the others."""
    if not re.search(r"(?i)total|totaal|sum|gesamt", "".join(lines[-20:])):
        return None
    *rows, last = layout.rows(lines)
    return last.number if is_total(last, rows) else None


def _table(
    rows: Iterator[Row], layout: Layout, header: list[str] | None, column: Column, report: Report
) -> Entries:
    """Read rows of cells. A `header` of `None` is looked for among them."""
    body = list(itertools.islice(rows, SAMPLED_ROWS))
    if header is None:
        header, body = _without_heading(body, layout, column, report)
    if not body:
        raise UnreadableError("it has no words")
    word, clue = find_columns(header, body, column, report.phrases, layout.is_table)
    # After a dash, even a number is a clue.
    clue = 1 if layout is DASH and (word, clue) == (0, None) else clue
    width = len(header) or min((len(cells) for _, cells in body if len(cells) > 1), default=1)
    is_filled = any(any(cells[1:]) for _, cells in body)
    for number, cells in itertools.chain(body, rows):
        if len(cells) == 1 and is_filled and report.unit == "line":
            report.lacks_separator(number, layout)
        elif cells == header:
            continue
        cell = "".join(cells[word : word + 1]) if len(cells) > 1 or column else cells[0]
        if entry := report.entry(number, cell, cells):
            # In the last column, a clue may have the delimiter in it.
            parts = [] if clue is None else cells[clue : None if clue == width - 1 else clue + 1]
            text = f"{layout.separator} ".join(filter(None, parts))
            yield entry, text.replace("\n", " ").replace(BREAK, " ")


def _without_heading(
    rows: list[Row], layout: Layout, column: Column, report: Report
) -> tuple[list[str], list[Row]]:
    """Return the header's names, and the rows below the header or the title."""
    if found := header_of(rows, column, layout.is_table):
        header, is_sure = found
        report.notes += [f"line {header.number} is taken for a header"] * (not is_sure)
        above = rows.index(header)
        for row in rows[:above]:
            report.title(row, is_sure=sum(map(bool, row.cells)) == 1)
        report.may_have_title = False
        return header.cells, rows[above + 1 :]
    filled = [sum(map(bool, cells)) for _, cells in rows]
    if (
        len(rows) > 2
        and filled[0] == 1 < min(filled[1:])
        and (report.phrases or len(rows[0].cells) == 1)
    ):
        report.title(rows[0])
        return [], rows[1:]
    return [], rows
