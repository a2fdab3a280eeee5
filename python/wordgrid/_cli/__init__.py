"""The command line. Bad input gets one line on stderr and exit status 2, never a traceback."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from .._errors import Argument, GenerationError, InputError
from .parser import parse

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
# How the command line spells each argument that an error may suggest.
FLAGS = {
    Argument.COLUMN: "--column",
    Argument.CP1252: "--encoding cp1252",
    Argument.SHAPE: "--shape ROWSxCOLUMNS",
    Argument.UTF_16_LE: "--encoding utf-16-le",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if sys.stdout is None:
        return CLOSED_PIPE
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace"
        )
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            options = parse(sys.argv[1:] if argv is None else argv)
            status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes stdout again on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return BAD_INPUT
    except (ValueError, LookupError, OverflowError, MemoryError, GenerationError) as error:
        parts = error._parts if isinstance(error, InputError) else ()
        message = "".join(FLAGS[part] if isinstance(part, Argument) else part for part in parts)
        _say(message or str(error) or "out of memory")
        return BAD_INPUT
    return status


def _say(message: str) -> None:
    print("wordgrid:", *message.splitlines(), file=sys.stderr)
