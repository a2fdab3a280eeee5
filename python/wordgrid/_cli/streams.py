"""Standard output and error, which may be closed, broken or on Windows."""

import errno
import io
import os
import sys
from typing import TextIO

from .._text import printable


def prepare() -> None:
    """Give a closed stream a place to write to, and make the output UTF-8 unless it is shown."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115  # It lasts to the end.
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def is_closed_pipe(error: OSError) -> bool:
    """Tell whether the reader of the output has gone. Windows calls that an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def discard(stream: TextIO) -> None:
    """Send a broken stream nowhere. Python flushes it again on its way out, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(message: str) -> None:
    """Print one line on stderr, if anyone is there to read it."""
    try:
        print("wordgrid:", *map(printable, message.split("\n")), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)
