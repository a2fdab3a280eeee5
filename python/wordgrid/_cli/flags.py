"""Puts flags into the package's messages, which name Python's arguments in backticks."""

import re

ARGUMENT = re.compile(r"`([A-Za-z_.]++)([=(][^`]*+)?`")
# The arguments whose flag has their name.
FLAGS = {
    *("at_least", "column", "directions", "encoding", "every_tile_used", "exclude", "filler"),
    *("include", "language", "longest", "objective", "reuse", "rules", "score", "shape"),
    *("dice", "swaps", "word_count"),
}
OTHER_WAYS = {
    "`avoid=()`": "--allow-offensive",
    "`inflections=False`": "--no-inflections",
    "`phrases=True`": "use solve --straight",
    "`Board.from_file`": "the file's name by itself",
    "`Rules(letter_values=...)`": "its tile a --value, or choose other --rules",
}


def with_flags(message: str) -> str:
    """Return a message as it applies to the command line."""
    return ARGUMENT.sub(_flag, message)


def _flag(argument: re.Match[str]) -> str:
    name, rest = argument.groups("")
    if name not in FLAGS:
        return OTHER_WAYS.get(argument[0], argument[0])
    value = rest.strip('="')
    if name == "shape":
        value = value.strip("()").upper().replace(", ", "x")
    return f"--{name.replace('_', '-')} {value}".rstrip()
