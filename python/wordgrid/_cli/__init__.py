"""The command line. Bad input gets one line on stderr and exit status 2, never a traceback."""

import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import ExitStack

from .._errors import GenerationError
from .._io.writing import protecting_inputs
from . import streams
from .flags import with_flags
from .parser import parse

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
REFUSALS = ValueError, LookupError, OverflowError, MemoryError, GenerationError, ImportError


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    has_stdout = sys.stdout is not None
    streams.prepare()
    try:
        with warnings.catch_warnings(), protecting_inputs(), ExitStack() as outputs:
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            return _run(sys.argv[1:] if argv is None else argv, outputs, has_stdout)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except REFUSALS as error:
        _say(str(error) or "out of memory")
    return BAD_INPUT


def _run(argv: Sequence[str], outputs: ExitStack, has_stdout: bool) -> int:
    """Run a command. It stages its files in `outputs`, which are kept only if this returns."""
    try:
        options = parse(argv)
        options.outputs = outputs
        if not has_stdout and not getattr(options, "output", None):
            return CLOSED_PIPE
        picks_seed = getattr(options, "seed", "") is None
        if picks_seed:
            options.seed = int.from_bytes(os.urandom(4))
        status: int = options.run(options)
        if picks_seed:
            streams.say(f"made with --seed {options.seed}")
        sys.stdout.flush()
    except OSError as error:
        # A reader that has seen enough, such as `head`, is no reason to drop the files.
        if not streams.is_closed_pipe(error):
            raise
        streams.discard(sys.stdout)
        return CLOSED_PIPE
    return status


def _say(message: str) -> None:
    streams.say(with_flags(message))
