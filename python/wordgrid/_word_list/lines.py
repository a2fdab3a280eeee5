"""Lists that are not tables: a word on each line, or all words on one."""

import itertools
import re
import warnings
from collections.abc import Iterable, Iterator

from .cells import is_number, is_word, unquoted

SAMPLED_LINES = 2000
# A block with none of these has one word on each line.
NOT_PLAIN = ' \t,;|#":`\xa0\u3000'
SEPARATOR = re.compile(r"[\s,;|]+")
# A spreadsheet may quote a comment or name its delimiter, and a chat puts fences around text.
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
    # A lone quote at either end belongs to a cell of several lines.
    return word if is_word(word) and not SEPARATOR.search(word) and word == word.strip('"') else ""


def is_one_long_line(lines: list[str]) -> bool:
    """Tell whether the lines are just one, or a title and then three or more listed words."""
    if len(lines) != 2:
        # A tab and then a phrase is one word with its definition.
        return len(lines) == 1 and not re.search(r"\S\t.*\S \S", lines[0][:200])
    title, listed = (re.split("[,;]", line.strip(",; "), maxsplit=100) for line in lines)
    are_words = all(map(only_word, listed[:100]))
    return " " in title[0] and len(listed) > len(title) + 1 and are_words


def words_of_line(line: str) -> Iterator[str]:
    """Yield each word of a line, but not its numbers."""
    pieces = (piece[0] for piece in re.finditer(r"[^\s,;|]+", line))
    return filter(None, (only_word(piece.strip('"')) for piece in pieces))


def are_mostly_one_word(lines: list[str]) -> bool:
    """Tell whether lines of one word outnumber the rest, a title apart."""
    single = sum(map(bool, map(only_word, lines)))
    pieces = (SEPARATOR.split(line.strip(), maxsplit=2) for line in lines)
    counted = sum(len(two) == 2 and any(map(is_number, two)) for two in pieces)
    others = len(lines) - single - (bool(lines) and not only_word(lines[0]))
    return single > counted and single >= others


def one_word_lines(blocks: list[str], name: str) -> Iterator[str]:
    """Yield, in blocks, the lines of one word and the words of the few that add a definition."""
    last_word, has_warned = "", False
    for block in blocks:
        if is_plain(block):
            yield block
            continue
        words = []
        for line in content([block]):
            if word := only_word(line) or _defined_word(line, last_word.isupper()):
                words.append(last_word := word)
            elif last_word and not has_warned and re.search(r"\w[,;|]\s*\w", line):
                message = f"{name} has a word a line, so lines such as {line[:40]!r} are left out"
                warnings.warn(message, stacklevel=3)
                has_warned = True
        yield "\n".join(words)


def _defined_word(line: str, among_capitals: bool) -> str:
    if "\t" in line.strip():
        return only_word(line.strip().partition("\t")[0])
    word = only_word(line.split()[0])
    return word if among_capitals and word.isupper() and not line.isupper() else ""


def hunspell_stems(blocks: list[str]) -> Iterator[str]:
    """Yield what stands before each line's flags or fields. An indented line is a comment."""
    for line in content(blocks):
        stem = re.split(r"(?<!\\)/|\t| \w\w:", line, maxsplit=1)[0]
        yield only_word(stem.replace("\\/", "/"))
