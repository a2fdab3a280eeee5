"""The folders of data/languages. docs/design.md says what each of their files holds."""

import functools
import os
from typing import Any

FOLDERS = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "languages")
# The language of a game that names none. It also lends its labels and its offensive words.
DEFAULT = "en"
# Ends the tag of a language whose learners' marks are kept.
WITH_MARKS = "-marks"


def code_of(tag: str) -> str:
    """Return the two letters that name a language, without what may follow them."""
    return tag[:2].lower()


def path_of(language: str | None, name: str) -> str | None:
    """Return the path of one of a language's files, if it has that one."""
    path = os.path.join(FOLDERS, code_of(language or DEFAULT), name)
    return path if os.path.isfile(path) else None


def those_with(name: str) -> list[str]:
    """Return the codes of the languages that have a file, the default one first."""
    codes = sorted(os.listdir(FOLDERS), key=lambda code: (code != DEFAULT, code))
    return [code for code in codes if len(code) == 2 and path_of(code, name)]


def owner(language: str | None, name: str) -> str:
    """Return the code of the language itself if it has a file, or else the default one."""
    return code_of(language) if language and path_of(language, name) else DEFAULT


def lines(language: str | None, name: str) -> list[str]:
    """Return the lines of a text file but for its comments, or none if there is no such file."""
    if (path := path_of(language, name)) is None:
        return []
    with open(path, encoding="utf-8") as file:
        return [line for line in file if line.strip() and not line.startswith("#")]


def words(language: str | None, name: str) -> list[str]:
    """Return the words of a text file, or none if there is no such file."""
    return " ".join(lines(language, name)).split()


@functools.cache
def table(language: str | None, name: str) -> dict[str, Any]:
    """Return what a TOML file holds, or nothing if there is no such file. Do not change it."""
    import tomllib

    if (path := path_of(language, name)) is None:
        return {}
    with open(path, "rb") as file:
        return tomllib.load(file)


def setting(language: str | None, name: str) -> Any:
    """Return one of a language's settings, or `None`."""
    return table(language, "settings.toml").get(name)
