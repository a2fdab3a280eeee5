"""The package's exceptions. The Rust core raises these same classes."""


class BoardError(ValueError):
    """A board cannot be read. The message names the row, counting from 1, and the cause."""


class WordListError(ValueError):
    """A word list or a compiled dictionary cannot be read, or is past a limit."""


class GenerationError(RuntimeError):
    """An order for a board cannot be met, or not in time. The message names the constraint."""
