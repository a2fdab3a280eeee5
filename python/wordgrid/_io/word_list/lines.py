"""Lists that are not tables: a word on each line, or all words on one."""

import itertools
import re
from collections.abc import Iterable, Iterator

from .entries import GLUE, Layout, is_number, is_word, unquoted

SAMPLED_LINES = 2000
# A block with none of these has one word on each line.
NOT_PLAIN = " \t\xa0\u3000" + GLUE
SEPARATOR = re.compile(r"[\s,;|，、]+|[:=](?=\d)")
DELIMITER = re.compile(r"[,;|，、]")
PIECE = re.compile(r"[^\s,;|，、]+")
# Comments (which a spreadsheet may quote), and Excel's `sep=;` line.
COMMENT = re.compile(r'\s*("?#|// |sep=.?$)')
TRAILING_COMMENT = re.compile(r"\s#\s")


def is_plain(block: str) -> bool:
    """Tell, quickly, that every line of a block is a word or empty."""
    return not any(character in block for character in NOT_PLAIN)


def content(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the lines that have something on them, without comments."""
    for block in blocks:
        # The first few lines are often all that is wanted, so they are split off first.
        cut = block.find("\n", 4096) + 1
        for part in slice(cut), slice(cut, None):
            for line in block[part].split("\n"):
                if line.strip().isalpha():
                    yield line
                elif line.strip() and not COMMENT.match(line) and not SEPARATOR.fullmatch(line):
                    yield _without_comment(line) if "#" in line else line


def _without_comment(line: str) -> str:
    before, *after = TRAILING_COMMENT.split(line, maxsplit=1)
    is_in_cell = before.count('"') % 2 or any(d in before and d in "".join(after) for d in "\t,;|")
    return line if is_in_cell else before


def sample(blocks: list[str]) -> list[str]:
    """Return the first lines of every block, which for a short file are all its lines."""
    each = max(SAMPLED_LINES // max(len(blocks), 1), 50)
    return [line for block in blocks for line in itertools.islice(content([block]), each)]


def only_word(line: str) -> str:
    """Return the word on a line that has just one, perhaps quoted or beside empty cells."""
    if (word := line.strip()).isalpha():
        return word
    word = unquoted(word.strip(",;|"))
    # A lone quote at either end belongs to a cell of several lines, and a colon to a title.
    is_whole = word == word.strip('"') and not word.endswith(":")
    return word if is_whole and is_word(word) and not SEPARATOR.search(word) else ""


def is_one_long_line(lines: list[str]) -> bool:
    """Tell whether the lines are just one, or a title and then a list of words."""
    if len(lines) == 2:
        is_title = not only_word(DELIMITER.split(lines[0], 1)[0])
        return is_title and bool(listed_words(lines[1]))
    # A tab and then a phrase is one word with its definition.
    return len(lines) == 1 and not re.search(r"\S\t.*\S \S", lines[0][:200])


def one_line_layout(line: str) -> Layout:
    """Return the layout of words on one line. The variable in `words = [...]` is its title."""
    start = assignment.end() if (assignment := re.match(r"\s*\w+\s*=\s*(?=[\[({])", line)) else 0
    pieces = (piece[0] for piece in PIECE.finditer(line, start))
    return Layout(pieces, lambda piece: only_word(unquoted(piece).strip('"')))


def listed_words(line: str) -> str:
    """Return the words of a line that lists three or more between commas or the like."""
    pieces = re.finditer(r"[^,;|，、]+", line)
    words = [only_word(piece[0]) for piece in pieces if piece[0].strip()]
    return "\n".join(words) if len(words) >= 3 and all(words) else ""


def are_mostly_one_word(lines: list[str]) -> bool:
    """Tell whether at least half of the lines, not counting a title, are one word."""
    single = sum(map(bool, map(only_word, lines)))
    others = len(lines) - single - (not only_word(lines[0]))
    pieces = (SEPARATOR.split(line.strip(), maxsplit=2) for line in lines)
    counted = sum(len(two) == 2 and any(map(is_number, two)) for two in pieces)
    # A spreadsheet has a delimiter in every row, even in rows with one cell filled.
    is_sheet = single < len(lines) and all(map(DELIMITER.search, lines))
    return single > counted and single >= others and not is_sheet


def word_a_line_layout(blocks: list[str], sample: list[str]) -> Layout:
    """Return the layout of a word on each line, where a few lines may have more."""
    singles = list(filter(None, map(only_word, sample)))
    in_capitals = 2 * sum(map(str.isupper, singles)) > len(singles)
    first = sample[0]
    is_entry = "\t" in first or first.rstrip().endswith(",")
    titles = [] if is_entry or (in_capitals and sample[:2] == sorted(sample[:2])) else [first]

    def words_of(line: str) -> str | None:
        if word := only_word(line):
            return word
        if line in titles:
            titles.clear()
            return None
        has_tab = "\t" in line.strip()
        word = only_word(line.strip().split("\t" if has_tab else None, 1)[0])
        is_defined = has_tab or (in_capitals and word.isupper() and not line.isupper())
        return listed_words(line) or (word if is_defined else "")

    plain = list(map(is_plain, blocks))
    others = itertools.compress(blocks, [not flag for flag in plain])
    return Layout(content(others), words_of, list(itertools.compress(blocks, plain)))
