"""The command line. Bad input gets one line on stderr and exit status 2, never a traceback."""

import os
import sys
import warnings
from collections.abc import Sequence

from .._errors import Argument, GenerationError, InputError
from . import inputs, streams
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
    has_stdout = sys.stdout is not None
    streams.prepare()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: streams.say(f"warning: {message}")
            options = parse(sys.argv[1:] if argv is None else argv)
            if not has_stdout and not getattr(options, "output", None):
                return CLOSED_PIPE
            inputs.protect(options)
            picks_seed = getattr(options, "seed", "") is None
            if picks_seed:
                options.seed = int.from_bytes(os.urandom(4))
            status: int = options.run(options)
            if picks_seed:
                streams.say(f"made with --seed {options.seed}")
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if streams.is_closed_pipe(error):
            streams.discard(sys.stdout)
            return CLOSED_PIPE
        streams.say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return BAD_INPUT
    except (
        ValueError,
        LookupError,
        OverflowError,
        MemoryError,
        GenerationError,
        ImportError,
    ) as error:
        parts = error._parts if isinstance(error, InputError) else ()
        message = "".join(FLAGS[part] if isinstance(part, Argument) else part for part in parts)
        streams.say(message or str(error) or "out of memory")
        return BAD_INPUT
    return status
