"""The texts of sheets and pages: the language's own, but for those that `labels=` replaces."""

import re
from collections.abc import Mapping

from .._arguments import text
from .._languages import folders
from .content import Content


class Labels:
    """The texts for one puzzle."""

    def __init__(self, puzzle: Content, given: Mapping[str, str] | None) -> None:
        if not isinstance(given, Mapping | None):
            raise TypeError(f"labels must be a dict from names to texts, not {given!r:.60}")
        setting = puzzle.setting
        owner = folders.owner(setting.language, "labels.toml")
        table = folders.table(owner, "labels.toml")
        self.words_language = folders.code_of(setting.language or owner)
        # An author who gives texts for a language that has none has translated them.
        self.language = self.words_language if given else owner
        # The pattern of the numbers that take each form but the usual plural, in order.
        self.plurals: dict[str, str] = table["plurals"]
        self.thousands: str = table["thousands"]
        self.texts: dict[str, str] = table[setting.kind.name] | table["labels"]
        self._replace(given or {})
        if "instructions" not in (given or {}):
            self.texts["instructions"] += f" {self['no_diagonals']}" * (not setting.board.diagonals)
            self.texts["instructions"] += f" {self['joined_edges']}" * setting.board.wrap
        totals = {
            "{words}": self.counted(len(puzzle.words), "word"),
            "{points}": self.counted(puzzle.score, "point"),
        }
        for name in "instructions", "key":
            self.texts[name] = re.sub("{words}|{points}", lambda m: totals[m[0]], self.texts[name])

    def _replace(self, given: Mapping[str, str]) -> None:
        for name, label in given.items():
            if name not in self.texts:
                names = ", ".join(self.texts)
                raise ValueError(f"unknown label {name!r:.40}: the names are {names}")
            self.texts[name] = text(label, f"the label {name!r}")
        # A new plural stands for all its forms that were not given too.
        for name in given:
            for form in (f"{name}_{form}" for form in self.plurals):
                if form in self.texts and form not in given:
                    self.texts[form] = given[name]

    def __getitem__(self, name: str) -> str:
        return self.texts[name]

    def counted(self, count: int, noun: str) -> str:
        """Return a count of `"word"`, `"letter"` or `"point"`."""
        forms = (
            form for form, numbers in self.plurals.items() if re.fullmatch(numbers, str(count))
        )
        form = next(forms, None)
        label = self[noun] if form == "one" else self.texts.get(f"{noun}s_{form}", self[f"{noun}s"])
        return label.replace("{n}", f"{count:,}".replace(",", self.thousands))
