"""Marks the names that the package exports."""

from typing import TypeVar

Exported = TypeVar("Exported")


def public(exported: Exported) -> Exported:
    """Make pickles and tracebacks name the public place, so that private modules may move."""
    exported.__module__ = "wordgrid"
    return exported
