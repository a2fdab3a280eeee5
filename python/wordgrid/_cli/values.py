"""Reads the values of flags, for argparse."""

import argparse
import re
import sys
from collections.abc import Callable
from contextlib import suppress

from .._puzzles.makers import DIRECTIONS


def _match_or_fail(pattern: str, text: str, example: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, text.replace(" ", "")):
        return match
    raise argparse.ArgumentTypeError(f"{text!r} is not like {example}")


def shape(text: str) -> tuple[int, int]:
    """Read `4x5`."""
    match = _match_or_fail(r"(\d+)[xX×,](\d+)", text, "4x5")
    return int(match[1]), int(match[2])


def template(text: str) -> tuple[int, int] | str:
    """Read a shape, or leave a board or a file's name as it is."""
    return shape(text) if re.fullmatch(r"[\d xX×,]+", text) else text


def bounds(text: str) -> tuple[int | None, int | None]:
    """Read `40:60`, where either end may be left out."""
    match = _match_or_fail(r"(\d*)(?:(:|-|\.\.|,)(\d*))?", text, "40:60, 40: or :60")
    low, high = match[1], match[3] if match[2] else match[1]
    if low and high and int(low) > int(high):
        raise argparse.ArgumentTypeError(f"{text!r} starts higher than it ends")
    return int(low) if low else None, int(high) if high else None


def bonus(text: str) -> tuple[tuple[int, int], str]:
    """Read `0,3=TW`."""
    match = _match_or_fail(r"(\d+),(\d+)[=:,]([\w+]+)", text, "0,3=TW")
    return (int(match[1]), int(match[2])), match[3]


def value(text: str) -> tuple[tuple[int, int], int]:
    """Read `0,3=20`."""
    match = _match_or_fail(r"(\d+),(\d+)[=:,](\d+)", text, "0,3=20")
    return (int(match[1]), int(match[2])), int(match[3])


def label(text: str) -> tuple[str, str]:
    """Read `NAME=TEXT`."""
    name, equals, given = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not like hint=Help")
    return name.strip(), given


def directions(text: str) -> list[str]:
    """Read names such as `E,SE`."""
    names = text.upper().replace(",", " ").split()
    if not names or not set(names) <= set(DIRECTIONS):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not one of {', '.join(DIRECTIONS)}; if it is a word, put it first"
        )
    return names


def count(text: str, least: int = 0) -> int:
    """Read a whole number."""
    if not text.strip().isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, {least} or more")
    return min(int(text), sys.maxsize)


def seconds(text: str) -> float:
    """Read a time."""
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, 0 or more")


def ending_in(*endings: str) -> Callable[[str], str]:
    """Return a reader of file names that have one of these endings."""

    def checked(name: str) -> str:
        if not name.lower().endswith(endings):
            known = f"{', '.join(endings[:-1])} or {endings[-1]}"
            raise argparse.ArgumentTypeError(f"{name!r} must end in {known}")
        return name

    return checked


def column(text: str) -> int | str:
    """Read an index, or else a header's name."""
    return int(text) if text.isdecimal() else text
