"""Lists that are not tables: a word on each line, or all words on one."""

import itertools
import re
import warnings
from collections.abc import Iterable, Iterator

from .cells import is_number, is_word, unquoted

SAMPLED_LINES = 2000
# A block with none of these has one word on each line.
NOT_PLAIN = ' \t,;|#":=`\xa0\u3000，、'
SEPARATOR = re.compile(r"[\s,;|，、]+|[:=](?=\d)")
DELIMITER = re.compile(r"[,;|，、]")
# Comments (which a spreadsheet may quote), Markdown code fences, and Excel's `sep=;` line.
COMMENT = re.compile(r'\s*("?#|// |```|sep=.?$)')
TRAILING_COMMENT = re.compile(r"\s+#\s.*")


def is_plain(block: str) -> bool:
    """Tell, quickly, that every line of a block is a word or empty."""
    return not any(character in block for character in NOT_PLAIN)


def content(blocks: Iterable[str], head_only: bool = False) -> Iterator[str]:
    """Yield the lines that have something on them, without comments."""
    for block in blocks:
        lazily = (line[0] for line in re.finditer(".+", block))
        for line in lazily if head_only else block.split("\n"):
            if line.strip().isalpha():
                yield line
            elif line.strip() and not COMMENT.match(line) and not SEPARATOR.fullmatch(line):
                yield TRAILING_COMMENT.sub("", line) if "#" in line else line


def sample(blocks: list[str]) -> list[str]:
    """Return the first lines of every block, which for a short file are all its lines."""
    each = max(SAMPLED_LINES // len(blocks), 50)
    heads = (itertools.islice(content([block], head_only=True), each) for block in blocks)
    return list(itertools.chain.from_iterable(heads))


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
        is_title = not only_word(DELIMITER.split(lines[0])[0])
        return is_title and bool(_listed_words(lines[1]))
    # A tab and then a phrase is one word with its definition.
    return len(lines) == 1 and not re.search(r"\S\t.*\S \S", lines[0][:200])


def words_of_line(line: str) -> Iterator[str]:
    """Yield each word of a line. Skip numbers, and the variable in `words = [...]`."""
    start = assignment.end() if (assignment := re.match(r"\s*\w+\s*=\s*(?=[\[({])", line)) else 0
    pieces = (piece[0] for piece in re.finditer(r"[^\s,;|，、]+", line[start:]))
    return filter(None, (only_word(unquoted(piece).strip('"')) for piece in pieces))


def _listed_words(line: str) -> list[str]:
    """Return the words of a line that lists three or more between commas or the like."""
    words = [only_word(piece) for piece in DELIMITER.split(line) if piece.strip()]
    return words if len(words) >= 3 and all(words) else []


def are_mostly_one_word(lines: list[str]) -> bool:
    """Tell whether at least half of the lines, not counting a title, are one word."""
    single = sum(map(bool, map(only_word, lines)))
    others = len(lines) - single - (not only_word(lines[0]))
    pieces = (SEPARATOR.split(line.strip(), maxsplit=2) for line in lines)
    counted = sum(len(two) == 2 and any(map(is_number, two)) for two in pieces)
    # A spreadsheet has a delimiter in every row, even in rows with one cell filled.
    is_sheet = single < len(lines) and all(map(DELIMITER.search, lines))
    return single > counted and single >= others and not is_sheet


def one_word_lines(blocks: list[str], sample: list[str], name: str) -> Iterator[str]:
    """Yield, in blocks, the lines of one word, and the words of the few lines that have more."""
    singles = list(filter(None, map(only_word, sample)))
    in_capitals = 2 * sum(map(str.isupper, singles)) > len(singles)
    # The first line may be a title, unless it has a tab or ends with a comma.
    is_sorted = sample[:2] == sorted(sample[:2])
    title = None if "\t" in sample[0] or sample[0].rstrip().endswith(",") else sample[0]
    has_warned = False
    for block in blocks:
        if is_plain(block):
            yield block
            continue
        words = []
        for line in content([block]):
            if word := only_word(line):
                words.append(word)
            elif line == title and not (in_capitals and is_sorted):
                continue
            elif more := _listed_words(line) or _defined_word(line, in_capitals):
                words += more
            elif not has_warned and (re.search(r"\w[,;|]\s*\w", line) or len(line.split()) >= 8):
                message = f"{name} has a word a line, so lines such as {line[:40]!r} are left out"
                warnings.warn(message, stacklevel=4)
                has_warned = True
        yield "\n".join(words)


def _defined_word(line: str, among_capitals: bool) -> list[str]:
    has_tab = "\t" in line.strip()
    word = only_word(line.strip().split("\t" if has_tab else None)[0])
    is_set_apart = has_tab or (among_capitals and word.isupper() and not line.isupper())
    return [word] if word and is_set_apart else []


def hunspell_stems(blocks: list[str]) -> Iterator[str]:
    """Yield what stands before each line's flags or fields. An indented line is a comment."""
    for line in content(blocks):
        stem = re.split(r"(?<!\\)/|\t| \w\w:", line, maxsplit=1)[0]
        yield only_word(stem.replace("\\/", "/"))
