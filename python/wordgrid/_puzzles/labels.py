"""The English texts of sheets and pages, which `labels=` replaces."""

import re
from collections.abc import Mapping

from .._arguments import text
from .content import Content

# In a text, `{n}` stands for a number. The kind of puzzle gives "instructions" and "key".
ENGLISH = {
    "title": "Puzzle",
    "word": "{n} word",
    "words": "{n} words",
    "letter": "{n} letter",
    "letters": "{n} letters",
    "point": "{n} point",
    "points": "{n} points",
    "spangram": "spangram",
    "message": "The letters left over spell:",
    "found": "Found",
    "bonus": "Bonus word",
    "found_before": "Found before",
    "too_short": "Too short",
    "not_a_word": "No word",
    "done": "You found them all!",
    "bonus_words": "Bonus words",
    "type": "Drag, tap or type",
    "enter": "Enter",
    "clear": "Clear",
    "hint": "Hint",
    "zoom": "Zoom",
    "restart": "Start again",
    "sure": "Press again to lose your progress",
    "board": "Letters. Arrow keys move, Space picks a tile, and Enter tries the word.",
}


class Labels:
    """The texts for one puzzle."""

    def __init__(self, puzzle: Content, given: Mapping[str, str] | None) -> None:
        board, kind = puzzle.setting.board, puzzle.setting.kind
        steps = " No diagonals." * (not board.diagonals) + " Opposite edges join." * board.wrap
        self.texts = {"instructions": kind.instructions + steps, "key": kind.key} | ENGLISH
        if not isinstance(given, Mapping | None):
            raise TypeError(f"labels must be a dict from names to texts, not {given!r:.60}")
        for name, label in (given or {}).items():
            if name not in self.texts:
                raise ValueError(
                    f"unknown label {name!r:.40}: the names are {', '.join(self.texts)}"
                )
            self.texts[name] = text(label, f"the label {name!r}")
        totals = {
            "{words}": self.counted(len(puzzle.words), "word"),
            "{points}": self.counted(puzzle.score, "point"),
        }
        for name in "instructions", "key":
            self.texts[name] = re.sub("{words}|{points}", lambda m: totals[m[0]], self.texts[name])

    def __getitem__(self, name: str) -> str:
        return self.texts[name]

    def counted(self, count: int, noun: str) -> str:
        """Return a count of `"word"`, `"letter"` or `"point"`."""
        return self.texts[noun + "s" * (count != 1)].replace("{n}", f"{count:,}")
