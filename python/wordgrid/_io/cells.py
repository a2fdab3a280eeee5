"""Cutting the lines of a table into cells.

The `csv` module limits a cell's size, and that limit is the whole program's to set.
"""

import re

from .files import UnreadableError

# A space stands for any white space.
DELIMITERS = "\t;,|:= "
IN_QUOTES = r'[^"]*+(?:""[^"]*+)*'
QUOTED_CELL = re.compile(rf'"(?:(?<![^\t;,|\n]")|(?<=[;,|] ")){IN_QUOTES}"(?= *+[\t;,|\n])')
CELL = {d: re.compile(rf'(?: *+"({IN_QUOTES})" *+|([^{d}]*+))[{d}]') for d in DELIMITERS}


def split(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line, without the double quotes of CSV."""
    if delimiter == " ":
        return [cell.strip('",;') for cell in line.split()]
    if '"' not in line:
        return line.split(delimiter)
    cells = CELL[delimiter].findall(line + delimiter)
    # In a definition after a tab, a lone quote is just a quote.
    is_open = delimiter != "\t" and line.count('"') % 2
    if is_open and any(bare.lstrip().startswith('"') for _, bare in cells):
        raise UnreadableError(f"its CSV is broken: a quote is not closed in {line!r:.80}")
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]


def with_rows_on_one_line(blocks: list[str]) -> list[str]:
    """Return the blocks with a space for each line end inside a quoted cell."""

    def joined(cell: re.Match[str]) -> str:
        # Where tabs separate cells, quotes around a tab are two lone quotes.
        around = cell.string[cell.start() - 1] + cell.string[cell.end()]
        return cell[0] if "\t" in cell[0] and "\t" in around else cell[0].replace("\n", " ")

    quoted = (line for block in blocks if '"' in block for line in block.split("\n"))
    if not any(line.count('"') % 2 for line in quoted):
        return blocks
    text = QUOTED_CELL.sub(joined, "".join(blocks))
    return [block[0] for block in re.finditer(r"(?s).{1,2000000}[^\n]*\n?", text)]
